import type { FindingRow } from '../row';
import { json, server, URL } from './samples';

/** Findings on MCP servers. */
export const SERVERS_ROWS = {
  'invalid-server': {
    title: 'a field is missing or mistyped',
    explanation: 'A server needs a `command` or a `url`. Put every value in `args`, `env` and `headers` in quotes.',
    severity: 'error',
    effect: 'blocks',
    message: '"{key}" is not {type}.',
    fix: 'Correct "{key}".',
    sample: server({ url: URL, headers: { Retries: 3 } }),
  },
  'wrong-variable-syntax': {
    title: 'a variable is not expanded',
    explanation:
      'The editor’s `mcp.json` expands `${env:NAME}` and `${workspaceFolder}`. In `.mcp.json`, an agent expands `${NAME}` and `${NAME:-default}`, or nothing at all.',
    severity: 'warning',
    effect: 'degrades',
    message: '{variable} is not expanded in this file, so the server gets that very text.',
    fix: 'Write the value out, or use an environment variable.',
    sample: server({ url: `${URL}/\${env:PATH}` }),
  },
  'needs-input': {
    title: 'a server that asks for a value',
    explanation:
      '`${input:…}` and `${command:…}` work only in the editor’s own agent, and an input must be declared under `inputs`.',
    severity: 'error',
    effect: 'blocks',
    message: 'It uses {variable}, and the editor passes on no server that has to ask for a value.',
    fix: 'Use ${env:NAME} in its place, and set that variable.',
    sample: json('.vscode/mcp.json', { servers: { a: { url: `${URL}/\${input:key}` } }, inputs: [{ id: 'key' }] }),
  },
  'unset-variable': {
    title: 'an environment variable is not set',
    explanation: 'The server starts without the value.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The variable {name} is not set.',
    fix: 'Set {name} where the editor or terminal is started from, and start it again.',
    sample: server({ url: `${URL}/\${UNSET_ROUTE}` }),
  },
  'missing-command': {
    title: 'the server’s program is not found',
    explanation:
      '`command` holds only the program; its arguments belong in `args`. Where the variable `CI` is set, a program that is merely not installed gives a warning.',
    severity: 'error',
    effect: 'blocks',
    message: 'The program {name} is not found.',
    fix: 'Install {name} and put it on the PATH, or give its full path.',
    sample: server({ command: 'no-such-program' }),
  },
  'closed-input': {
    title: 'a server’s container gets no standard input',
    explanation:
      'An agent talks to a local server over standard input, which `docker run` closes unless it is given `-i`.',
    severity: 'warning',
    effect: 'degrades',
    message: 'Its container is run without -i, so the server gets no request and gives no tools.',
    fix: 'Put "-i" after "run" in "args".',
    sample: server({ command: 'docker', args: ['run', '--rm', 'image'] }),
  },
  'missing-env-file': {
    title: 'the envFile does not exist',
    explanation: 'The editor does not start a server whose `envFile` is missing.',
    severity: 'error',
    effect: 'degrades',
    message: 'The env file {name} does not exist.',
    fix: 'Create it, or remove "envFile".',
    sample: json('.vscode/mcp.json', { servers: { a: { command: 'node', envFile: '.env' } } }),
  },
  'secret-in-file': {
    title: 'a token or password is written into the file',
    explanation:
      'A value in `env`, `args`, `headers` or a URL looks like a secret. The finding says where, and never shows it.',
    severity: 'warning',
    effect: 'degrades',
    message: 'A secret seems to be written straight into {place}.',
    fix: 'Keep it in an environment variable and refer to that. If the file was shared, replace the secret.',
    sample: server({ url: URL, headers: { Authorization: 'Bearer made-up' } }),
  },
} satisfies Record<string, FindingRow>;
