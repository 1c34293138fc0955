import path from 'node:path';
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { FileKind } from '../../../loading/customizations';
import { ifSwitchedOff } from '../../../loading/editor/switches';
import type { Finding } from '../../../loading/findings/finding';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import * as plugins from '../../copilot/shared/plugins';
import { localHome } from '../home';
import { judgeHooks } from './hooks';
import { judgeAgent, judgeInstructions, judgePrompt, judgeSkill } from './markdown';
import { PLUGIN_FORMAT } from './servers';
import { slashNameInPlugin } from './slash-names';

/** Local takes the editor's plugins and every folder in which Copilot installed one, enabled there or not. */
export async function pluginSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const roots = await Promise.all([
    plugins.editorPluginRoots(context),
    plugins.copilotPluginRoots(localHome(installation), disk),
  ]);
  const installed = roots
    .flat()
    .map((root) => ({ root, findings: ifSwitchedOff(installation, 'chat.plugins.enabled') }));
  const parts = [...installed, ...(await plugins.developedPlugins(context))].map(async ({ root, findings }) =>
    partsOf(await plugins.readPlugin(root, plugins.EDITOR_MANIFESTS, disk), findings, context),
  );
  return (await Promise.all(parts)).flat();
}

function partsOf(
  plugin: plugins.Plugin,
  findings: readonly Finding[],
  { installation, disk }: LoadingContext,
): (FileSource | ServerSource)[] {
  const { root, origin, manifest, manifestFile, isPortable } = plugin;
  const common = { ...origin, findings, base: root };
  const hosted = isPortable ? path.join(root, plugins.HOST_FOLDER) : root;
  const paths = (part: string, usual = path.join(hosted, part)): string[] => [
    usual,
    ...plugins.declaredPaths(plugin, part),
  ];
  const source = (kind: FileKind, files: Promise<string[]>, judge: FileSource['judge']): FileSource => ({
    ...common,
    kind,
    files,
    judge(file) {
      const result = judge(file);
      return result?.slashName
        ? { ...result, slashName: slashNameInPlugin(origin.provider ?? '', result.slashName) }
        : result;
    },
  });

  const skills = paths('skills', path.join(root, 'skills')).map((folder) =>
    disk.find(folder, /^SKILL\.md$/, { depth: 1 }),
  );
  const hasHooksFolder = isPortable || /[\\/]\.(claude-)?plugin[\\/]plugin\.json$/.test(manifestFile ?? '');
  const hooks = paths('hooks', path.join(hosted, hasHooksFolder ? 'hooks' : '', 'hooks.json'));
  const servers = [
    ...paths('mcpServers', path.join(root, isPortable ? 'mcp.json' : '.mcp.json')),
    ...compact(isRecord(manifest.mcpServers) && manifestFile),
  ];
  return [
    source('plugin', Promise.resolve(compact(manifestFile)), (file) => plugins.judgeManifest(file, plugin)),
    ...skills.map((files) => source('skill', files, judgeSkill)),
    source('agent', plugins.partFiles(paths('agents'), /\.md$/i, disk), judgeAgent),
    source('prompt', plugins.partFiles(paths('commands'), /\.md$/i, disk), judgePrompt),
    source('instructions', plugins.partFiles(paths('rules'), /\.mdc?$/i, disk), judgeInstructions),
    source('hook', disk.existing(...hooks), (file) => judgeHooks(file, installation.app.platform)),
    { ...common, kind: 'server', files: disk.existing(...servers), ...PLUGIN_FORMAT },
  ];
}
