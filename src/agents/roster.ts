import { DEFAULT_AGENTS } from '../compatibility';
import type { Installation } from '../installation/installation';
import { agentIds, agentTitles } from '../loading/by-agent';
import type { Lineup, Product } from '../loading/rules';
import { InputError } from '../problem';
import type { ChatOrigin } from '../session/session';
import { oneLine } from '../text/markdown';
import type { Agent } from './agent';
import { AGENTS } from './index';
import { OTHER_PRODUCTS } from './other-products';

export const PRODUCTS: readonly Product[] = [
  ...new Set(AGENTS.map(({ loading }) => loading.product)),
  ...OTHER_PRODUCTS,
];

/** Which agents one answer is about. */
export interface Roster extends Lineup<Agent> {
  /** The agent that asks, or that `--harness` names alone. */
  readonly asking?: Agent;
  /** The agent that "you" means: the one that asks, or else the one that this surface mostly serves. */
  readonly subject?: Agent;
  /** A chat asks, and no known agent runs it. Such a caller has no `subject`, and no agent's rules hold for it. */
  readonly isUnrecognized: boolean;
}

export interface Asker {
  /** The ids that `--harness` gave. */
  readonly harnesses?: readonly string[];
  /** Absent when no chat is asking. */
  readonly chat?: ChatOrigin;
}

/** The agents in play are those of `--harness`, else the calling chat's, else those of the setting `agents`. */
export function rosterFor({ app, settings }: Installation, { harnesses = [], chat }: Asker = {}): Roster {
  const unknown = harnesses.find((id) => !agentIds(AGENTS).includes(id));
  if (unknown !== undefined) {
    throw new InputError(`--harness: ${oneLine(unknown, 40)} is not one of ${agentIds(AGENTS).join(', ')}.`);
  }
  const named = (ids: readonly (string | undefined)[]): Agent[] => AGENTS.filter(({ id }) => ids.includes(id));
  const asked = named(harnesses);
  const caller = chat && asked.length === 0 ? AGENTS.find((agent) => agent.recognize(chat)) : undefined;
  // A chat in an agent that is on its way out is also told what will fail in the next.
  const choices = [asked, named([caller?.id, caller?.replacedBy]), named(settings.agents)];
  const inPlay = choices.find(({ length }) => length > 0) ?? named(DEFAULT_AGENTS);
  const asking = asked.length === 1 ? asked[0] : caller;
  const isUnrecognized = chat !== undefined && asked.length === 0 && !caller;
  const usual = inPlay.find(({ isEditorNative = false }) => isEditorNative === (app.surface === 'editor')) ?? inPlay[0];
  return {
    inPlay,
    reported: named([...DEFAULT_AGENTS, ...agentIds(inPlay)]),
    products: PRODUCTS,
    isEditorChat: chat?.via === 'editor',
    asking,
    subject: isUnrecognized ? undefined : (asking ?? usual),
    isUnrecognized,
  };
}

/** The titles of the agents with these ids, as a phrase. */
export function titlesOf(ids: readonly string[]): string {
  return agentTitles(AGENTS.filter(({ id }) => ids.includes(id)));
}
