import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot } from '../../support/installation';
import type { LoadingCase } from '../conformance/driver';
import type { Samples } from '../conformance/scene';
import { servers } from '../samples/json';
import { each, FRONT_MATTER, plain } from '../samples/markdown';

const json = (value: object) => JSON.stringify(value, null, 2);
const body = 'Body of @@.\n';
const withHeader = (header: string) => `---\n${header}\n---\n${body}`;
const named = (name: string) => withHeader(`name: ${name}\ndescription: About @@`);

const hook = { type: 'command', command: `node -e "fs.appendFileSync(process.argv[1], '@@ ')" "{log}"` };
const settings = (more = {}, events = {}) => json({ ...more, hooks: { SessionStart: [{ hooks: [hook] }], ...events } });
const threeSettings = (user: string, project: string, local: string): Samples => ({
  '~/.claude/settings.json': user,
  '.claude/settings.json': project,
  '.claude/settings.local.json': local,
});

/** The shared table of front matter, in Claude Code's folders. A rule's path is in the prompt even where its text is not. */
const HEADERS: Samples = Object.fromEntries(
  Object.entries(FRONT_MATTER)
    .filter(([file]) => !file.includes('instructions/empty'))
    .map(([file, sample]) => [
      file
        .replace(/^.github\/instructions(.*)-@@/, '.claude/rules$1')
        .replace('.github', '.claude')
        .replace(/\.(agent|instructions)\.md$/, '.md'),
      sample,
    ]),
);

/** Marks what has `paths`, and so must be in no request before a file is read. */
export const HELD_BACK = 'mk998xq';

const PLACES: Samples = {
  ...each(
    plain,
    `.claude/skills/.@@/SKILL.md .claude/skills/team/@@/SKILL.md .claude/skills/@@/skill.md .claude/skills/@@.md
    .claude/skills/synced/SKILL.md .claude/skill/@@/SKILL.md .agents/skills/@@/SKILL.md .github/skills/@@/SKILL.md
    ~/.claude/skills/@@/SKILL.md .claude/commands/@@.md .claude/commands/a/b/@@.md .claude/commands/@@/SKILL.md
    ~/.claude/commands/@@.md .claude/agents/team/@@.md .claude/agents/.@@.md .claude/agents/@@.agent.md
    .claude/command/@@.md .claude/commands/@@.txt .claude/subagents/@@.md ~/.claude/skills/team/@@/SKILL.md
    .claude/agent/@@.md ~/.claude/agents/@@.md .github/agents/@@.agent.md
    .claude/skills/twin/SKILL.md ~/.claude/skills/twin/SKILL.md .claude/commands/twin.md
    .claude/commands/pair.md ~/.claude/commands/pair.md`,
  ),
  ...each(named('same'), '.claude/agents/same-a.md .claude/agents/same-b.md ~/.claude/agents/same.md'),
  ...each(
    body,
    `.claude/CLAUDE.md CLAUDE.local.md .claude/CLAUDE.local.md AGENTS.md GEMINI.md web/CLAUDE.md ~/.claude/CLAUDE.md
    ~/.claude/AGENTS.md ~/.claude/rules/@@.md .claude/rules/a/b/@@.md .claude/rules/.@@.md .claude/rules/@@.mdc
    .claude/rules/excluded.md .github/copilot-instructions.md .claude/commands/bare-@@.md`,
  ),
  '.claude/rules/comment.md': '<!-- @@ -->\n',
  '.claude/rules/paths.md': withHeader('paths:\n  - "src/**"') + HELD_BACK,
  '.claude/rules/unquoted.md': withHeader('paths:\n  - **/*.py'),
  '.claude/skills/paths/SKILL.md': withHeader(`description: About @@ ${HELD_BACK}\npaths: src/**`),
  '.claude/skills/overridden/SKILL.md': plain,
  '.claude/agents/denied.md': named('denied'),
  '.claude/agents/long.md': named('a'.repeat(257)),
  '.claude/agents/colon.md': named('a:b'),
  '.claude/agents/hooks.md': withHeader('name: hooks\ndescription: About @@\nhooks: 3'),
  '.claude/settings.json': settings({
    claudeMdExcludes: ['**/excluded.md'],
    skillOverrides: { overridden: 'off' },
    permissions: { deny: ['Agent(denied)', 'mcp__hidden'] },
    disabledMcpjsonServers: ['rejected'],
  }),
  '.mcp.json': servers('mcpServers', {
    portable: {},
    twice: {},
    rejected: {},
    lacking: { command: 'no-such-program' },
    local: { type: 'local' },
    numeric: { env: { PORT: 80 } },
    disabled: { disabled: true },
    unset: { env: { TOKEN: '${NOT_SET}' } },
    workspace: {},
    hidden: {},
  }),
  '.claude/hooks/hooks.json': settings(),
  '~/.claude/settings.local.json': settings(),
  '.vscode/mcp.json': servers('servers', { editor: {} }),
  '~/.claude.json': json({
    history: 'x'.repeat(2 ** 20),
    ...JSON.parse(servers('mcpServers', { personal: {}, twice: {}, off: {} })),
    projects: {
      '{workspace}': { ...JSON.parse(servers('mcpServers', { here: {} })), disabledMcpServers: ['off'] },
      '/elsewhere': JSON.parse(servers('mcpServers', { there: {} })),
    },
  }),
};

