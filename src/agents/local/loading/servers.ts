import { compact } from '../../../compact';
import { finding, type Finding } from '../../../loading/findings/finding';
import { jsoncFault, replaceInLine, strictJsonFault } from '../../../loading/json/json-file';
import type { ServerFormat } from '../../../loading/rules';
import { incomplete, wrongTopKey, type ServerConfig } from '../../../loading/servers/server-file';
import { editorSyntaxFindings, notExpanded } from '../../../loading/servers/variables';

/** `.vscode/mcp.json` and the profile's `mcp.json`. */
export const EDITOR_FORMAT: ServerFormat = {
  needsEnvFile: true,
  judgeFile: (file) => compact(jsoncFault(file)),
  judgeServer: (server) =>
    compact(wrongTopKey(server, ['servers']), incomplete(server), ...editorSyntaxFindings(server)),
};

/** `.mcp.json`, in which Local expands nothing. */
export const PORTABLE_FORMAT: ServerFormat = {
  judgeFile: (file) => compact(jsoncFault(file)),
  judgeServer: (server) =>
    compact(wrongTopKey(server, ['mcpServers', 'none']), incomplete(server), unknownType(server), ...literal(server)),
};

/** The files of other programs, which Local reads where `chat.mcp.discovery.enabled` says so. */
export const DISCOVERED_FORMAT: ServerFormat = {
  judgeFile: (file) => compact(strictJsonFault(file)),
  judgeServer: (server) => compact(wrongTopKey(server, ['mcpServers']), incomplete(server)),
};

export const PLUGIN_FORMAT: ServerFormat = {
  judgeFile: () => [],
  judgeServer: (server) =>
    compact(wrongTopKey(server, ['mcpServers', 'none']), incomplete(server), unknownType(server)),
};

function literal(server: ServerConfig): Finding[] {
  const fix = 'For Local, define the server in .vscode/mcp.json, where variables are expanded.';
  return server.references.map((reference) => notExpanded(server, reference, undefined, fix));
}

function unknownType({ config: { type }, file, lineOf }: ServerConfig): Finding | undefined {
  if (typeof type !== 'string' || ['stdio', 'http', 'sse', 'streamable-http'].includes(type)) return undefined;
  const line = lineOf('type');
  const quickFix = type === 'local' ? replaceInLine(file.text, line, '"type": "local"', '"type": "stdio"') : undefined;
  return finding('invalid-server', {
    message: '"type" is not stdio, http or sse.',
    fix: 'Correct "type".',
    line,
    quickFix,
  });
}
