import { openingOf } from '../capabilities/infer';
import { VOCABULARY } from '../capabilities/vocabulary';
import type { Entry, Manifest } from '../manifest/manifest';
import { hasPaletteTitle } from '../workbench/reach';
import type { CommandInfo, SettingInfo, Workbench } from '../workbench/workbench';
import type { Listing } from './ranker/listing';

export type Findable =
  Entry | ({ readonly kind: 'command' } & CommandInfo) | ({ readonly kind: 'setting' } & SettingInfo);

/** What the agent can call comes before what the person must do, and a part before what contains it. */
const PRIORS = {
  /** For a command that has a key, which marks it as an everyday one. */
  everyday: 0.9,
  workbench: 0.8,
  /** For an experimental setting, a tool that the picker does not list, and a server or extension, whose tools are listed too. */
  lesser: 0.65,
  /** For a setting on its way out, and a built-in extension that adds nothing to chat. */
  obscure: 0.5,
  /** For what is off, so that it ranks below an equal match that can be used. */
  unavailable: 0.85,
};

/** What a description says before it says where, how or what else: it names the job as well as the name does. */
const FIRST_CLAUSE = /^[^]{0,80}?(?=[,.:;(]|\s(?:and|or|for|from|with|in|on|to|against|by|using|when|that|so)\s|$)/;
/** A longer title is a description. */
const MAX_TITLE_LENGTH = 60;
/** The segments that most ids have, and that say nothing. */
const ID_BOILERPLATE = /\b(workbench|actions?|enabled?)\b\.?|^editor\./g;

export type WorkbenchLists = Pick<Workbench, 'commands' | 'settings' | 'bindings'>;

export function listingsOf(manifest: Manifest, workbench?: WorkbenchLists): Listing<Findable>[] {
  const { commands = [], settings = [], bindings = [] } = workbench ?? {};
  const bound = new Set(bindings.map(({ command }) => command));
  return [
    // Programs are matched by their cues in `KNOWN_PROGRAMS`. Ranking their descriptions would add only chance matches.
    ...manifest.entries.filter(({ kind }) => kind !== 'program').map(entryListing),
    ...commands.map((command) => commandListing(command, bound.has(command.id))),
    ...settings.map(settingListing),
  ];
}

function entryListing(entry: Entry): Listing<Findable> {
  const { name, aliases, source } = entry;
  const description = (entry.kind === 'tool' && entry.summary) || entry.description;
  const isContainer = entry.kind === 'extension' || (entry.kind === 'server' && entry.started === true);
  const provided = isContainer || entry.kind === 'script' ? [] : entry.capabilities;
  // A capability inferred from the description only repeats its words. A declared one, or a server's, adds new words.
  const meanings = provided.filter(
    ({ known }) => known === 'declared' || (entry.kind === 'server' && source.type !== 'extension'),
  );
  const commands = entry.kind === 'agent' ? (entry.participant?.commands ?? []) : [];
  const help = entry.kind === 'extension' ? entry.help : entry.kind === 'script' ? [entry.body] : [];
  const isForOneJob =
    entry.kind === 'script'
      ? !name.includes('#')
      : ['skill', 'prompt', 'agent'].includes(entry.kind) ||
        (entry.kind === 'tool' && (source.type === 'agent' || entry.summary !== undefined));
  return {
    item: entry,
    names: [
      name.replace(/^@[^/]+\//, ''),
      ...aliases.filter((alias) => !/[/.]/.test(alias) && (entry.kind !== 'script' || isForOneJob)),
      ...(isForOneJob ? [FIRST_CLAUSE.exec(description)?.[0] ?? ''] : []),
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
  const isInternal = entry.kind === 'tool' && entry.offered === null;
  return (isContainer || isInternal ? PRIORS.lesser : 1) * (entry.state === 'off' ? PRIORS.unavailable : 1);
}

function commandListing(command: CommandInfo, hasKey: boolean): Listing<Findable> {
  const { id, title } = command;
  const name = id.replace(ID_BOILERPLATE, '');
  // A title such as "Refresh" means something only with the area that its id names.
  const fullTitle = `${name.slice(0, name.lastIndexOf('.') + 1)} ${title}`;
  const hasTitle = title !== '' && title.length <= MAX_TITLE_LENGTH;
  return {
    item: { kind: 'command', ...command },
    names: hasTitle ? [name, fullTitle] : [name],
    description: hasTitle ? title : `${id.slice(id.lastIndexOf('.') + 1)} ${title}`,
    keywords: id.startsWith('editor.') ? 'editor' : undefined,
    capabilities: [],
    prior: (hasKey ? PRIORS.everyday : PRIORS.workbench) * (hasPaletteTitle(command) ? 1 : PRIORS.unavailable),
    isWorkbench: true,
  };
}

function settingListing(setting: SettingInfo): Listing<Findable> {
  const { id, description, keywords = '', isFringe, deprecation } = setting;
  // A short first sentence is the nearest thing to a title that a setting has.
  const title = `${id.slice(0, id.lastIndexOf('.') + 1).replace(ID_BOILERPLATE, '')} ${openingOf(description).replace(/^(Controls|Configures?|Enables?)\b/, '')}`;
  return {
    item: { kind: 'setting', ...setting },
    names: [id.replace(ID_BOILERPLATE, ''), ...(title.length <= MAX_TITLE_LENGTH ? [title] : [])],
    description,
    keywords: id.startsWith('editor.') ? `editor ${keywords}` : keywords,
    capabilities: [],
    prior: deprecation ? PRIORS.obscure : isFringe ? PRIORS.lesser : PRIORS.workbench,
    isWorkbench: true,
    isPassive: true,
  };
}

/** Tells items apart across calls, since a cached index may hold an earlier, equal copy of an entry. */
export function findableKey(item: Findable): string {
  if ('id' in item) return `${item.kind} ${item.id}`;
  const where = item.kind === 'program' ? [item.command, item.folder] : [item.source.name, item.file];
  return [item.kind, item.name, ...where].join(' ');
}
