// Gemini CLI's scenes. `@@` is a file's marker.
import { createHash } from 'node:crypto';
import type { LoadingCase } from '../conformance/driver';
import type { Samples } from '../conformance/scene';
import { onStart, servers } from '../samples/json';
import { at, each, plain, skillsIn } from '../samples/markdown';
import { ownSettings } from './cli';

const BODY = 'Body of @@.\n';
const SETTINGS = '~/.gemini/settings.json';

const json = (value: object) => JSON.stringify(value, null, 2);
const withServers = (byName: Record<string, object>, more = {}) => ({
  ...JSON.parse(servers('mcpServers', byName)),
  ...more,
});
const [hook] = JSON.parse(onStart).hooks.SessionStart;
const hooks = (event: string, item: object = { hooks: [hook] }) => ({ hooks: { [event]: [item] } });
const subagent = (field: string) => plain.replace('\n---', `\n${field}\n---`);
const ACCEPTED = plain.replaceAll('@@', 'mkzzzxq');

const SKILLS: Samples = {
  ...skillsIn('.gemini/skills'),
  ...each(
    plain,
    `.agents/skills/@@/SKILL.md ~/.agents/skills/@@/SKILL.md ~/.gemini/skills/@@/SKILL.md .agents/skills/SKILL.md
    .gemini/skills/team/@@/SKILL.md .gemini/skills/.@@/SKILL.md .gemini/skills/@@/skill.md .gemini/skills/@@.md
    .gemini/skill/@@/SKILL.md .claude/skills/@@/SKILL.md`,
  ),
  ...each(
    plain.replace('n-@@', 'twin'),
    '.gemini/skills/twin/SKILL.md .agents/skills/twin/SKILL.md ~/.gemini/skills/twin/SKILL.md',
  ),
  '.gemini/skills/off/SKILL.md': plain.replace('n-@@', 'Unwanted'),
};

const SUBAGENTS: Samples = {
  ...Object.fromEntries(
    Object.entries(skillsIn('~/.gemini/agents')).map(([file, text]) => [file.replace('/SKILL', ''), text]),
  ),
  ...at((name) => `~/.gemini/agents/${name}.md`, {
    tools: subagent('tools: [read_file, run_shell_command, mcp_notes_find, "mcp_*"]\nmodel: inherit\nmax_turns: 5'),
    'foreign-tools': subagent('tools: [Read, Bash]'),
    'tools-text': subagent('tools: read_file, glob'),
    'stdio-server': subagent('mcp_servers:\n  notes:\n    type: stdio\n    command: node'),
    'quoted-number': subagent('temperature: "0.2"'),
    'built-in': plain.replace('n-@@', 'generalist'),
    off: plain.replace('n-@@', 'unwanted'),
    _draft: plain,
    README: plain,
    'team/nested': plain,
  }),
  '.gemini/agents/new.md': plain,
  '.gemini/agents/accepted.md': ACCEPTED,
};

const inExtension = (name: string, samples: Samples) => at((file) => `~/.gemini/extensions/${name}/${file}`, samples);
const extension = (name: string, more: Samples = {}, manifest = {}) =>
  inExtension(name, {
    'gemini-extension.json': json(withServers({ [name]: {} }, { name, version: '1.0.0', ...manifest })),
    ...more,
  });
const PARTS = {
  'GEMINI.md': BODY,
  ...each(plain, 'skills/@@/SKILL.md agents/@@.md'),
  'hooks/hooks.json': json(hooks('SessionStart')),
};

