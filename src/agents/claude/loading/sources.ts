// Where Claude Code looks. The files beside this one say how it reads.
import path from 'node:path';
import { isInside } from '../../../files/paths';
import { handedOverSources } from '../../../loading/editor/handed-over';
import { finding } from '../../../loading/findings/finding';
import { startedInEachRoot } from '../../../loading/findings/start-fault';
import { ancestors, pathsIn } from '../../../loading/parent-folders';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import type { ScopedPath } from '../../../loading/scoped-paths';
import { claudeHome } from '../home';
import { readProject, type Project } from '../project';
import { commandsIn, findAgents, skillsIn } from './find';
import { hookSources, strayHookSources } from './hook-sources';
import { instructionSources } from './instructions';
import { judgeAgent } from './markdown';
import { pluginSources } from './plugins';
import { serverSources } from './servers';
import { withSwitches } from './switches';

const OF_ACCOUNT = finding('switched-off', {
  effect: 'obscures',
  message: 'It was synced from a claude.ai account, and whether that is signed in cannot be seen from here.',
  fix: 'Type /skills to see whether it is listed.',
});

export function claudeSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  return startedInEachRoot(installation.places, async (folder) => {
    const project = await readProject(folder, installation, disk);
    const [instructions, servers, plugins] = await Promise.all([
      instructionSources(project, context),
      serverSources(project, context),
      pluginSources(project, context),
    ]);
    const sources = [
      ...listedSources(project, context),
      ...hookSources(project),
      ...instructions,
      ...servers,
      ...plugins,
      ...strayHookSources(project, context),
      ...handedOverSources(context, /claude(-code)?$/),
    ];
    return {
      fault: project.startFault,
      sources: sources.map((source) => withSwitches(source, project, installation.places)),
    };
  });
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
