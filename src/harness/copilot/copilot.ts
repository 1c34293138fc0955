// Where Copilot, the runtime of the Copilot CLI, looks. The files beside this one say how it reads.
import path from 'node:path';
import { z } from 'zod';
import { isRecord } from '../../files/jsonc';
import type { FileKind } from '../customizations';
import type { Disk } from '../disk';
import { extensionSources } from '../extension-files';
import { blocks, present, switchedOff, type Flaw } from '../flaw';
import type { Context, FileSource, Harness, ServerFormat, ServerSource } from '../harness';
import { variable } from '../needs';
import { placesOf, unlessMcpIsOn, unlessTrusted, type Place } from '../settings';
import { findSkills, VISIBLE } from './find';
import { judgeHooks } from './hooks';
import * as markdown from './markdown';
import { pluginSources } from './plugins';
import { FORWARDED_FORMAT, PORTABLE_FORMAT, USER_FORMAT } from './servers';

const names = z.array(z.string()).catch([]);
const settingsSchema = z.object({
  skillDirectories: names,
  disabledSkills: names,
  disabledMcpServers: names,
  disableAllHooks: z.boolean().catch(false),
  enabledPlugins: z.record(z.string(), z.boolean()).catch({}),
});

/** Copilot's own `settings.json`. */
type Settings = z.output<typeof settingsSchema>;

export const copilot: Harness = {
  id: 'copilot',
  observedOn: 'Copilot CLI 1.0.102',
  async sources(context) {
    const { installation, disk } = context;
    const home = path.resolve(installation.places.home, variable('COPILOT_HOME', installation) || '.copilot');
    const written = await disk.json(path.join(home, 'settings.json'));
    const settings = settingsSchema.parse(isRecord(written) ? written : {});
    const judges = { skill: markdown.judgeSkill, agent: markdown.judgeAgent, instructions: markdown.judgeInstructions };
    const sources = [
      ...fileSources(context, home, settings),
      ...(await serverSources(context, home)),
      ...(await pluginSources(context, home, settings.enabledPlugins)),
      // The editor hands these over as a plugin.
      ...extensionSources(installation, judges, /copilot/).map((source) => ({ ...source, documentedOnly: true })),
    ];
    return sources.map((source) => withSwitches(source, settings));
  },
};

function fileSources({ installation, disk }: Context, home: string, settings: Settings): FileSource[] {
  const own = (name: string): string => path.join(home, name);
  const search = (
    kind: FileKind,
    folders: string[],
    find: (folder: string) => Promise<string[]>,
    judge: FileSource['judge'],
  ): FileSource[] =>
    placesOf(installation, ...folders).map((place) => {
      const flaws = kind === 'hook' ? unlessTrusted(installation, place) : [];
      return { kind, scope: place.scope, folder: place.path, files: find(place.path), flaws, judge };
    });
  const deep = (name: RegExp) => (folder: string) => disk.find(folder, name, VISIBLE);
  const hooks: FileSource['judge'] = (file) => judgeHooks(file, installation.app.platform);
  const skillFolders = ['.github/skills', '.agents/skills', '.claude/skills', own('skills'), '~/.agents/skills'];
  const standing = [
    '.github/copilot-instructions.md',
    'AGENTS.md',
    'CLAUDE.md',
    'GEMINI.md',
    own('copilot-instructions.md'),
  ];
  const inlineHooks = ['.github/copilot', '.claude'].flatMap((folder) => [
    `${folder}/settings.json`,
    `${folder}/settings.local.json`,
  ]);
  return [
    ...search(
      'skill',
      [...skillFolders, ...settings.skillDirectories],
      (folder) => findSkills(folder, disk),
      markdown.judgeSkill,
    ),
    ...search('skill', ['.claude/commands'], (folder) => disk.find(folder, /\.md$/), markdown.judgeCommand),
    // The person's own agents win over the workspace's, unlike their skills.
    ...search(
      'agent',
      [own('agents'), '.github/agents', '.claude/agents'],
      (folder) => findAgents(folder, disk),
      markdown.judgeAgent,
    ),
    ...search(
      'instructions',
      ['.github/instructions', own('instructions')],
      deep(/^[^.].*\.instructions\.md$/i),
      markdown.judgeInstructions,
    ),
    ...search('instructions', ['.claude/rules'], deep(/^[^.].*\.md$/i), markdown.judgeInstructions),
    ...search('instructions', standing, (file) => bestCase(file, disk), markdown.judgeStandingInstructions),
    ...search('hook', ['.github/hooks', own('hooks')], deep(/\.json$/), hooks),
    ...search('hook', [...inlineHooks, own('settings.json')], (file) => disk.existing(file), hooks),
  ];
}