const IMPORTED = each(body, 'dot.md bold.md anchor.md data.json bare docs/e.md');
export const NEVER_IMPORTED = 'mk999xq';
const NOT_IMPORTED = each(
  `Body of ${NEVER_IMPORTED}.\n`,
  'code.md fence.md comment.md paren.md indented.md page.mdx docs/f.md ~/far.md 文档.md excluded.md',
);
const IMPORTS: Samples = {
  'CLAUDE.md': `Body of @@. See @dot.md. **@bold.md** @anchor.md#top @data.json @bare @AGENTS.md @page.mdx @~/far.md @文档.md @excluded.md
@docs/b.md \`@code.md\` (@paren.md)\n\n\`\`\`\n@fence.md\n\`\`\`\n\n<!-- @comment.md -->\n\n    @indented.md\n`,
  'AGENTS.md': body,
  ...IMPORTED,
  'docs/b.md': `${body}@c.md`,
  'docs/c.md': `${body}@d.md`,
  'docs/d.md': `${body}@e.md`,
  'docs/e.md': `${body}@f.md`,
  '~/.claude/CLAUDE.md': `${body}@~/.claude/mine.md`,
  '~/.claude/mine.md': body,
};

const inPlugin = (name: string, samples: Samples): Samples =>
  Object.fromEntries(
    Object.entries(samples).map(([file, sample]) => [`~/.claude/plugins/cache/market/${name}/1/${file}`, sample]),
  );
