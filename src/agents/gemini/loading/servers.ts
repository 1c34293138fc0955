import path from 'node:path';
import { z } from 'zod';
import { compact } from '../../../compact';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { isSettingsFile } from '../../../loading/json/hook-file';
import type { LoadingContext, ServerFormat } from '../../../loading/rules';
import { wrongTopKey, type ServerConfig } from '../../../loading/servers/server-file';
import { isEnvironmental, notInShellSyntax } from '../../../loading/servers/variables';
import { geminiHome } from '../home';
import { joinedSetting, type GeminiSettings } from '../settings';

const envSchema = z.record(z.string(), z.string()).optional();
const enablementSchema = z.record(z.string(), z.object({ enabled: z.boolean() })).catch({});

/** The `mcpServers` of `settings.json` and of an extension's manifest. */
export async function serverFormat(
  settings: GeminiSettings,
  { installation, disk }: LoadingContext,
): Promise<ServerFormat> {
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
    needsCwd: true,
    // It reads variables from `.env` files and from an extension's settings as well.
    ignoredNeeds: ['env', 'envFile', 'input'],
    judgeFile: () => [],
    judgeServer: (server) => [...judgeServer(server), ...switches(server.name)],
  };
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
    Array.isArray(config.includeTools) &&
      config.includeTools.length === 0 && {
        ...switchedOff('its empty "includeTools"', 'Name its tools there, or remove the key.'),
        line: lineOf('includeTools'),
      },
    ignored &&
      finding('invalid-server', {
        effect: 'degrades',
        message: `"${ignored}" is ignored, so the server runs.`,
        fix: 'Run “gemini mcp disable” on it.',
        line: lineOf(ignored),
      }),
    ...unexpanded.map((reference) => notInShellSyntax(server, reference)),
  );
}
