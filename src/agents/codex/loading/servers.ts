import { compact } from '../../../compact';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { replaceInLine, strictJsonFault, tomlFault } from '../../../loading/json/json-file';
import type { ServerFormat } from '../../../loading/rules';
import { incomplete, serversInSettings, wrongTopKey, type ServerConfig } from '../../../loading/servers/server-file';
import { blockingInPath, notExpanded, PLUGIN_VARIABLE } from '../../../loading/servers/variables';
import { toolFilter } from '../../../loading/servers/tool-filter';
import type { CodexConfig } from '../config';
import { profileName } from '../home';
import type { Requirements } from '../requirements';

const PASS_VARIABLES =
  'Write the value out. To pass a variable on, name it in env_vars, or for a url in bearer_token_env_var or env_http_headers.';

/** The `[mcp_servers.NAME]` tables of one `config.toml`, which Codex merges with those of its other layers. */
export function configFormat({ values, requirements }: CodexConfig): ServerFormat {
  return {
    holdsMore: true,
    serversIn: serversInSettings,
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
      const whole = { ...server, config: merged };
      return compact(...judgeServer(whole), unapproved(whole, requirements));
    },
  };
}

/** The servers of a `NAME.config.toml`. Only a chat's record can show whether it was started with that profile. */
export function profileFormat(config: CodexConfig): ServerFormat {
  const format = configFormat(config);
  return {
    ...format,
    judgeServer(server) {
      const flag = `--profile ${profileName(server.file.file)}`;
      const fix = `Start Codex with ${flag}, or move it to config.toml.`;
      if (Object.hasOwn(config.values.mcp_servers, server.name)) {
        const message = `It only adjusts the server of this name, in a chat that is started with ${flag}.`;
        return [finding('duplicate-name', { message, fix, deliberate: true })];
      }
      const message = `Only a chat that is started with ${flag} has it.`;
      return [finding('switched-off', { effect: 'obscures', message, fix }), ...format.judgeServer(server)];
    },
  };
}

/** Where the requirements list servers, one runs only if both its name and its command or URL are listed. */
function unapproved({ name, config }: ServerConfig, { mcp_servers: approved }: Requirements): Finding | undefined {
  if (!approved) return undefined;
  const identity = Object.entries(approved[name]?.identity ?? {});
  if (identity.length > 0 && identity.every(([key, value]) => config[key] === value)) return undefined;
  const off = switchedOff('mcp_servers in the machine’s requirements.toml', 'Have an administrator list it there.');
  const message = 'The machine’s requirements.toml allows it only if it fits a pattern, which is not checked here.';
  return identity.some(([, value]) => typeof value !== 'string') ? { ...off, effect: 'obscures', message } : off;
}

/** A plugin's `.mcp.json`. */
export const PLUGIN_FORMAT: ServerFormat = {
  ignoredNeeds: ['env', 'envFile', 'input'],
  judgeFile: (file) => compact(strictJsonFault(file)),
  judgeServer: (server) => compact(wrongTopKey(server, ['mcpServers', 'none']), ...judgeServer(server)),
};

function judgeServer(server: ServerConfig): Finding[] {
  const { name, config, references, lineOf } = server;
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
    config.enabled === false && { ...switchedOff('enabled = false', 'Remove that line.'), line: lineOf('enabled') },
    toolFilter(server, { allow: 'enabled_tools', deny: 'disabled_tools' }),
    config.disabled === true &&
      finding('invalid-server', {
        effect: 'degrades',
        message: 'The key disabled is ignored, so the server runs.',
        fix: 'Write enabled = false.',
        line: lineOf('disabled'),
      }),
    ...literal.map((reference) => blockingInPath(notExpanded(server, reference, undefined, PASS_VARIABLES), reference)),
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
