// Where Claude Code looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { isInside } from '../../../files/paths';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { stoppedBy } from '../../../loading/findings/start-fault';
import { asJson } from '../../../loading/json/json-file';
import { eventsOf } from '../../../loading/json/hook-file';
import { ancestors, pathsIn } from '../../../loading/parent-folders';
import type { FileSource, LoadingContext, LoadResult, ServerSource } from '../../../loading/rules';
import type { ScopedPath } from '../../../loading/scoped-paths';
import { claudeHome } from '../home';
import { readProject, type Project } from '../project';
import { firstSet, isDeniedBy } from '../settings';
import { commandsIn, findAgents, skillsIn } from './find';
import { judgeHooks } from './hooks';
import { instructionSources } from './instructions';
import { judgeAgent } from './markdown';
import { pluginSources } from './plugins';
import { serverSources } from './servers';

const OF_ACCOUNT = finding('switched-off', {
  effect: 'obscures',
  message: 'It was synced from a claude.ai account, and whether that is signed in cannot be seen from here.',
  fix: 'Type /skills to see whether it is listed.',
});

/** A chat runs in one folder, and may be started in any of the workspace's. */
export async function claudeSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const folders = installation.places.roots.map((root) => root.path);
  const each = (folders.length > 0 ? folders : [undefined]).map(async (folder) => {
    const project = await readProject(folder, installation, disk);
    const sources = await Promise.all([
      instructionSources(project, context),
      serverSources(project, context),
      pluginSources(project, context),
    ]);
    const all = [
      ...listedSources(project, context),
      ...hookSources(project),
      ...sources.flat(),
      ...strayHookSources(project, context),
    ];
    return stoppedBy(
      project.startFault,
      all.map((source) => withSwitches(source, project)),
      installation.places,
    );
  });
  return (await Promise.all(each)).flat();
}

/** The person's own skills win over the project's, unlike their subagents, and any skill wins over a command. */
function listedSources({ folder, repository }: Project, { installation, disk }: LoadingContext): FileSource[] {
  const { home } = installation.places;
  // The search ends at the repository's root, and outside a repository below the person's home.
  const isInReach = (each: string): boolean => (repository ? isInside(repository, each) : !isInside(each, home));
  const upward = folder ? ancestors(folder).filter((each) => each === folder || isInReach(each)) : [];
  const inProject = (name: string): ScopedPath[] => pathsIn(upward, home, `.claude/${name}`);
  const own = (name: string): ScopedPath => ({ scope: 'user', path: path.join(claudeHome(installation), name) });
  return [
    ...[own('skills'), ...inProject('skills')].map(({ path: each, scope }) => skillsIn(each, { scope }, disk)),
    { ...skillsIn(own('skills/synced').path, { scope: 'user' }, disk), findings: [OF_ACCOUNT], documentedOnly: true },
    ...[own('commands'), ...inProject('commands')].map(({ path: each, scope }) => commandsIn(each, { scope }, disk)),
    ...[...inProject('agents'), own('agents')].map(({ path: each, scope }): FileSource => ({
      kind: 'agent',
      scope,
      folder: each,
      files: findAgents(each, disk),
      judge: judgeAgent,
    })),
  ];
}

/** A settings file is listed for its hooks, or for the fault that makes Claude Code pass over it. */
function hookSources({ settings }: Project): FileSource[] {
  return settings
    .filter(({ json, fault }) => fault ?? eventsOf(json).length > 0)
    .map(({ json, level, fault }) => ({
      kind: 'hook',
      scope: level === 'project' || level === 'local' ? 'workspace' : 'user',
      files: Promise.resolve([json.file]),
      judge: () => (fault ? { findings: [fault] } : judgeHooks(json)),
    }));
}

/** The places that people take for those of hooks, after the pattern of plugins or of the project's files. */
function strayHookSources({ folder }: Project, { installation, disk }: LoadingContext): FileSource[] {
  const stray = finding('wrong-folder', {
    message: 'Hooks are read only from settings.json, a project’s settings.local.json and plugins.',
    fix: 'Move its "hooks" into the settings.json of that .claude folder.',
  });
  const source = (scope: 'user' | 'workspace', base: string, ...more: string[]): FileSource => ({
    kind: 'hook',
    scope,
    files: disk.existing(
      ...['hooks.json', 'hooks/hooks.json', 'settings.jsonc', ...more].map((name) => path.join(base, name)),
    ),
    judge: (file) => (eventsOf(asJson(file)).length > 0 ? { findings: [stray] } : undefined),
  });
  return compact(
    source('user', claudeHome(installation), 'settings.local.json'),
    folder !== undefined && source('workspace', path.join(folder, '.claude')),
  );
}

function withSwitches(source: FileSource | ServerSource, { settings }: Project): FileSource | ServerSource {
  if (source.kind === 'server') return source;
  const { kind } = source;
  const switchFor = ({ name = '' }: LoadResult): Finding | false => {
    const off = (setting: string, fix: string): Finding => switchedOff(`${setting} in Claude Code’s settings`, fix);
    if (kind === 'hook') {
      const areOff = settings.some(({ values }) => values.disableAllHooks);
      return areOff && off('disableAllHooks', 'Remove disableAllHooks there.');
    }
    const override = kind === 'skill' && firstSet(settings, ({ skillOverrides }) => skillOverrides?.[name])?.value;
    if (override === 'off' || override === 'user-invocable-only')
      return off('skillOverrides', 'Type /skills and turn it on.');
    const hiding =
      kind === 'agent' ? ['Agent', 'Task', `Agent(${name})`, `Task(${name})`] : kind === 'skill' ? ['Skill'] : [];
    const rule = hiding.find((each) => isDeniedBy(settings, each));
    return rule !== undefined && off('permissions.deny', `Remove the rule ${rule} there.`);
  };
  return {
    ...source,
    judge(file) {
      const result = source.judge(file);
      return result && { ...result, findings: compact(...result.findings, switchFor(result)) };
    },
  };
}
