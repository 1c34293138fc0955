// Where Copilot, the runtime of the Copilot CLI, looks. The files beside this one say how it reads.
import path from 'node:path';
import { z } from 'zod';
import { compact } from '../../../compact';
import { isInside, rootOf } from '../../../files/paths';
import { isRecord } from '../../../is-record';
import type { FileKind } from '../../../loading/customizations';
import { extensionSources } from '../../../loading/editor/extension-files';
import { ifMcpSwitchedOff, ifUntrusted } from '../../../loading/editor/switches';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { judgeStandingInstructions } from '../../../loading/markdown/shared-findings';
import { foldersUpward, pathsIn } from '../../../loading/parent-folders';
import type { FileSource, ImportRules, LoadingContext, ServerFormat, ServerSource } from '../../../loading/rules';
import { resolvePaths, type ScopedPath } from '../../../loading/scoped-paths';
import { copilotHome } from '../home';
import { bestCase, findAgents, findSkills, VISIBLE } from './find';
import { judgeHooks } from './hooks';
import { inUtf8Only, judgeAgent, judgeCommand, judgeInstructions, judgeSkill } from './markdown';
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

type Find = (place: string) => Promise<string[]>;
type Judge = FileSource['judge'];

export async function copilotSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const home = copilotHome(installation);
  const written = await disk.json(path.join(home, 'settings.json'));
  const settings = settingsSchema.parse(isRecord(written) ? written : {});
  const judges = { skill: judgeSkill, agent: judgeAgent, instructions: judgeInstructions };
  const sources = [
    ...(await fileSources(context, home, settings)),
    ...(await serverSources(context, home)),
    ...(await pluginSources(context, home, settings.enabledPlugins)),
    // The editor hands these over as a plugin.
    ...extensionSources(installation, judges, /copilot/).map((source) => ({ ...source, documentedOnly: true })),
  ];
  return sources.map((source) => withSwitches(source, settings));
}

async function fileSources(context: LoadingContext, home: string, settings: Settings): Promise<FileSource[]> {
  const { installation, disk } = context;
  const folders = await foldersUpward(context, 'repository');
  const here = (...paths: string[]): ScopedPath[] => resolvePaths(installation, ...paths);
  const own = (...names: string[]): ScopedPath[] => here(...names.map((name) => path.join(home, name)));
  const upward = (...paths: string[]): ScopedPath[] => pathsIn(folders, installation.places.home, ...paths);
  // The folders between the workspace and the repository's root are passed over for some kinds.
  const ends = folders.filter(
    (folder) => rootOf(folder, installation.places) ?? !folders.includes(path.dirname(folder)),
  );
  const atEnds = (...paths: string[]): ScopedPath[] => pathsIn(ends, installation.places.home, ...paths);

  const skills: Find = (folder) => findSkills(folder, disk);
  const agents: Find = (folder) => findAgents(folder, disk);
  const deep =
    (name: RegExp): Find =>
    (folder) =>
      disk.find(folder, name, VISIBLE);
  const named: Find = (file) => bestCase(file, disk);
  const instructions = deep(/^[^.].*\.instructions\.md$/i);
  const hooks: Judge = (file) => judgeHooks(file, installation.app.platform);
  const [inProject, inHome] = [importsWithin(ends), importsWithin([home])];
  const standing = judgeStandingInstructions;

  const table: [FileKind, ScopedPath[], Find, Judge, ImportRules?][] = [
    ['skill', upward('.github/skills', '.agents/skills', '.claude/skills'), skills, judgeSkill],
    ['skill', [...own('skills'), ...here('~/.agents/skills', ...settings.skillDirectories)], skills, judgeSkill],
    ['skill', upward('.claude/commands'), (folder) => disk.find(folder, /\.md$/), judgeCommand],
    // The person's own agents win over the workspace's, unlike their skills.
    ['agent', [...own('agents'), ...upward('.github/agents', '.claude/agents')], agents, judgeAgent],
    ['instructions', atEnds('.github/instructions'), instructions, judgeInstructions],
    ['instructions', atEnds('.claude/rules'), deep(/^[^.].*\.md$/i), judgeInstructions],
    ['instructions', own('instructions'), instructions, inUtf8Only(judgeInstructions)],
    ['instructions', upward('.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'), named, standing, inProject],
    ['instructions', upward('GEMINI.md'), named, standing],
    ['instructions', own('copilot-instructions.md'), named, inUtf8Only(standing), inHome],
    ['hook', [...here('.github/hooks'), ...own('hooks')], deep(/\.json$/), hooks],
    ['hook', here('.github/copilot/settings.json', '.github/copilot/settings.local.json'), named, hooks],
    ['hook', [...here('.claude/settings.json', '.claude/settings.local.json'), ...own('settings.json')], named, hooks],
  ];
  return table.flatMap(([kind, places, find, judge, imports]) =>
    places.map((place) => {
      const findings = kind === 'hook' ? ifUntrusted(installation, place) : [];
      return { kind, scope: place.scope, folder: place.path, files: find(place.path), findings, judge, imports };
    }),
  );
}

function importsWithin(folders: readonly string[]): ImportRules {
  return {
    maxDepth: 8,
    refuse({ written, file }) {
      const isRelative = !path.isAbsolute(written) && !written.startsWith('~');
      if (isRelative && folders.some((folder) => isInside(folder, file))) return undefined;
      const cause = isRelative ? 'the file lies outside the project' : 'its path is not relative';
      return finding('import-refused', { data: { cause } });
    },
  };
}

async function serverSources({ installation, disk }: LoadingContext, home: string): Promise<ServerSource[]> {
  const source = (place: ScopedPath, format: ServerFormat, findings: Finding[] = []): ServerSource => {
    const all = [...findings, ...ifUntrusted(installation, place)];
    return { kind: 'server', scope: place.scope, files: disk.existing(place.path), findings: all, ...format };
  };
  const hidden = finding('wrong-folder', {
    message: 'This file is not read while .mcp.json exists.',
    fix: 'Move its servers to .mcp.json.',
  });
  const fallbacks = resolvePaths(installation, '.github/mcp.json').map(async (place) => {
    const isHidden = await disk.exists(path.join(place.path, '../../.mcp.json'));
    return source(place, PORTABLE_FORMAT, isHidden ? [hidden] : []);
  });
  const { profile } = installation.places;
  const editors = resolvePaths(installation, '.vscode/mcp.json', ...compact(profile && path.join(profile, 'mcp.json')));
  return [
    ...resolvePaths(installation, '.mcp.json').map((place) => source(place, PORTABLE_FORMAT)),
    ...(await Promise.all(fallbacks)),
    source({ path: path.join(home, 'mcp-config.json'), scope: 'user' }, USER_FORMAT),
    ...editors.map((place) => ({
      ...source(place, FORWARDED_FORMAT, ifMcpSwitchedOff(installation)),
      documentedOnly: true,
    })),
  ];
}

function withSwitches(source: FileSource | ServerSource, settings: Settings): FileSource | ServerSource {
  const off = (key: 'disabledSkills' | 'disabledMcpServers', name: string | undefined, command: string): Finding[] =>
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
      findings: [switchedOff('disableAllHooks in Copilot’s settings.json', 'Remove disableAllHooks there.')],
    };
  }
  if (source.kind !== 'skill') return source;
  return {
    ...source,
    judge(file) {
      const verdict = source.judge(file);
      return (
        verdict && { ...verdict, findings: [...verdict.findings, ...off('disabledSkills', verdict.name, 'skill')] }
      );
    },
  };
}
