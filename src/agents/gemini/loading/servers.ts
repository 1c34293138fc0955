import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import type { Places } from '../../../installation/installation';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { isSettingsFile } from '../../../loading/json/hook-file';
import type { LoadingContext, ServerFormat } from '../../../loading/rules';
import { serversInSettings, wrongTopKey, type ServerConfig } from '../../../loading/servers/server-file';
import { blockingInPath, isEnvironmental, notInShellSyntax } from '../../../loading/servers/variables';
import { toolFilter, toolsLeftOut } from '../../../loading/servers/tool-filter';
import { readToolRules } from '../approvals/rules';
import type { ToolRule } from '../approvals/tool-rule';
import { geminiHome } from '../home';
import { joinedSetting, type GeminiSettings } from '../settings';

const envSchema = z.record(z.string(), z.string()).optional();
const enablementSchema = z.record(z.string(), z.object({ enabled: z.boolean() })).catch({});

/** The `mcpServers` of `settings.json` and of an extension's manifest. */
export async function serverFormat(settings: GeminiSettings, context: LoadingContext): Promise<ServerFormat> {
  const { installation, disk } = context;
  const { rules } = await readToolRules(settings, context);
  const enablement = enablementSchema.parse(
    await disk.json(path.join(geminiHome(installation), 'mcp-server-enablement.json')),
  );
  const excluded = joinedSetting(settings, ({ mcp }) => mcp?.excluded);
  const allowLists = compact(...settings.counted.map(({ values }) => values.mcp?.allowed));
  const allowed = allowLists[0]?.filter((name) => allowLists.every((list) => list.includes(name))) ?? [];
  const switches = (name: string): Finding[] =>
    compact(
      excluded.includes(name) && switchedOff('mcp.excluded in settings.json', 'Remove its name there.'),
      allowed.length > 0 &&
        !allowed.includes(name) &&
        switchedOff('mcp.allowed in settings.json, which lacks it', 'Add its name there.'),
      enablement[name.toLowerCase()]?.enabled === false &&
        switchedOff('mcp-server-enablement.json', 'Run “gemini mcp enable” on it.'),
    );
  return {
    holdsMore: true,
    serversIn: serversInSettings,
    needsCwd: true,
    // It reads variables from `.env` files and from an extension's settings as well.
    ignoredNeeds: ['env', 'envFile', 'input'],
    judgeFile: () => [],
    judgeServer: (server) => [
      ...judgeServer(server),
      ...switches(server.name),
      ...compact(deniedTools(server.name, rules, installation.places)),
    ],
  };
}

/** A tool whose highest rule denies every call is not offered to the model. */
function deniedTools(server: string, rules: readonly ToolRule[], places: Places): Finding | undefined {
  const prefix = `mcp_${server}_`;
  const isWhole = (tool: string): boolean => ['*', 'mcp_*', `${prefix}*`].includes(tool);
  const first = rules.find(
    ({ tools, modes, matches, decision }) =>
      tools.some((tool) => isWhole(tool) || tool.startsWith(prefix)) &&
      (modes?.includes('default') ?? true) &&
      !(matches && decision === 'deny'),
  );
  if (first?.decision !== 'deny' || !first.written?.file) return undefined;
  const where = `line ${first.written.line ?? 1} of ${displayPath(first.written.file, places)}`;
  if (first.tools.some(isWhole))
    return switchedOff(`${where}, which denies all its tools`, 'Remove or narrow that rule.');
  const names = first.tools.filter((tool) => tool.startsWith(prefix)).map((tool) => tool.slice(prefix.length));
  return toolsLeftOut(`The rule on ${where}`, names);
}

function judgeServer(server: ServerConfig): Finding[] {
  const { config, file, references, lineOf } = server;
  const ignored = config.disabled === true ? 'disabled' : config.enabled === false && 'enabled';
  const unexpanded = references.filter(
    (reference) => reference.prefix ?? (isSettingsFile(file) && !isEnvironmental(reference)),
  );
  return compact(
    wrongTopKey(server, ['mcpServers']),
    !['command', 'url', 'httpUrl'].some((key) => typeof config[key] === 'string' && config[key] !== '') &&
      finding('invalid-server', {
        message: 'It has no "command", "url" or "httpUrl".',
        fix: 'Give it one of the three.',
      }),
    config.args !== undefined &&
      !Array.isArray(config.args) &&
      finding('invalid-server', { data: { key: 'args', type: 'a list of texts' }, line: lineOf('args') }),
    !envSchema.safeParse(config.env).success &&
      finding('invalid-server', {
        data: { key: 'env', type: 'a mapping of names to texts in quotes' },
        line: lineOf('env'),
      }),
    toolFilter(server, { allow: 'includeTools', deny: 'excludeTools' }),
    ignored &&
      finding('invalid-server', {
        effect: 'degrades',
        message: `"${ignored}" is ignored, so the server runs.`,
        fix: 'Run “gemini mcp disable” on it.',
        line: lineOf(ignored),
      }),
    ...unexpanded.map((reference) => blockingInPath(notInShellSyntax(server, reference), reference)),
  );
}
