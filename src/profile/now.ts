import { missingFromView } from '../lookup/blind-spots';
import { offeredName } from '../lookup/candidate';
import { hasWorkingNamesake } from '../lookup/obstacle';
import type { Agent } from '../agents/agent';
import type { Roster } from '../agents/roster';
import type { Call } from '../call/call';
import type { Capability } from '../capabilities/vocabulary';
import { displayPath } from '../files/paths';
import type { App } from '../installation/installation';
import { shortName } from '../manifest/entries/tool-entries';
import { entriesOf, type Entry, type Kind, type Manifest, type Source } from '../manifest/manifest';
import { runFindings } from '../manifest/run-failures';
import type { Problem } from '../problem';
import type { Session } from '../session/session';
import { docsProfile, type DocsProfile } from './docs-profile';
import { identityOf, type Identity } from './identity';
import { readChoices, type Choices } from './modes';
import { newerVersionNote } from './newer-version';

/** What the agent is at the moment of the call. */
export interface Now extends Choices, DocsProfile {
  readonly identity: Identity;
  readonly app: App;
  readonly session: Session;
  /** The title of the agent that asks, if it is a known one. */
  readonly harnessTitle?: string;
  readonly providers: readonly Provider[];
  /** Instructions files have their path too, since one name such as `AGENTS.md` stands in many places. */
  readonly off: readonly {
    readonly kind: Kind;
    readonly name: string;
    readonly reason: string;
    readonly path?: string;
  }[];
  /** The paths of the instructions files that every request holds. */
  readonly instructions: readonly string[];
  /** What is on, and failed when it last ran. */
  readonly failing: readonly string[];
  /** Servers that are configured, but whose tools are not known. */
  readonly waitingServers: readonly string[];
  /** The well-known programs that are installed, and the project's scripts. */
  readonly programs: readonly string[];
  readonly scripts: readonly string[];
  readonly gaps: readonly Capability[];
  readonly problemCounts: { readonly errors: number; readonly warnings: number };
  readonly hasGuide: boolean;
  readonly blindSpots: readonly string[];
}

/** An extension, a server or the editor, with what it gives the agent. */
export interface Provider {
  readonly source: Source;
  readonly builtin: boolean;
  readonly tools: readonly string[];
  /** The same tools as the person types them after `#`. */
  readonly pickerNames: readonly string[];
  readonly capabilities: readonly Capability[];
  /** What an extension adds, counted: "2 skills". */
  readonly adds: readonly string[];
  readonly help: readonly string[];
}

export async function readNow(call: Call, problems: readonly Problem[]): Promise<Now> {
  const { installation, roster } = call;

  const [manifest, session, choices, docs, { files }] = await Promise.all([
    call.manifest(),
    call.session(),
    readChoices(call),
    docsProfile(call),
    call.customizations(),
  ]);
  const count = (severity: string): number => problems.filter((problem) => problem.severity === severity).length;
  return {
    identity: identityOf(installation, roster),
    app: installation.app,
    session,
    harnessTitle: roster.asking?.title,
    ...choices,
    providers: providersOf(manifest, roster),
    // What is off for the agents in play says nothing of a client that is none of them.
    off: (roster.isUnrecognized ? [] : offEntries(manifest, roster.subject))
      .filter((entry) => !hasWorkingNamesake(entry, manifest, roster))
      .map(({ kind, name, file, reason = '' }) => ({
        kind,
        name,
        reason,
        path: kind === 'instructions' && file ? displayPath(file, installation.places) : undefined,
      })),
    instructions: files
      .filter(
        (file) => file.kind === 'instructions' && !file.sameAs && file.delivery[roster.subject?.id ?? ''] === 'always',
      )
      .filter(({ scope }) => scope !== 'extension')
      .map(({ path }) => path),
    failing: manifest.entries
      .filter((entry) => entry.state === 'on' && runFindings(entry).length > 0)
      .map(({ name }) => name),
    waitingServers: entriesOf(manifest, 'server')
      .filter(({ state, tools }) => state === 'on' && tools.length === 0)
      .map(({ name }) => name),
    programs: entriesOf(manifest, 'program').map(({ name }) => name),
    scripts: entriesOf(manifest, 'script')
      .filter(({ state }) => state === 'on')
      .map(({ name }) => name),
    gaps: installation.toolView === 'unseen' ? [] : manifest.gaps,
    problemCounts: { errors: count('error'), warnings: count('warning') },
    ...docs,
    hasGuide: installation.settings.guide !== '',
    blindSpots: [
      ...installation.blindSpots,
      ...(session.loaded?.tools ? [] : missingFromView('tool', roster, installation)),
      ...newerVersionNote(roster.asking, session, installation.app),
    ],
  };
}

/** What is off and worth a mention: not a built-in extension's experiments, nor each part of a disabled extension. */
export function offEntries(manifest: Manifest, subject: Agent | undefined): Entry[] {
  const extensions = new Map(entriesOf(manifest, 'extension').map((entry) => [entry.name, entry]));
  return manifest.entries
    .map((entry) => asSeenBy(subject, entry))
    .filter((entry) => {
      if (entry.state === 'on' || entry.source.type === 'editor' || entry.kind === 'script' || entry.isForOthers)
        return false;
      const owner = entry.kind === 'extension' ? undefined : extensions.get(entry.source.id ?? '');
      return !owner || (!owner.builtin && owner.state === 'on');
    });
}

/** What is on for some agent in play is still off for the one that a finding keeps it from. */
function asSeenBy(agent: Agent | undefined, entry: Entry): Entry {
  if (!agent || entry.state === 'off' || entry.harnesses[agent.id] !== false) return entry;
  const cause = entry.findings.find(({ blocks, harnesses }) => blocks && harnesses?.includes(agent.id));
  return cause ? { ...entry, state: 'off', reason: cause.message, fix: cause.fix } : entry;
}

function providersOf(manifest: Manifest, roster: Roster): Provider[] {
  const agent = roster.subject?.id ?? '';
  const tools = entriesOf(manifest, 'tool').filter(
    ({ state, offered, harnesses }) => state === 'on' && offered && harnesses[agent] !== false,
  );
  const extensions = entriesOf(manifest, 'extension').filter(({ state }) => state === 'on');
  const contributing = extensions.filter(({ adds, help }) => adds.length + help.length > 0);
  const sources = new Map([...tools, ...contributing].map(({ source }) => [keyOfSource(source), source]));
  return [...sources].map(([key, source]) => {
    const own = tools.filter((tool) => keyOfSource(tool.source) === key);
    const extension = extensions.find((entry) => keyOfSource(entry.source) === key);
    const builtin = source.type === 'editor' || source.type === 'agent' || extension?.builtin === true;
    return {
      source,
      builtin,
      // The line names the server, so the prefix that an agent gives all its tools is left out.
      tools: own
        .map((tool) => tool.modelName ?? offeredName(tool, roster))
        .map((name) => (source.type === 'server' ? name.replace(/^mcp__.+?__/, '') : name)),
      pickerNames: own.map(({ name, modelName, referenceName }) => shortName(referenceName ?? modelName ?? name)),
      capabilities: [...new Set(own.flatMap(({ capabilities }) => capabilities.map(({ id }) => id)))],
      adds: extension?.adds ?? [],
      help: extension?.help ?? [],
    };
  });
}

export function keyOfSource({ type, id, name }: Source): string {
  return `${type}:${id ?? name}`;
}
