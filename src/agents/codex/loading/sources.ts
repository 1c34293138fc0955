// Where Codex looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { finding, type Finding } from '../../../loading/findings/finding';
import { stoppedBy } from '../../../loading/findings/start-fault';
import { pathsIn } from '../../../loading/parent-folders';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import { readRules } from '../approvals/rules';
import { readConfig, type CodexConfig, type Layer } from '../config';
import { judgeHooks } from './hooks';
import { instructionSources } from './instructions';
import { pluginSources } from './plugins';
import { configFormat } from './servers';
import { skillSource } from './skills';
import { subagentSource } from './subagents';

/** Codex works in one folder, so each of the workspace's is judged as if a chat started there. */
export async function codexSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const { roots } = installation.places;
  const byRoot = (roots.length > 0 ? roots : [undefined]).map(async (root) => {
    const config = await readConfig(root?.path, installation, disk);
    const fault = config.fault ?? (await readRules(config.layers, disk)).fault;
    return stoppedBy(fault, await sourcesUnder(config, context), installation.places);
  });
  return (await Promise.all(byRoot)).flat();
}

async function sourcesUnder(config: CodexConfig, context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const { home } = installation.places;
  // Skills run nothing by themselves, so they need no trust.
  const skillFolders = [
    ...config.layers.map(({ folder, scope }) => ({ path: path.join(folder, 'skills'), scope })),
    ...pathsIn([...config.folders, home], home, '.agents/skills'),
  ];
  const inLayers = config.layers.flatMap((layer): (FileSource | ServerSource)[] => {
    const base = { scope: layer.scope, findings: compact(untrusted(layer)) };
    const inLayer = (...names: string[]): Promise<string[]> =>
      disk.existing(...names.map((name) => path.join(layer.folder, name)));
    return [
      { ...base, ...subagentSource(layer, config, disk) },
      { ...base, kind: 'hook', files: inLayer('hooks.json', 'config.toml'), judge: (file) => judgeHooks(file, config) },
      { ...base, kind: 'server', base: config.folders[0], files: inLayer('config.toml'), ...configFormat(config) },
    ];
  });
  return [
    ...(await instructionSources(config, context)),
    ...(await Promise.all(skillFolders.map(({ path: folder, scope }) => skillSource(folder, { scope }, config, disk)))),
    ...inLayers,
    ...(await pluginSources(config, context)),
  ];
}

function untrusted({ untrusted: folder }: Layer): Finding | undefined {
  if (folder === undefined) return undefined;
  return finding('untrusted-workspace', {
    message: 'The project is not among the trusted ones in the user-level config.toml.',
    fix: `Start Codex there and answer that you trust it, or put trust_level = "trusted" under [projects.${JSON.stringify(folder)}] in that file.`,
  });
}
