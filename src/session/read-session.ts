import type { Installation } from '../installation/installation';
import { SETTINGS_PREFIX } from '../installation/settings';
import {
  approvalName,
  factOf,
  type ChatOrigin,
  type Recorded,
  type Session,
  type SessionRules,
  type WhereToSee,
} from './session';

interface SessionAsker {
  readonly chat?: ChatOrigin;
  /** The agent that runs the chat, if it is a known one. */
  readonly agent?: { readonly id: string; readonly session?: SessionRules };
  readonly signal?: AbortSignal;
}

const IN_EDITOR: WhereToSee = {
  mode: 'See the agent picker in the chat box.',
  model: 'See the model picker in the chat box.',
  approval: 'See the permissions picker below the chat box.',
  context: 'See the context gauge below the chat box.',
};

/** What can be known of the calling chat, and of no other. It throws only when `signal` aborts. */
export async function readSession({ chat, agent, signal }: SessionAsker, installation: Installation): Promise<Session> {
  const recorded: Recorded = installation.settings['session.enabled']
    ? ((chat && (await agent?.session?.read(chat, installation, signal))) ?? {})
    : { unread: `The setting ${SETTINGS_PREFIX}.session.enabled is off.` };
  const request = chat?.via === 'editor' ? chat.request : undefined;
  const isIdentified = chat?.via === 'mcp' || URL.canParse(chat?.resource ?? '');
  const whereToSee = chat?.via === 'editor' ? IN_EDITOR : agent?.session?.whereToSeeInTerminal;
  const notExposed = (fact: keyof WhereToSee) => ({
    value: null,
    notExposed: whereToSee?.[fact] ?? (chat ? 'See the client itself.' : 'Ask in a chat.'),
  });
  const version = recorded.version ?? (chat?.via === 'mcp' ? chat.version : undefined);
  return {
    ...recorded,
    ...(version && { version }),
    ...(chat?.via === 'mcp' && !agent && { client: chat.client }),
    harness: factOf(agent?.id ?? (isIdentified ? 'other' : undefined), 'now') ?? {
      value: null,
      notExposed: 'No chat made this call.',
    },
    mode: recorded.mode ?? notExposed('mode'),
    model: factOf(request?.model, 'now') ?? recorded.model ?? notExposed('model'),
    approval: factOf(approvalName(request?.approval), 'now') ?? recorded.approval ?? notExposed('approval'),
    context: recorded.context ?? notExposed('context'),
  };
}