const PLUGIN_NAMES = ['usual', 'declared', 'off'];
const PLUGINS: Samples = {
  ...inPlugin('usual', {
    ...each(plain, 'skills/@@/SKILL.md agents/@@.md commands/@@.md'),
    'agents/bare-@@.md': body,
    'hooks/hooks.json': settings(),
  }),
  ...inPlugin('declared', each(plain, 'skills/@@/SKILL.md more/@@/SKILL.md team/a.md')),
  ...inPlugin('off', each(plain, 'skills/@@/SKILL.md')),
};
const marketplace = '{home}/.claude/plugins/marketplaces/market';
const PLUGIN_RECORDS: Samples = {
  ...inPlugin('usual', { '.claude-plugin/plugin.json': json({ name: 'usual' }) }),
  ...inPlugin('declared', {
    '.claude-plugin/plugin.json': json({ name: 'declared', skills: './more', agents: ['./team/a.md'] }),
  }),
  ...inPlugin('off', { '.claude-plugin/plugin.json': json({ name: 'off' }) }),
  '~/.claude/settings.json': json({
    claudeMdExcludes: ['**/excluded.md'],
    enabledPlugins: { 'usual@market': true, 'declared@market': true, 'off@market': false },
  }),
  '~/.claude/plugins/installed_plugins.json': json({
    version: 2,
    plugins: Object.fromEntries(
      PLUGIN_NAMES.map((name) => [
        `${name}@market`,
        [{ scope: 'user', version: '1', installPath: `{home}/.claude/plugins/cache/market/${name}/1` }],
      ]),
    ),
  }),
  '~/.claude/plugins/known_marketplaces.json': json({
    market: {
      source: { source: 'github', repo: 'a/market' },
      installLocation: marketplace,
      lastUpdated: '2026-01-01T00:00:00Z',
    },
  }),
  '~/.claude/plugins/marketplaces/market/.claude-plugin/marketplace.json': json({
    name: 'market',
    owner: { name: 'fixture' },
    plugins: PLUGIN_NAMES.map((name) => ({ name, source: `./${name}` })),
  }),
};

/** The files that the model reads, so that what has a pattern reaches it. */
export const READ_FILES = ['src/index.ts', 'src/tool.py', 'src/schema.sql'];

export const LOADING_CASES: LoadingCase[] = [
  {
    title: 'front matter, places and servers',
    samples: { ...HEADERS, ...PLACES },
    support: each('Some code.\n', READ_FILES.join(' ')),
    minSamples: 200,
    minFixed: 30,
  },
  {
    title: 'imports and plugins',
    samples: { ...IMPORTS, ...PLUGINS },
    support: { ...NOT_IMPORTED, ...PLUGIN_RECORDS },
  },
  {
    title: 'AGENTS.md alone, and settings that are passed over',
    samples: {
      ...each(body, 'AGENTS.md .claude/AGENTS.md ~/.claude/CLAUDE.md'),

      ...threeSettings(`// A comment\n${settings()}`, settings({ model: 3 }), settings({}, { PreToolUse: [hook] })),
      '.mcp.json': servers('servers', { portable: {} }),
    },
  },
  {
    title: 'what the settings switch off as a whole',
    samples: {
      ...each(body, 'CLAUDE.md AGENTS.md'),
      ...each(plain, '.claude/skills/@@/SKILL.md .claude/agents/@@.md'),
      '~/.claude/settings.json': settings({ disableAllHooks: true, allowedMcpServers: [{ serverName: 'listed' }] }),
      '.claude/settings.json': settings({
        disableAllHooks: false,
        claudeMdExcludes: ['**/CLAUDE.md'],
        permissions: { deny: ['Skill', 'Agent'] },
      }),
      '.mcp.json': servers('mcpServers', { listed: {}, other: {} }),
    },
  },
  {
    title: 'settings of the wrong type, and a script whose path is not expanded',
    samples: {
      ...threeSettings(
        settings({ alwaysThinkingEnabled: 'true' }),
        settings({ statusLine: { command: 'date' } }),
        settings({ attribution: false, effortLevel: 'extreme', unknown: 1 }),
      ),
      '.mcp.json': json({ mcpServers: { tilde: { command: 'node', args: ['~/server.mjs', '@@tilde'] } } }),
    },
    support: {
      '~/server.mjs': `import ${json(pathToFileURL(path.join(projectRoot, 'test/fixtures/marked-server.mjs')))};`,
    },
  },
  {
    title: 'hooks that are nearly right',
    samples: {
      ...threeSettings(
        `\ufeff${settings({}, { OnLaunch: [{ hooks: [hook] }], Stop: [hook] })}`,
        json({ hooks: { SessionStart: [hook] } }),
        json({ hooks: { SessionStart: [{ hooks: [{ ...hook, timeout: '5' }] }] } }),
      ),
      '.mcp.json': `// A comment\n${servers('mcpServers', { portable: {} })}`,
    },
  },
];
