// Hooks, MCP servers and plugins. `@@` is the file's marker, and `{log}` and `{home}` are paths of the run.
import path from 'node:path';
import { projectRoot } from '../../support/installation';
import { at, each, forAllFiles, plain } from './markdown';
import type { Samples } from '../conformance/scene';

const json = (value: object) => JSON.stringify(value, null, 2);
export const LOGS_MARKER = `node -e "fs.appendFileSync(process.argv[1], '@@ ')" "{log}"`;
const command = LOGS_MARKER;
const hook = { type: 'command', command };
export const hooks = (event: string, entry: object = hook, more = {}) => json({ ...more, hooks: { [event]: [entry] } });

export const onStart = hooks('SessionStart');
const inClaudeFormat = hooks('SessionStart', { matcher: '', hooks: [hook] });

export const HOOKS: Samples = {
  ...at((name) => `.github/hooks/${name}.json`, {
    plain: onStart,
    'copilot-format': hooks('sessionStart', { type: 'command', bash: command, powershell: command }, { version: 1 }),
    'claude-format': inClaudeFormat,
    'on-prompt': hooks('UserPromptSubmit'),
    'no-type': hooks('SessionStart', { command }),
    'wrong-type': hooks('SessionStart', { type: 'shell', command }),
    'near-event': hooks('userPromptSubmit'),
    'unknown-event': hooks('OnLaunch'),
    'one-unknown-event': json({ hooks: { SessionStart: [hook], OnLaunch: [hook] } }),
    'no-list': json({ hooks: { SessionStart: hook } }),
    'one-not-a-list': json({ hooks: { SessionStart: [hook], PreToolUse: hook } }),
    'own-event-not-a-list': json({ hooks: { SessionStart: [hook], preToolUse: hook } }),
    'no-top-key': json({ SessionStart: [hook] }),
    'version-2': hooks('SessionStart', hook, { version: 2 }),
    'quoted-timeout': hooks('SessionStart', { ...hook, timeoutSec: '30' }),
    disabled: hooks('SessionStart', hook, { disableAllHooks: true }),
    comment: `// A comment\n${onStart}`,
    'trailing-comma': onStart.replace(/\}$/, ',}'),
    unclosed: onStart.slice(0, -1),
    bom: `\ufeff${onStart}`,
    'team/nested': onStart,
  }),
  ...each(onStart, '.github/hooks.json .github/hook/a.json .github/copilot/settings.json ~/.copilot/hooks/a.json'),
  ...each(inClaudeFormat, '.claude/settings.json .claude/settings.local.json ~/.claude/settings.json'),
};

export const script = path.join(projectRoot, 'test/fixtures/marked-server.mjs');

/** A server's marker is the file's and its name. */
export function servers(topKey: string | undefined, byName: Record<string, object>) {
  const entries = Object.entries(byName).map(([name, { args = [], ...more }]: [string, any]) => [
    name,
    { command: 'node', args: [script, `@@${name}`, ...args], ...more },
  ]);
  return json(topKey ? { [topKey]: Object.fromEntries(entries) } : Object.fromEntries(entries));
}

const VARIABLES = { args: ['${env:SAMPLE}', '${SAMPLE}', '${workspaceFolder}'] };
const missing = { command: 'no-such-program' };

export const SERVERS: Samples = {
  '.vscode/mcp.json': servers('servers', {
    editor: {},
    shared: {},
    absent: missing,
    envfile: { envFile: 'no.env' },
    expands: VARIABLES,
  }),
  '.mcp.json': servers('mcpServers', {
    portable: {},
    shared: {},
    twice: {},
    lacking: missing,
    unset: { env: { TOKEN: '${NOT_SET}' } },
    variables: VARIABLES,
    local: { type: 'local' },
    numeric: { env: { PORT: 80 } },
    disabled: { disabled: true },
    toolless: { tools: [] },
    commandless: { command: undefined },
  }),
  '.github/mcp.json': servers('mcpServers', { shadowed: {} }),
  '.cursor/mcp.json': servers('mcpServers', { cursor: {} }),
  'mcp.json': servers('servers', { stray: {} }),
  'profile:mcp.json': servers('servers', { profile: {}, editor: {} }),
  '~/.copilot/mcp-config.json': `// A comment\n${servers('mcpServers', { personal: {}, twice: {} })}`,
};

export const SERVERS_UNDER_WRONG_KEYS: Samples = {
  '.vscode/mcp.json': servers('mcpServers', { editor: {} }),
  '.mcp.json': servers('servers', { portable: {} }),
  '~/.copilot/mcp-config.json': servers(undefined, { personal: {} }),
  'profile:mcp.json': servers('servers', { profile: {} }).slice(0, -1),
};

const PLUGIN_SCHEMA = 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json';
const inPlugin = (name: string, samples: Samples) =>
  at((file) => `~/.copilot/installed-plugins/market/${name}/${file}`, samples);
const parts = each(plain, 'skills/@@/SKILL.md agents/@@.agent.md');
const installed = (name: string) => ({
  name,
  marketplace: 'market',
  installed_at: '2026-01-01T00:00:00Z',
  enabled: true,
  cache_path: `{home}/.copilot/installed-plugins/market/${name}`,
});

export const PLUGINS: Samples = {
  ...inPlugin('usual', {
    ...parts,
    'skills/team/@@/SKILL.md': plain,
    'rules/@@.instructions.md': forAllFiles,
    'hooks.json': onStart,
    '.mcp.json': servers('mcpServers', { plugged: {} }),
  }),
  ...inPlugin('claude', { ...parts, 'hooks/hooks.json': inClaudeFormat }),
  ...inPlugin('portable', each(plain, 'skills/@@/SKILL.md com.github.copilot/agents/@@.agent.md')),
  ...inPlugin('custom', { ...parts, 'mine/@@/SKILL.md': plain }),
  ...inPlugin('twofold', each(plain, 'skills/@@/SKILL.md')),
  ...inPlugin('disabled', parts),
  ...inPlugin('unrecorded', parts),
};

/** What the plugins need beside their parts, none of which reaches a model. */
export const PLUGIN_RECORDS: Samples = {
  ...inPlugin('usual', { 'plugin.json': json({ name: 'usual' }) }),
  ...inPlugin('claude', { '.claude-plugin/plugin.json': json({ name: 'claude' }) }),
  ...inPlugin('portable', { 'plugin.json': json({ $schema: PLUGIN_SCHEMA, name: 'portable' }) }),
  ...inPlugin('custom', { 'plugin.json': json({ name: 'custom', skills: ['./mine'] }) }),
  ...inPlugin('twofold', {
    'plugin.json': json({ $schema: PLUGIN_SCHEMA, name: 'twofold' }),
    '.claude-plugin/plugin.json': json({ name: 'twofold', skills: ['./mine'] }),
  }),
  '~/.copilot/config.json': json({
    installedPlugins: ['usual', 'claude', 'portable', 'custom', 'twofold', 'disabled'].map(installed),
  }),
  '~/.copilot/settings.json': json({
    enabledPlugins: {
      'usual@market': true,
      'claude@market': true,
      'portable@market': true,
      'custom@market': true,
      'twofold@market': true,
    },
  }),
};
