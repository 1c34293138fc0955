// Where Copilot, the runtime of the Copilot CLI, looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { isInside } from '../../../files/paths';
import { getEnv } from '../../../installation/environment';
import type { FileKind } from '../../../loading/customizations';
import { extensionSources } from '../../../loading/editor/extension-files';
import { ifMcpSwitchedOff, ifUntrusted } from '../../../loading/editor/switches';
import { finding, type Finding } from '../../../loading/findings/finding';
import { judgeStandingInstructions } from '../../../loading/markdown/shared-findings';
import { pathsIn } from '../../../loading/parent-folders';
import type { FileSource, ImportRules, LoadingContext, ServerFormat, ServerSource } from '../../../loading/rules';
import { resolvePaths, type ScopedPath } from '../../../loading/scoped-paths';
import { copilotHome } from '../home';
import { bestCase, findAgents, findSkills, VISIBLE } from './find';
import { forwardedSources } from './forwarded';
import { judgeHooks } from './hooks';
import { inUtf8Only, judgeAgent, judgeCommand, judgeInstructions, judgeSkill } from './markdown';
import { pluginSources } from './plugins';
import {
  CLAUDE_SETTINGS,
  ifAboveTrusted,
  ifBelowTrusted,
  OWN_SETTINGS,
  readProjects,
  readSettings,
  type Project,
  type CopilotSettings,
} from './project';
import { FORWARDED_FORMAT, PORTABLE_FORMAT, PROFILE_FORMAT, USER_FORMAT } from './servers';
import { withSwitches } from './switches';

type Find = (place: string) => Promise<string[]>;
type Judge = FileSource['judge'];

const NESTED_COMMAND = finding('other-product', {
  message: 'Of Claude Code’s commands, those in a subfolder are not read.',
  fix: 'To have it here too, copy it up into .claude/commands.',
});

export async function copilotSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation } = context;
  const home = copilotHome(installation);
  const projects = await readProjects(context, home);
  const settingsIn = (names: readonly string[]): Promise<CopilotSettings[]> =>
    Promise.all(
      projects.flatMap(({ trusted }) => names.map((name) => readSettings(path.join(trusted, name), context))),
    );
  const [personal, shared, borrowed] = await Promise.all([
    readSettings(path.join(home, 'settings.json'), context),
    settingsIn(OWN_SETTINGS),
    settingsIn(CLAUDE_SETTINGS),
  ]);
  const judges = { skill: judgeSkill, agent: judgeAgent, instructions: judgeInstructions };
  const sources = [
    ...markdownSources(context, home, projects, personal),
    ...hookSources(context, home, projects),
    ...(await serverSources(context, home, projects)),
    ...forwardedSources(context),
    ...(await pluginSources(context, home, personal.enabledPlugins)),
    // The editor hands these over as a plugin.
    ...extensionSources(installation, judges, /copilot/).map((source) => ({ ...source, documentedOnly: true })),
  ];
  return sources.map((source) => withSwitches(source, { personal, shared, borrowed }));
}