/** `a.agent.md` wins over `a.md`. */
async function findAgents(folder: string, disk: Disk): Promise<string[]> {
  const files = await disk.find(folder, /^[^.].*\.md$/, VISIBLE);
  return files.sort((a, b) => Number(b.endsWith('.agent.md')) - Number(a.endsWith('.agent.md')));
}

/** Another letter case counts only where the exact name is missing. */
async function bestCase(file: string, disk: Disk): Promise<string[]> {
  const files = await disk.inAnyCase(file);
  return files.includes(file) ? [file] : files.slice(0, 1);
}

async function serverSources({ installation, disk }: Context, home: string): Promise<ServerSource[]> {
  const source = (place: Place, format: ServerFormat, flaws: Flaw[] = []): ServerSource => {
    const all = [...flaws, ...unlessTrusted(installation, place)];
    return { kind: 'server', scope: place.scope, files: disk.existing(place.path), flaws: all, ...format };
  };
  const hidden = blocks(
    'wrong-folder',
    'This file is not read while .mcp.json exists.',
    'Move its servers to .mcp.json.',
  );
  const fallbacks = placesOf(installation, '.github/mcp.json').map(async (place) => {
    const isHidden = await disk.exists(path.join(place.path, '../../.mcp.json'));
    return source(place, PORTABLE_FORMAT, isHidden ? [hidden] : []);
  });
  const { profile } = installation.places;
  const editors = placesOf(installation, '.vscode/mcp.json', ...present(profile && path.join(profile, 'mcp.json')));
  return [
    ...placesOf(installation, '.mcp.json').map((place) => source(place, PORTABLE_FORMAT)),
    ...(await Promise.all(fallbacks)),
    source({ path: path.join(home, 'mcp-config.json'), scope: 'user' }, USER_FORMAT),
    ...editors.map((place) => ({
      ...source(place, FORWARDED_FORMAT, unlessMcpIsOn(installation)),
      documentedOnly: true,
    })),
  ];
}

function withSwitches(source: FileSource | ServerSource, settings: Settings): FileSource | ServerSource {
  const off = (key: 'disabledSkills' | 'disabledMcpServers', name: string | undefined, command: string): Flaw[] =>
    settings[key].some((each) => each === name)
      ? [switchedOff(`${key} in Copilot’s settings.json`, `Run “copilot ${command} enable” on it.`)]
      : [];
  if (source.kind === 'server') {
    return {
      ...source,
      judgeServer: (server) => [...source.judgeServer(server), ...off('disabledMcpServers', server.name, 'mcp')],
    };
  }
  if (source.kind === 'hook' && settings.disableAllHooks) {
    return {
      ...source,
      flaws: [switchedOff('disableAllHooks in Copilot’s settings.json', 'Remove disableAllHooks there.')],
    };
  }
  if (source.kind !== 'skill') return source;
  return {
    ...source,
    judge(file) {
      const verdict = source.judge(file);
      return verdict && { ...verdict, flaws: [...verdict.flaws, ...off('disabledSkills', verdict.name, 'skill')] };
    },
  };
}
