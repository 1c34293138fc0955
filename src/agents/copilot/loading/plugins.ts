import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { FileKind } from '../../../loading/customizations';
import { ifSwitchedOff } from '../../../loading/editor/switches';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import type { FileSource, LoadingContext, ServerSource, SourceBase } from '../../../loading/rules';
import * as plugins from '../shared/plugins';
import { findSkills } from './find';
import { judgeHooks } from './hooks';
import { judgeAgent, judgeCommand, judgeSkill } from './markdown';
import { PORTABLE_FORMAT } from './servers';

const recordSchema = z.object({
  name: z.string(),
  marketplace: z.string(),
  enabled: z.boolean(),
  cache_path: z.string(),
});
const configSchema = z.object({ installedPlugins: z.array(recordSchema) });

const NOT_INSTALLED = finding('not-installed', { fix: 'Run “copilot plugin install” on it.' });

/** Copilot takes the plugins that its `config.json` records and its settings enable, and those the editor hands over. */
export async function pluginSources(
  context: LoadingContext,
  home: string,
  enabled: Readonly<Record<string, boolean>>,
): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const records = configSchema.safeParse(await disk.json(path.join(home, 'config.json'))).data?.installedPlugins ?? [];
  const findingsOf = (root: string): Finding[] => {
    const record = records.find(({ cache_path }) => path.resolve(cache_path) === root);
    if (!record) return [NOT_INSTALLED];
    const isOn = record.marketplace ? enabled[`${record.name}@${record.marketplace}`] : record.enabled;
    return isOn ? [] : [switchedOff('Copilot’s list of enabled plugins', 'Run “copilot plugin enable” on its plugin.')];
  };
  const own = [
    ...records.map(({ cache_path }) => path.resolve(cache_path)),
    ...(await plugins.copilotPluginRoots(home, disk)),
  ];
  const forwarded = { findings: ifSwitchedOff(installation, 'chat.plugins.enabled'), documentedOnly: true };
  const parts = await Promise.all([
    ...[...new Set(own)].map((root) => partsOf(root, { findings: findingsOf(root) }, context)),
    ...(await plugins.editorPluginRoots(context)).map((root) => partsOf(root, forwarded, context)),
    ...(await plugins.developedPlugins(context)).map(({ root, findings }) => partsOf(root, { findings }, context)),
  ]);
  return parts.flat();
}

async function partsOf(
  root: string,
  state: Pick<SourceBase, 'findings' | 'documentedOnly'>,
  { installation, disk }: LoadingContext,
): Promise<(FileSource | ServerSource)[]> {
  const plugin = await plugins.readPlugin(root, plugins.COPILOT_MANIFESTS, disk);
  const { origin, manifest, manifestFile, isPortable } = plugin;
  // Nothing says that a plugin which is only developed here, under Claude Code's manifest, is meant for Copilot.
  const isForClaude =
    state.findings?.[0]?.code === 'not-installed' && (manifestFile?.includes('.claude-plugin') ?? true);
  const hosted = isPortable ? path.join(root, plugins.HOST_FOLDER) : root;
  const paths = (part: string, ...usual: string[]): string[] => {
    const declared = plugins.declaredPaths(plugin, part);
    return declared.length > 0 ? declared : usual;
  };
  const source = (kind: FileKind, files: Promise<string[]>, judge: FileSource['judge']): FileSource => ({
    ...origin,
    ...state,
    kind,
    files,
    base: root,
    judge(file) {
      const verdict = judge(file);
      if (!verdict) return undefined;
      const findings = verdict.findings.map((each) => (isForClaude ? { ...each, isTentative: true } : each));
      return { ...verdict, findings, identity: kind === 'skill' ? verdict.identity : undefined, namespaced: true };
    },
  });

  const usualHooks = [...(isPortable ? [] : ['hooks.json']), 'hooks/hooks.json'].map((name) => path.join(hosted, name));
  const hooks = disk.existing(...paths('hooks', ...usualHooks)).then((files) => files.slice(0, 1));
  const servers = [
    ...paths('mcpServers', path.join(root, isPortable ? 'mcp.json' : '.mcp.json')),
    ...compact(isRecord(manifest.mcpServers) && manifestFile),
  ];
  return [
    source('plugin', Promise.resolve(compact(manifestFile)), (file) => plugins.judgeManifest(file, plugin)),
    ...paths('skills', path.join(root, 'skills')).map((folder) =>
      source('skill', findSkills(folder, disk), judgeSkill),
    ),
    source('agent', plugins.partFiles(paths('agents', path.join(hosted, 'agents')), /\.md$/, disk), judgeAgent),
    source('skill', plugins.partFiles(paths('commands', path.join(hosted, 'commands')), /\.md$/, disk), judgeCommand),
    source('hook', hooks, (file) => judgeHooks(file, installation.app.platform)),
    { ...origin, ...state, kind: 'server', base: root, files: disk.existing(...servers), ...PORTABLE_FORMAT },
  ];
}
