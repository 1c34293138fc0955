import { stringify } from 'smol-toml';
import type { PortableServer, ProjectServerFile } from '../../../loading/servers/portable-server';

export const projectServers: ProjectServerFile = {
  path: '.codex/config.toml',
  withServer(text, name, server) {
    const table = stringify({ mcp_servers: { [name]: asTable(server) } }).trimEnd();
    return `${text.trim() ? `${text.trimEnd()}\n\n` : ''}${table}\n`;
  },
};

/** Codex expands no variable in a value, and has keys that name one instead. */
function asTable(server: PortableServer): object {
  if ('url' in server) return { url: server.url, bearer_token_env_var: server.tokenVariable };
  const { command, args, env, passed } = server;
  return {
    command,
    args,
    env_vars: passed.length > 0 ? passed : undefined,
    env: Object.keys(env).length > 0 ? env : undefined,
  };
}