export const LOADING_CASES: LoadingCase[] = [
  {
    title: 'skills, subagents, instructions, hooks, servers and extensions',
    minSamples: 200,
    minFixed: 30,
    samples: {
      ...SKILLS,
      ...SUBAGENTS,
      ...each(
        BODY,
        'AGENTS.md CLAUDE.md .gemini/GEMINI.md web/GEMINI.md ~/.gemini/GEMINI.md docs/style.md docs/fenced.md',
      ),
      'GEMINI.md': `${BODY}See @docs/style.md and @1.md and @./d1.md\n~~~\n@docs/fenced.md\n~~~\n\` @d6.md \``,
      ...Object.fromEntries([1, 2, 3, 4, 5].map((depth) => [`d${depth}.md`, `${BODY}@d${depth + 1}.md\n`])),
      '.mcp.json': servers('mcpServers', { portable: {} }),
      '.gemini/settings.json': `// A comment\n${json(withServers({ project: {}, both: {} }, { ...hooks('BeforeAgent'), mcp: { excluded: ['excluded'] } }))}`,
      [SETTINGS]: ownSettings(
        withServers(
          {
            own: {},
            both: {},
            excluded: {},
            off: {},
            disabled: { disabled: true },
            numeric: { env: { PORT: 80 } },
            homeless: { cwd: 'gone' },
            toolless: { includeTools: [] },
            emptied: { includeTools: ['echo'], excludeTools: ['echo'] },
            narrowed: { excludeTools: ['other'] },
            unexpanded: { cwd: '${workspaceFolder}' },
            denied: {},
            forbidden: {},
            outranked: { trust: true },
            absent: { command: 'no-such-program' },
            commandless: { command: undefined },
          },
          {
            tools: { exclude: ['mcp_denied_*'] },
            skills: { disabled: ['unwanted'] },
            agents: { overrides: { unwanted: { enabled: false } } },
          },
        ),
      ),
      ...extension('usual', PARTS),
      ...extension('named', { 'NOTES.md': BODY }, { contextFileName: 'NOTES.md' }),
      ...extension('unwanted', PARTS),
      ...extension('versionless', PARTS, { version: undefined }),
      ...extension('ungrouped', { 'hooks/hooks.json': json(hooks('SessionStart', hook)) }),
      ...extension('foreign', { 'hooks/hooks.json': json(hooks('UserPromptSubmit')) }),
    },
    support: {
      '~/.gemini/policies/servers.toml': ['forbidden', 'outranked']
        .map((name) => `[[rule]]\nmcpName = "${name}"\ntoolName = "*"\ndecision = "deny"\npriority = 100\n`)
        .join(''),
      '1.md': 'Not imported.',
      'd6.md': 'Too deep.',
      '~/.gemini/mcp-server-enablement.json': json({ off: { enabled: false } }),
      '~/.gemini/extensions/extension-enablement.json': json({ unwanted: { overrides: ['!{workspace}/*'] } }),
      '~/.gemini/acknowledgments/agents.json': json({
        '{workspace}': { 'n-mkzzzxq': createHash('sha256').update(ACCEPTED).digest('hex') },
      }),
    },
    seen: [/^(?![^]*(Not imported|Too deep)\.)/],
  },
  {
    title: 'commands, and what the settings change',
    samples: {
      ...each(BODY, 'AGENTS.md GEMINI.md ~/.gemini/AGENTS.md'),
      '.gemini/commands/git/commit.toml': 'description = "Commits"\nprompt = "Body of @@."',
      '~/.gemini/commands/promptless.toml': 'description = "About @@"',
      '.gemini/commands/bom.toml': '\ufeffprompt = "Body of @@."',
      '.gemini/settings.json': json(
        withServers(
          { listed: {}, unlisted: {} },
          {
            context: { fileName: 'AGENTS.md' },
            mcp: { allowed: ['listed', 'nested'], servers: withServers({ nested: {} }).mcpServers },
          },
        ),
      ),
    },
  },
  {
    title: 'the folders above the chat’s, included folders, its memory, and a list of core tools',
    samples: {
      ...each(BODY, 'GEMINI.md web/GEMINI.md ../lib/GEMINI.md ../shared.md ~/.gemini/tmp/project/memory/MEMORY.md'),
      '../GEMINI.md': `${BODY}@shared.md\n`,
      '.gemini/settings.json': json(
        withServers(
          { unnamed: {}, named: {} },
          { context: { includeDirectories: ['../lib', 'web'] }, tools: { core: ['read_file', 'mcp_named_echo'] } },
        ),
      ),
    },
    support: {
      '../.git/HEAD': '',
      '~/.gemini/projects.json': json({ projects: { '{workspace}': 'project' } }),
      '~/.gemini/tmp/project/.project_root': '{workspace}',
    },
  },
  {
    title: 'not starting, for an included folder that is missing',
    samples: { 'GEMINI.md': BODY },
    support: { '.gemini/settings.json': json({ context: { includeDirectories: ['gone'] } }) },
  },
  {
    title: 'a folder that is not trusted',
    samples: { 'GEMINI.md': BODY, '.agents/skills/@@/SKILL.md': plain },
    support: {
      '~/.gemini/trustedFolders.json': json({ '{workspace}/..': 'TRUST_FOLDER', '{workspace}/././.': 'DO_NOT_TRUST' }),
    },
  },
  {
    title: 'not starting, for a trailing comma',
    samples: { 'GEMINI.md': BODY, '.gemini/settings.json': servers('mcpServers', { sound: {} }).replace(/\}$/, ',}') },
  },
];
