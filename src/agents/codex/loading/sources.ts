// Where Codex looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { handedOverSources } from '../../../loading/editor/handed-over';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { startedInEachRoot } from '../../../loading/findings/start-fault';
import { pathsIn } from '../../../loading/parent-folders';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import { readRules } from '../approvals/rules';
import { readConfig, type CodexConfig, type Layer } from '../config';
import { codexHome, machineFolder } from '../home';
import { judgeHooks } from './hooks';
import { instructionSources } from './instructions';
import { pluginSources } from './plugins';
import { configFormat, profileFormat } from './servers';
import { skillSource } from './skills';
import { subagentSource } from './subagents';

export function codexSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  return startedInEachRoot(installation.places, async (cwd) => {
    const config = await readConfig(cwd, installation, disk);
    const fault = config.fault ?? (await readRules(config, installation, disk)).fault;
    return { fault, sources: await sourcesUnder(config, context) };
  });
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
      { ...base, ...subagentSource(layer, config, context) },
      { ...base, kind: 'hook', files: inLayer('hooks.json', 'config.toml'), judge: (file) => judgeHooks(file, config) },
      { ...base, kind: 'server', base: config.folders[0], files: inLayer('config.toml'), ...configFormat(config) },
    ];
  });
  const personal = { kind: 'server', scope: 'user', base: config.folders[0] } as const;
  const managed = disk.existing(path.join(machineFolder(installation), 'managed_config.toml'));
  const profiles = Promise.resolve(config.profiles.map(({ file }) => file));
  const areBundledOff = config.values.skills?.bundled?.enabled === false;
  const bundled = {
    scope: 'agent',
    provider: 'Codex',
    findings: compact(areBundledOff && switchedOff('skills.bundled.enabled in config.toml')),
  } as const;
  return [
    ...(await instructionSources(config, context)),
    ...(await Promise.all(skillFolders.map(({ path: folder, scope }) => skillSource(folder, { scope }, config, disk)))),
    // Codex unpacks the skills that come with it here when it starts.
    await skillSource(path.join(codexHome(installation), 'skills/.system'), bundled, config, disk),
    { ...personal, files: managed, ...configFormat(config) },
    ...inLayers,
    { ...personal, files: profiles, ...profileFormat(config) },
    ...(await pluginSources(config, context)),
    ...handedOverSources(context, /codex$/, '.mcp.json'),
  ];
}

function untrusted({ untrusted: folder }: Layer): Finding | undefined {
  if (folder === undefined) return undefined;
  return finding('untrusted-workspace', {
    message: 'The project is not among the trusted ones in the user-level config.toml.',
    fix: `Start Codex there and answer that you trust it, or put trust_level = "trusted" under [projects.${JSON.stringify(folder)}] in that file.`,
  });
}
