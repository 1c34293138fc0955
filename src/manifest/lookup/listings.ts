import type { Entry, Manifest } from '../manifest';
import { VOCABULARY } from '../vocabulary';
import type { CommandInfo, SettingInfo, Workbench } from '../workbench';
import type { Listing } from './profile';

export type Findable =
  Entry | ({ readonly kind: 'command' } & CommandInfo) | ({ readonly kind: 'setting' } & SettingInfo);

/** What the agent can call comes before what the person must do, and a part before what contains it. */
const PRIORS = {
  workbench: 0.8,
  container: 0.7,
  /** For a command with no title, a setting on its way out and an extension that adds nothing to chat. */
  obscure: 0.55,
  /** Of two that fit alike, the one that can be used now comes first. */
  unavailable: 0.85,
};

/** A longer title is a description. */
const MAX_TITLE_LENGTH = 60;

export function listingsOf(
  manifest: Manifest,
  workbench?: Pick<Workbench, 'commands' | 'settings'>,
): Listing<Findable>[] {
  const { commands = [], settings = [] } = workbench ?? {};
  return [...manifest.entries.map(entryListing), ...commands.map(commandListing), ...settings.map(settingListing)];
}

function entryListing(entry: Entry): Listing<Findable> {
  const { name, aliases, description, source } = entry;
  const isContainer = entry.kind === 'extension' || (entry.kind === 'server' && entry.started === true);
  const provided = isContainer ? [] : entry.capabilities;
  // An inference from a description adds nothing to its words. A declaration does, as does a server's product.
  const meanings = provided.filter(({ known }) => known === 'declared' || entry.kind === 'server');
  const commands = entry.kind === 'agent' ? (entry.participant?.commands ?? []) : [];
  const help = entry.kind === 'extension' ? entry.help : [];
  return {
    item: entry,
    names: [
      name,
      ...aliases.filter((alias) => !/[/.]/.test(alias)),
      ...meanings.map(({ id }) => VOCABULARY[id].does),
      ...commands.map((command) => command.name),
    ],
    description: [description, ...help, ...commands.map((command) => command.description)].join('\n\n'),
    keywords: source.type === 'server' ? source.name : undefined,
    capabilities: provided.map(({ id }) => id),
    prior: priorOf(entry, isContainer),
  };
}

function priorOf(entry: Entry, isContainer: boolean): number {
  if (entry.kind === 'extension' && entry.builtin && entry.adds.length === 0) return PRIORS.obscure;
  const isUnavailable = entry.state === 'off' || (entry.kind === 'tool' && entry.offered === null);
  return (isContainer ? PRIORS.container : 1) * (isUnavailable ? PRIORS.unavailable : 1);
}

function commandListing(command: CommandInfo): Listing<Findable> {
  const { id, title } = command;
  return {
    item: { kind: 'command', ...command },
    names: title && title.length <= MAX_TITLE_LENGTH ? [id, title] : [id],
    description: title,
    capabilities: [],
    prior: title ? PRIORS.workbench : PRIORS.obscure,
  };
}

function settingListing(setting: SettingInfo): Listing<Findable> {
  const { id, description, deprecation } = setting;
  return {
    item: { kind: 'setting', ...setting },
    names: [id],
    description,
    capabilities: [],
    prior: deprecation ? PRIORS.obscure : PRIORS.workbench,
  };
}
