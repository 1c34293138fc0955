import * as z from 'zod';
import { compact } from '../../../compact';
import { finding, type Finding } from '../../../loading/findings/finding';
import { jsoncFault, strictJsonFault } from '../../../loading/json/json-file';
import type { ServerFormat } from '../../../loading/rules';
import { inputToVariable } from '../../../loading/servers/input-to-variable';
import {
  incomplete,
  mistypedFields,
  wrongTopKey,
  type ServerConfig,
  type TopKey,
} from '../../../loading/servers/server-file';
import { editorSyntaxFindings, shellSyntaxFindings, referenceText } from '../../../loading/servers/variables';

const texts = z.array(z.string()).describe('a list of texts');
const textsByName = z.record(z.string(), z.string()).describe('a mapping of names to texts in quotes');
const FIELDS = {
  type: z.enum(['stdio', 'local', 'http', 'sse', 'streamable-http']).describe('stdio, local, http or sse'),
  args: texts,
  tools: texts.min(1).describe('a list of tool names, or ["*"]'),
  env: textsByName,
  headers: textsByName,
};

/** `.mcp.json`, `.github/mcp.json` and a plugin's file. */
export const PORTABLE_FORMAT: ServerFormat = {
  judgeFile: (file) => compact(strictJsonFault(file)),
  judgeServer: (server) => judgeOwn(server, ['mcpServers', 'none']),
};

/** `~/.copilot/mcp-config.json`. */
export const USER_FORMAT: ServerFormat = {
  judgeFile: (file) => compact(jsoncFault(file)),
  judgeServer: (server) => judgeOwn(server, ['mcpServers']),
};

/** The editor's own files, whose servers it passes on to Copilot unless it would have to ask the person something. */
export const FORWARDED_FORMAT: ServerFormat = {
  ignoredNeeds: ['envFile'],
  judgeFile: (file) => compact(jsoncFault(file)),
  judgeServer: (server) =>
    compact(
      wrongTopKey(server, ['servers']),
      incomplete(server),
      asksPerson(server),
      lostEnvFile(server),
      ...editorSyntaxFindings(server),
    ),
};

/** The profile's `mcp.json`, whose variables the editor does not fill in on the way. */
export const PROFILE_FORMAT: ServerFormat = {
  ...FORWARDED_FORMAT,
  judgeServer: (server) => compact(...FORWARDED_FORMAT.judgeServer(server), lostVariable(server)),
};

function judgeOwn(server: ServerConfig, topKeys: readonly TopKey[]): Finding[] {
  const { config, lineOf } = server;
  const details = { line: lineOf('disabled'), deliberate: true };
  const isOff = config.disabled === true;
  return compact(
    wrongTopKey(server, topKeys),
    incomplete(server),
    isOff &&
      finding('switched-off', {
        message: 'It is switched off by its "disabled".',
        fix: 'Remove "disabled".',
        ...details,
      }),
    ...mistypedFields(server, FIELDS),
    ...shellSyntaxFindings(server),
  );
}

function asksPerson(server: ServerConfig): Finding | undefined {
  const asked = server.references.find(({ prefix }) => prefix === 'input' || prefix === 'command');
  if (!asked) return undefined;
  return finding('needs-input', {
    data: { variable: referenceText(asked) },
    line: server.lineOf(...asked.path),
    ...(asked.prefix === 'input' && inputToVariable(server, asked)),
  });
}

function lostEnvFile({ config, lineOf }: ServerConfig): Finding | undefined {
  if (config.envFile === undefined) return undefined;
  return finding('ignored-field', {
    data: { field: 'envFile', loss: 'the server starts without the variables in that file' },
    fix: 'Set them where the editor is started from, and name each in "env", as ${env:NAME}.',
    line: lineOf('envFile'),
  });
}

/** VS Code 1.139 passes such a server on with the variable as text, and later versions leave it out. */
function lostVariable({ references, lineOf }: ServerConfig): Finding | undefined {
  const lost = references.find(({ prefix }) => prefix !== 'input' && prefix !== 'command');
  if (!lost) return undefined;
  return finding('wrong-variable-syntax', {
    message: `The editor does not fill in ${referenceText(lost)} from the profile, so the server gets that very text or is left out.`,
    fix: 'Move the server to ~/.copilot/mcp-config.json, where ${NAME} is expanded.',
    effect: 'obscures',
    line: lineOf(...lost.path),
  });
}