function markdownSources(
  { installation, disk }: LoadingContext,
  home: string,
  projects: readonly Project[],
  settings: CopilotSettings,
): FileSource[] {
  const within =
    (folders: readonly string[]) =>
    (...paths: string[]) =>
      pathsIn([...new Set(folders)], installation.places.home, ...paths);
  const upward = within(projects.flatMap(({ folders }) => folders));
  const atEnds = within(projects.flatMap(({ start, top }) => [start, top]));
  const between = within(projects.flatMap(({ folders }) => folders.slice(1, -1)));
  const at = (...paths: string[]): ScopedPath[] => resolvePaths(installation, ...paths);
  const own = (name: string): ScopedPath[] => at(path.join(home, name));
  const listedIn = (variable: string): ScopedPath[] =>
    at(...compact(...(getEnv(variable, installation) ?? '').split(',').map((folder) => folder.trim())));

  const skills: Find = (folder) => findSkills(folder, disk);
  const agents: Find = (folder) => findAgents(folder, disk);
  const deep =
    (name: RegExp): Find =>
    (folder) =>
      disk.find(folder, name, VISIBLE);
  const named: Find = (file) => bestCase(file, disk);
  const instructions = deep(/^[^.].*\.instructions\.md$/i);
  const added: Find = async (folder) => [
    ...(await instructions(folder)),
    ...(await instructions(path.join(folder, '.github/instructions'))),
  ];
  const [inProject, inHome] = [importsWithin(projects.map(({ top }) => top)), importsWithin([home])];
  const standing = judgeStandingInstructions;

  const table: [FileKind, ScopedPath[], Find, Judge, ImportRules?][] = [
    ['skill', upward('.github/skills', '.agents/skills', '.claude/skills'), skills, judgeSkill],
    ['skill', [...own('skills'), ...at('~/.agents/skills', ...settings.skillDirectories)], skills, judgeSkill],
    ['skill', listedIn('COPILOT_SKILLS_DIRS'), skills, judgeSkill],
    ['skill', upward('.claude/commands'), (folder) => disk.find(folder, /\.md$/), judgeCommand],
    ['skill', upward('.claude/commands'), deep(/\.md$/), () => ({ findings: [NESTED_COMMAND] })],
    // The person's own agents win over the workspace's, unlike their skills.
    ['agent', [...own('agents'), ...upward('.github/agents', '.claude/agents')], agents, judgeAgent],
    ['instructions', atEnds('.github/instructions'), instructions, judgeInstructions],
    ['instructions', atEnds('.claude/rules'), deep(/^[^.].*\.md$/i), judgeInstructions],
    ['instructions', own('instructions'), instructions, inUtf8Only(judgeInstructions)],
    ['instructions', listedIn('COPILOT_CUSTOM_INSTRUCTIONS_DIRS'), added, judgeInstructions],
    ['instructions', upward('.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'), named, standing, inProject],
    ['instructions', [...upward('GEMINI.md'), ...between('.claude/CLAUDE.md')], named, standing],
    ['instructions', own('copilot-instructions.md'), named, inUtf8Only(standing), inHome],
  ];
  return table.flatMap(([kind, places, find, judge, imports]) =>
    places.map(({ path: folder, scope }) => ({ kind, scope, folder, files: find(folder), judge, imports })),
  );
}

function hookSources({ installation, disk }: LoadingContext, home: string, projects: readonly Project[]): FileSource[] {
  const source = (place: ScopedPath, findings: Finding[] = [], base?: string): FileSource => ({
    kind: 'hook',
    scope: place.scope,
    folder: place.path,
    base,
    files: place.path.endsWith('.json') ? bestCase(place.path, disk) : disk.find(place.path, /\.json$/, VISIBLE),
    findings: [...findings, ...ifUntrusted(installation, place)],
    judge: (file) => judgeHooks(file, installation.app.platform),
  });
  const inProjects = projects.flatMap((project) =>
    [...new Set([project.start, project.top])].flatMap((folder) =>
      pathsIn([folder], installation.places.home, '.github/hooks', ...OWN_SETTINGS, ...CLAUDE_SETTINGS).map((place) =>
        source(place, [...ifAboveTrusted(project, folder), ...ifBelowTrusted(project, folder)], folder),
      ),
    ),
  );
  const personal = ['hooks', 'settings.json'].map((name) => source({ path: path.join(home, name), scope: 'user' }));
  return [...inProjects, ...personal];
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

async function serverSources(
  { installation, disk }: LoadingContext,
  home: string,
  projects: readonly Project[],
): Promise<ServerSource[]> {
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
    ...projects.flatMap((project) =>
      project.folders.map((folder) => ({
        ...source(
          { path: path.join(folder, '.mcp.json'), scope: 'workspace' },
          PORTABLE_FORMAT,
          ifAboveTrusted(project, folder),
        ),
        base: project.start,
      })),
    ),
    ...(await Promise.all(fallbacks)),
    source({ path: path.join(home, 'mcp-config.json'), scope: 'user' }, USER_FORMAT),
    ...editors.map((place) => ({
      ...source(place, place.scope === 'user' ? PROFILE_FORMAT : FORWARDED_FORMAT, ifMcpSwitchedOff(installation)),
      documentedOnly: true,
    })),
  ];
}
