import type { BuiltInTool } from '../agents/agent';
import type { Roster } from '../agents/roster';
import { CAPABILITIES } from '../capabilities/vocabulary';
import type { Extension, Installation } from '../installation/installation';
import type { Requirement } from '../installation/requirements';
import { checkRequirement } from '../installation/requirements';
import { settingsIn } from '../installation/when';
import type { Customizations } from '../loading/customizations';
import { rememberLast } from '../memo';
import type { Shell } from '../shell/shell';
import { readContributions, type Contributions } from './chat-contributions';
import { builtInEntries } from './entries/built-in-entries';
import { CHAT_SWITCHES } from './entries/editor-obstacles';
import { extensionEntry, participantEntries } from './entries/extension-entries';
import { fileEntries } from './entries/file-entries';
import { withServers } from './entries/server-entries';
import { shellEntries } from './entries/shell-entries';
import { needsKey, toolEntries, type ToolFacts } from './entries/tool-entries';
import type { Manifest } from './manifest';

/** All that a manifest depends on. */
interface Facts extends ToolFacts {
  readonly customizations: Customizations;
  readonly platform: NodeJS.Platform;
  readonly places: Installation['places'];
  readonly shell: Shell | undefined;
  readonly builtInTools: readonly BuiltInTool[];
}

export type ManifestReader = (
  installation: Installation,
  customizations: Customizations,
  roster: Roster,
  shell: Shell | undefined,
  builtInTools: readonly BuiltInTool[],
) => Promise<Manifest>;

/** Gathers the facts anew each time, and derives again whenever they differ. */
export function manifestReader(): ManifestReader {
  const contributionsOf = rememberLast((extensions: readonly Extension[]) =>
    Promise.all(extensions.map(readContributions)),
  );
  const derive = rememberLast(deriveManifest);
  return async (installation, customizations, { reported, inPlay, asking }, shell, builtInTools) => {
    const { tools, toolView, trusted, extensions, editorSetting } = installation;
    const contributions = await contributionsOf(extensions);
    const ids = new Set([...CHAT_SWITCHES, ...contributions.flatMap(clausesOf).flatMap(settingsIn)]);
    const settings = Object.fromEntries([...ids].map((id) => [id, editorSetting(id)]));
    return derive({
      tools,
      toolView,
      isInBrowser: installation.app.editor?.isInBrowser ?? false,
      trusted,
      settings,
      contributions,
      needs: declaredNeeds(installation),
      customizations,
      shell,
      builtInTools,
      places: installation.places,
      platform: installation.app.platform,
      agents: { reported, inPlay, asking },
    });
  };
}

function deriveManifest(facts: Facts): Manifest {
  const { contributions, customizations, shell, agents } = facts;
  const tools = toolEntries(facts);
  const parts = [
    ...builtInEntries(facts.builtInTools, agents, facts),
    ...withServers(tools.entries, customizations.servers, facts),
    ...fileEntries(customizations, facts),
    ...contributions.flatMap((each) => participantEntries(each, facts)),
  ];
  const fromExtensions = parts.filter(({ source }) => source.type === 'extension');
  const entries = [
    ...parts,
    ...contributions.map((each) => extensionEntry(each, facts, fromExtensions)),
    ...(shell ? shellEntries(shell, agents.reported) : []),
  ];
  const usable = parts.filter(({ kind, state }) => state === 'on' && kind !== 'server');
  const provided = new Set(usable.flatMap(({ capabilities }) => capabilities.map(({ id }) => id)));
  return {
    entries,
    gaps: CAPABILITIES.filter((id) => !provided.has(id)),
    problems: [...contributions.flatMap(({ problems }) => problems), ...tools.problems, ...(shell?.problems ?? [])],
  };
}

function clausesOf({ tools, participants, providers }: Contributions): string[] {
  const commands = participants.flatMap((participant) => participant.commands);
  return [...tools, ...participants, ...commands, ...providers].flatMap(({ when }) => when ?? []);
}

function declaredNeeds(installation: Installation): Map<string, Requirement[]> {
  return new Map(
    installation.extensions.flatMap(({ id, declaration }) =>
      Object.entries(declaration.tools).map(
        ([tool, { needs }]) => [needsKey(id, tool), needs.map((need) => checkRequirement(need, installation))] as const,
      ),
    ),
  );
}
