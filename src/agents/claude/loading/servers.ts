import * as z from 'zod';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import type { Places } from '../../../installation/installation';
import { isRecord } from '../../../is-record';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { scriptOf } from '../../../loading/hooks/scripts';
import { ancestors, pathsIn } from '../../../loading/parent-folders';
import type { LoadingContext, ServerSource } from '../../../loading/rules';
import {
  incomplete,
  mistypedFields,
  serversAt,
  wrongTopKey,
  type ServerConfig,
} from '../../../loading/servers/server-file';
import { shellSyntaxFindings } from '../../../loading/servers/variables';
import { MAX_STATE_BYTES, stateFile } from '../home';
import { projectKey, type Project } from '../project';
import { jsonFault, memberAt, scopeOf } from '../settings';
import type { ClaudeSettings } from '../settings-schema';
import { deniedBy, offBy } from './switches';

const textsByName = z.record(z.string(), z.string()).describe('a mapping of names to texts in quotes');
const FIELDS = {
  type: z.enum(['stdio', 'http', 'streamable-http', 'sse', 'ws']).describe('stdio, http, sse or ws'),
  args: z.array(z.string()).describe('a list of texts'),
  env: textsByName,
  headers: textsByName,
  timeout: z.number().describe('a number'),
};

const IN_SETTINGS = finding('wrong-folder', {
  message: 'Servers are not read from a settings file.',
  fix: 'Move it to .mcp.json, or add it with “claude mcp add”.',
});

/** Of servers with one name, the person's own for this project wins, then the nearest `.mcp.json`, then their general one. */
export async function serverSources(project: Project, { installation, disk }: LoadingContext): Promise<ServerSource[]> {
  const { places } = installation;
  const shared = pathsIn(project.folder ? ancestors(project.folder) : [], places.home, '.mcp.json');
  const sharedServers = await Promise.all(
    shared.map(async (place) => memberAt(await disk.json(place.path), 'mcpServers')),
  );
  const localPath = ['projects', projectKey(project.top ?? ''), 'mcpServers'];
  const displaced = ({ name, file, config }: ServerConfig): Finding | undefined => {
    const winner = shared.find((_, index) => memberAt(sharedServers[index], name));
    if (!winner || isRejected(name, project) || memberAt(file.value, ...localPath, name) === config) return undefined;
    const data = { winner: displayPath(winner.path, places), rival: 'one of the same name' };
    return finding('duplicate-name', { data, deliberate: true });
  };
  const common = {
    kind: 'server',
    base: project.folder,
    judgeFile: (file) => compact(jsonFault(file)),
  } satisfies Partial<ServerSource>;
  return [
    {
      ...common,
      scope: 'user',
      files: disk.existing(stateFile(installation)),
      holdsMore: true,
      maxBytes: MAX_STATE_BYTES,
      serversIn: (file) => [...serversAt(file, localPath), ...serversAt(file, ['mcpServers'])],
      // Claude Code rewrites this file as it runs, and a fix would carry a whole line of it.
      judgeServer: (server) =>
        compact(...judgeServer(server, project, places), displaced(server)).map((each) => ({
          ...each,
          quickFix: undefined,
        })),
    },
    ...shared.map(({ path: file, scope }): ServerSource => ({
      ...common,
      scope,
      files: disk.existing(file),
      judgeServer: (server) =>
        compact(
          wrongTopKey(server, ['mcpServers']),
          ...judgeServer(server, project, places),
          isRejected(server.name, project) &&
            switchedOff(
              'disabledMcpjsonServers',
              'Remove it from that list, or run “claude mcp reset-project-choices”.',
            ),
        ),
    })),
    ...project.settings
      .filter(({ json }) => isRecord(memberAt(json.value, 'mcpServers')))
      .map(({ json, level }): ServerSource => ({
        kind: 'server',
        scope: scopeOf(level),
        files: Promise.resolve([json.file]),
        findings: [IN_SETTINGS],
        judgeFile: () => [],
        judgeServer: () => [],
      })),
  ];
}

export function judgeServer(server: ServerConfig, project: Project, places: Places): Finding[] {
  const { settings, disabledMcpServers } = project;
  const { name, config, lineOf } = server;
  const isDenied = ({ deniedMcpServers = [] }: ClaudeSettings): boolean =>
    deniedMcpServers.some((each) => memberAt(each, 'serverName') === name);
  // An entry by command or URL is taken to match.
  const allowed = settings.flatMap(({ values }) => (values.allowedMcpServers ? [values.allowedMcpServers] : []));
  const isLeftOut =
    allowed.length > 0 && !allowed.flat().some((each) => (memberAt(each, 'serverName') ?? name) === name);
  const prefix = `mcp__${name.replace(/[^\w-]/g, '_')}`;
  const isUntyped = config.type === undefined && config.command === undefined && config.url !== undefined;
  return compact(
    isUntyped
      ? finding('invalid-server', { message: 'It has a "url" and no "type".', fix: 'Add "type": "http".' })
      : config.type !== 'ws' && incomplete(server),
    name === 'workspace' && finding('invalid-server', { message: 'Its name is reserved.', fix: 'Rename it.' }),
    offBy('deniedMcpServers', isDenied, 'Remove it from that list.', project, places),
    deniedBy([prefix, `${prefix}__*`, 'mcp__*'], project, places),
    isLeftOut && switchedOff('allowedMcpServers in Claude Code’s settings', 'Add it to that list.'),
    disabledMcpServers.includes(name) && switchedOff('a choice made in /mcp', 'Type /mcp and enable it.'),
    config.disabled === true &&
      finding('invalid-server', {
        effect: 'degrades',
        message: '"disabled" is not read, so it starts all the same.',
        fix: 'Type /mcp and disable it there.',
        line: lineOf('disabled'),
      }),
    ...mistypedFields(server, FIELDS),
    ...shellSyntaxFindings(server),
    unexpandedScript(server),
  );
}

/** No shell starts a server, so its interpreter is handed a `~` or one of the editor's variables as it is written. */
function unexpandedScript({ config: { command, args }, lineOf }: ServerConfig): Finding | undefined {
  const words = z.array(z.string()).safeParse(args).data;
  const script = typeof command === 'string' && words && scriptOf(command, words);
  const [lead] = (script && /^(~|\$\{(workspaceFolder|userHome)\})(?=[\\/])/.exec(script.path)) || [];
  if (lead === undefined) return undefined;
  return finding('missing-script', {
    effect: 'blocks',
    message: `${lead} is not expanded, so its script is not found.`,
    fix: `Write ${lead === '${workspaceFolder}' ? '${CLAUDE_PROJECT_DIR:-.}' : '${HOME}'} in its place.`,
    line: lineOf('args'),
  });
}

function isRejected(name: string, project: Project): boolean {
  const lists = [project, ...project.settings.map(({ values }) => values)];
  return lists.some(({ disabledMcpjsonServers }) => disabledMcpjsonServers?.includes(name));
}
