import { compact } from '../../../compact';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { replaceInLine, strictJsonFault, tomlFault } from '../../../loading/json/json-file';
import type { ServerFormat } from '../../../loading/rules';
import { incomplete, wrongTopKey, type ServerConfig } from '../../../loading/servers/server-file';
import { notExpanded, PLUGIN_VARIABLE } from '../../../loading/servers/variables';
import type { CodexConfig } from '../config';

const PASS_VARIABLES =
  'Write the value out. To pass a variable on, name it in env_vars, or for a url in bearer_token_env_var or env_http_headers.';

/** The `[mcp_servers.NAME]` tables of one `config.toml`, which Codex merges with those of its other layers. */
export function configFormat({ values }: CodexConfig): ServerFormat {
  return {
    holdsMore: true,
    needsCwd: true,
    ignoredNeeds: ['env', 'envFile', 'input'],
    judgeFile: (file) => compact(tomlFault(file)),
    judgeServer(server) {
      if (server.topKey !== 'mcp_servers') return [underWrongKey(server)];
      const merged = { ...server.config, ...values.mcp_servers[server.name] };
      if (incomplete(server) && ('command' in merged || 'url' in merged)) {
        const message = 'It only adjusts the server of this name in another config.toml.';
        return [finding('duplicate-name', { message, fix: 'See that server for the outcome.', deliberate: true })];
      }
      return judgeServer({ ...server, config: merged });
    },
  };
}

/** A plugin's `.mcp.json`. */
export const PLUGIN_FORMAT: ServerFormat = {
  ignoredNeeds: ['env', 'envFile', 'input'],
  judgeFile: (file) => compact(strictJsonFault(file)),
  judgeServer: (server) => compact(wrongTopKey(server, ['mcpServers', 'none']), ...judgeServer(server)),
};

function judgeServer(server: ServerConfig): Finding[] {
  const { name, config, references, lineOf } = server;
  const off = (key: string, fix: string): Finding => ({ ...switchedOff(`its ${key}`, fix), line: lineOf(key) });
  const startsShell = typeof config.command === 'string' && /\b(ba|z)?sh$/.test(config.command);
  const literal = references.filter(
    ({ path: [key], name: variable }) => !(startsShell && key === 'args') || PLUGIN_VARIABLE.test(variable),
  );
  return compact(
    incomplete(server),
    !/^[\w:@/.-]+$/.test(name) &&
      finding('invalid-server', {
        message: 'Its name has a space or another character that is not accepted.',
        fix: 'Name it with letters, digits, - and _.',
      }),
    config.enabled === false && off('enabled', 'Remove enabled = false.'),
    Array.isArray(config.enabled_tools) &&
      config.enabled_tools.length === 0 &&
      off('enabled_tools', 'Name its tools in enabled_tools, or remove that key.'),
    config.disabled === true &&
      finding('invalid-server', {
        effect: 'degrades',
        message: 'The key disabled is ignored, so the server runs.',
        fix: 'Write enabled = false.',
        line: lineOf('disabled'),
      }),
    ...literal.map((reference) => notExpanded(server, reference, undefined, PASS_VARIABLES)),
  );
}

function underWrongKey({ topKey, file, lineOf }: ServerConfig): Finding {
  const actual = topKey === 'none' ? 'under no key' : `under "${topKey}"`;
  const isLone = !file.text.includes(`[${topKey}.`, file.text.indexOf(`[${topKey}.`) + 1);
  const quickFix = isLone ? replaceInLine(file.text, lineOf(), `[${topKey}.`, '[mcp_servers.') : undefined;
  return finding('wrong-top-key', {
    data: { right: 'mcp_servers', actual },
    fix: 'Write [mcp_servers.NAME].',
    quickFix,
  });
}
