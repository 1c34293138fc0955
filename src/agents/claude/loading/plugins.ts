import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import type { Installation } from '../../../installation/installation';
import { isRecord } from '../../../is-record';
import { Disk } from '../../../loading/disk';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { asJson } from '../../../loading/json/json-file';
import { pluginsInWorkspace } from '../../../loading/placement/workspace-plugins';
import type { FileSource, LoadingContext, ServerSource } from '../../../loading/rules';
import { serversAt, serversIn } from '../../../loading/servers/server-file';
import { claudeHome } from '../home';
import type { Project } from '../project';
import { firstSet, jsonFault, memberAt } from '../settings';
import { commandsIn, findAgents, skillsIn } from './find';
import { brokenGuardHook, judgeHooks } from './hooks';
import { judgePluginAgent, judgeSkill } from './markdown';
import { judgeServer } from './servers';

const MANIFEST = '.claude-plugin/plugin.json';

const installSchema = z.object({
  installPath: z.string(),
  projectPath: z.string().optional(),
  entryDeclarations: z.object({ relativeSource: z.string() }).optional().catch(undefined),
});
const installedSchema = z.object({ plugins: z.record(z.string(), z.array(installSchema).catch([])) });
const marketplaceSchema = z.object({ source: z.object({ source: z.string() }), installLocation: z.string() });
const marketplacesSchema = z.record(z.string(), marketplaceSchema.optional().catch(undefined)).catch({});

/** The folders of the marketplaces that Claude Code has cloned or been pointed to. */
export async function marketplaces(installation: Installation): Promise<string[]> {
  return Object.values(await knownMarketplaces(installation, new Disk())).flatMap(
    (each) => each?.installLocation ?? [],
  );
}

export async function pluginSources(project: Project, context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const record = await disk.json(path.join(claudeHome(installation), 'plugins', 'installed_plugins.json'));
  const known = await knownMarketplaces(installation, disk);
  const parts = Object.entries(installedSchema.safeParse(record).data?.plugins ?? {}).map(async ([id, installs]) => {
    const install = installs.find(({ projectPath }) => !projectPath || isInside(projectPath, project.folder ?? ''));
    if (!install) return [];
    const [name = id, marketplaceName = ''] = id.split('@');
    const marketplace = known[marketplaceName];
    // A plugin of a marketplace in a local folder is read in place, not from its copy.
    const inPlace = marketplace?.source.source === 'directory' && install.entryDeclarations?.relativeSource;
    const root = inPlace ? path.resolve(marketplace.installLocation, inPlace) : path.resolve(install.installPath);
    const isOn = firstSet(project.settings, ({ enabledPlugins }) => enabledPlugins?.[id])?.value;
    const off = switchedOff('enabledPlugins in Claude Code’s settings', 'Run “claude plugin enable” on its plugin.');
    return partsOf(root, name, isOn ? [] : [off], project, context);
  });
  const developed = (await pluginsInWorkspace(context, [MANIFEST, '.claude-plugin/marketplace.json'])).map((root) => {
    const notInstalled = finding('not-installed', {
      message: 'It belongs to a plugin that is developed here, and loads where that is installed.',
      fix: `To try it, run “claude --plugin-dir ${displayPath(root, installation.places) || '.'}”.`,
    });
    return partsOf(root, path.basename(root), [notInstalled], project, context);
  });
  return (await Promise.all([...parts, ...developed])).flat();
}

async function knownMarketplaces(installation: Installation, disk: Disk): Promise<z.output<typeof marketplacesSchema>> {
  return marketplacesSchema.parse(
    await disk.json(path.join(claudeHome(installation), 'plugins', 'known_marketplaces.json')),
  );
}

async function partsOf(
  root: string,
  name: string,
  switches: readonly Finding[],
  project: Project,
  { installation, disk }: LoadingContext,
): Promise<(FileSource | ServerSource)[]> {
  const manifestFile = path.join(root, MANIFEST);
  const manifestText = await disk.read(manifestFile);
  const manifest = 'text' in manifestText ? asJson(manifestText) : undefined;
  const fault = manifest && jsonFault(manifest);
  const broken = fault && { ...fault, message: 'Its plugin’s manifest is not plain JSON.', line: undefined };
  const origin = { scope: 'plugin', provider: name, base: root, findings: compact(...switches, broken) } as const;
  const declared = (part: string): string[] =>
    [memberAt(manifest?.value, part)]
      .flat()
      .flatMap((each) => (typeof each === 'string' ? [path.resolve(root, each)] : []))
      .filter((each) => isInside(root, each));
  const besideUsual = (part: string, usual: string): string[] => [path.join(root, usual), ...declared(part)];
  const insteadOfUsual = (part: string): string[] =>
    declared(part).length > 0 ? declared(part) : [path.join(root, part)];
  const isPage = (each: string): boolean => each.endsWith('.md');
  const single = (file: string, title: string): FileSource => ({
    ...origin,
    kind: 'skill',
    files: disk.existing(file),
    judge: (text) => judgeSkill(text, `${name}:${title}`, true),
  });
  return [
    {
      ...origin,
      kind: 'plugin',
      findings: switches,
      files: disk.existing(manifestFile),
      judge: () => ({ name, findings: compact(fault) }),
    },
    ...besideUsual('skills', 'skills').map((folder) => skillsIn(folder, origin, disk, `${name}:`)),
    ...declared('skills').map((folder) => single(path.join(folder, 'SKILL.md'), path.basename(folder))),
    ...insteadOfUsual('commands').map((each) =>
      isPage(each) ? single(each, path.parse(each).name) : commandsIn(each, origin, disk, `${name}:`),
    ),
    ...insteadOfUsual('agents').map((each): FileSource => ({
      ...origin,
      kind: 'agent',
      files: isPage(each) ? disk.existing(each) : findAgents(each, disk),
      judge: (file) => judgePluginAgent(file, name),
    })),
    {
      ...origin,
      kind: 'hook',
      files: disk.existing(...besideUsual('hooks', 'hooks/hooks.json')),
      judge(text) {
        const file = asJson(text);
        const whole = jsonFault(file) ?? brokenGuardHook(file);
        return whole ? { findings: [whole] } : judgeHooks(file);
      },
    },
    {
      ...origin,
      kind: 'server',
      files: disk.existing(
        ...besideUsual('mcpServers', '.mcp.json'),
        ...compact(isRecord(memberAt(manifest?.value, 'mcpServers')) && manifestFile),
      ),
      serversIn: (file) =>
        (file.file === manifestFile ? serversAt(file, ['mcpServers']) : serversIn(file)).map((server) => ({
          ...server,
          name: `plugin:${name}:${server.name}`,
        })),
      judgeFile: (file) => compact(jsonFault(file)),
      judgeServer: (server) => judgeServer(server, project, installation.places),
    },
  ];
}
