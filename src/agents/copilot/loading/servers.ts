import { z } from 'zod';
import { blocks, compact, type Finding } from '../../../loading/findings/finding';
import type { ServerFormat } from '../../../loading/rules';
import { jsoncFault, strictJsonFault } from '../../../loading/json/json-file';
import { incomplete, wrongTopKey, type ServerConfig, type TopKey } from '../../../loading/servers/server-file';
import {
  editorSyntaxFindings,
  isEnvironmental,
  notExpanded,
  PLUGIN_VARIABLE,
  referenceText,
} from '../../../loading/servers/variables';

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
  judgeFile: (file) => compact(jsoncFault(file)),
  judgeServer: (server) =>
    compact(wrongTopKey(server, ['servers']), incomplete(server), asksPerson(server), ...editorSyntaxFindings(server)),
};

function judgeOwn(server: ServerConfig, topKeys: readonly TopKey[]): Finding[] {
  const { config, references, lineOf } = server;
  const mistyped = Object.entries(FIELDS)
    .filter(([key, type]) => key in config && !type.safeParse(config[key]).success)
    .map(([key, { description = '' }]) =>
      blocks('invalid-server', `"${key}" is not ${description}.`, `Correct "${key}".`, { line: lineOf(key) }),
    );
  const unexpanded = references
    .filter((reference) => reference.prefix ?? !(isEnvironmental(reference) || PLUGIN_VARIABLE.test(reference.name)))
    .map((reference) =>
      notExpanded(server, reference, reference.prefix === 'env' ? `\${${reference.name}}` : undefined),
    );
  const details = { line: lineOf('disabled'), deliberate: true };
  const isOff = config.disabled === true;
  return compact(
    wrongTopKey(server, topKeys),
    incomplete(server),
    isOff && blocks('switched-off', 'It is switched off by its "disabled".', 'Remove "disabled".', details),
    ...mistyped,
    ...unexpanded,
  );
}

function asksPerson({ references, lineOf }: ServerConfig): Finding | undefined {
  const asked = references.find(({ prefix }) => prefix === 'input' || prefix === 'command');
  if (!asked) return undefined;
  const cause = `It uses ${referenceText(asked)}, and the editor passes on no server that has to ask for a value.`;
  const fix = 'Use ${env:NAME} in its place, and set that variable.';
  return blocks('needs-input', cause, fix, { line: lineOf(...asked.path) });
}
