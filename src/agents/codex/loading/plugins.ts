import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import { posixRelative } from '../../../files/paths';
import { switchedOff } from '../../../loading/findings/finding';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import type { CodexConfig } from '../config';
import { codexHome } from '../home';
import { judgeHooks } from './hooks';
import { PLUGIN_FORMAT } from './servers';
import { skillSource } from './skills';

const paths = z
  .union([z.string().transform((one) => [one]), z.array(z.string())])
  .optional()
  .catch(undefined);
const manifestSchema = z.object({ skills: paths, hooks: paths, mcpServers: z.unknown().optional() }).catch({});

/** The plugins that `config.toml` names, each from its copy in `plugins/cache/<marketplace>/<name>/<version>`. */
export async function pluginSources(
  config: CodexConfig,
  context: LoadingContext,
): Promise<(FileSource | ServerSource)[]> {
  const parts = Object.keys(config.values.plugins).map(async (id) => {
    const [name = '', marketplace = ''] = id.split('@');
    const cache = path.join(codexHome(context.installation), 'plugins/cache', marketplace, name);
    const versions = (await context.disk.list(cache)).folders;
    const newest = versions.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
    return newest ? partsOf(id, name, path.join(cache, newest), config, context) : [];
  });
  return (await Promise.all(parts)).flat();
}

async function partsOf(
  id: string,
  name: string,
  root: string,
  config: CodexConfig,
  { disk }: LoadingContext,
): Promise<(FileSource | ServerSource)[]> {
  const inRoot = (...names: string[]): string[] => names.map((each) => path.resolve(root, each));
  const [manifestFile] = await disk.existing(...inRoot('.codex-plugin/plugin.json', '.claude-plugin/plugin.json'));
  const manifest = manifestSchema.parse(manifestFile && (await disk.json(manifestFile)));
  const { skills = ['skills'], hooks = ['hooks/hooks.json'], mcpServers = '.mcp.json' } = manifest;
  const { plugins, features } = config.values;
  const isOff = plugins[id]?.enabled === false || features.plugins === false;
  const origin = {
    scope: 'plugin',
    provider: name,
    base: root,
    findings: compact(isOff && switchedOff('the plugin settings in config.toml', 'Turn its plugin on with /plugins.')),
  } as const;
  // Installing turns a plugin's commands into skills.
  const skillFolders = inRoot(...skills, '.codex-plugin/migrated-command-skills');
  const servers = typeof mcpServers === 'string' ? inRoot(mcpServers) : compact(manifestFile);
  return [
    { ...origin, kind: 'plugin', files: Promise.resolve(compact(manifestFile)), judge: () => ({ name, findings: [] }) },
    ...(await Promise.all(skillFolders.map((folder) => skillSource(folder, origin, config, disk)))),
    {
      ...origin,
      kind: 'hook',
      files: disk.existing(...inRoot(...hooks)),
      judge: (file) => judgeHooks(file, config, `${id}:${posixRelative(root, file.file)}`),
    },
    { ...origin, kind: 'server', files: disk.existing(...servers), ...PLUGIN_FORMAT },
  ];
}
