// Codex's scenes. `@@` is a file's marker.
import path from 'node:path';
import { projectRoot } from '../../support/installation';
import type { LoadingCase } from '../conformance/driver';
import type { Samples } from '../conformance/scene';
import { onStart, servers } from '../samples/json';
import { at, each, plain, skillsIn } from '../samples/markdown';
import { trusting } from './cli';

export const TRUST = trusting('{workspace}');
const BODY = 'Body of @@.\n';
const CONFIG = '~/.codex/config.toml';
const SCRIPT = path.join(projectRoot, 'test/fixtures/marked-server.mjs');

const server = (name: string, more = '', key = 'mcp_servers') =>
  `[${key}.'${name}']\ncommand = "node"\nargs = ['${SCRIPT}', "@@${name}"]\n${more}\n`;
const subagent = (more = '', name = 'n-@@') =>
  `name = "${name}"\ndescription = "About @@"\ndeveloper_instructions = "Review."\n${more}\n`;
const skill = (fields: string) => `---\nname: n-@@\n${fields}\n---\n`;

const SKILLS: Samples = {
  ...skillsIn('.agents/skills'),
  ...at((name) => `.agents/skills/${name}-@@/SKILL.md`, {
    'other-key-twice': skill('description: About @@\ntag: a\ntag: b'),
    'colon-in-other-key': skill('description: About @@\nmetadata:\n  when: this: that'),
    'nested-key-twice': skill('description: About @@\nmetadata:\n  tag: a\n  tag: b'),
    'metadata-text': skill('description: About @@\nmetadata: web'),
    braces: skill('description: {about: @@}'),
    percent: skill('description: %@@'),
    'indented-fences': '  ---\nname: n-@@\ndescription: About @@\n  ---\n',
    'bare-returns': plain.replaceAll('\n', '\r'),
  }),
  ...each(
    plain,
    `.codex/skills/@@/SKILL.md ~/.codex/skills/@@/SKILL.md ~/.agents/skills/@@/SKILL.md .agents/skills/a/b/c/d/e/f/@@/SKILL.md
    .agents/skills/a/b/c/d/e/@@/SKILL.md .agents/skills/.@@/SKILL.md .agents/skills/outer/SKILL.md
    .agents/skills/outer/@@/SKILL.md .agents/skills/@@/skill.md .agents/skills/@@.md .codex/skill/@@/SKILL.md
    .claude/skills/@@/SKILL.md .agents/skills/explicit/SKILL.md .agents/skills/off/SKILL.md
    .agents/skills/for-chatgpt/SKILL.md .agents/skills/kept/SKILL.md ~/.codex/skills/off-by-tilde/SKILL.md ~/.codex/prompts/@@.md`,
  ),
  ...each(plain.replace('n-@@', 'twin'), '.agents/skills/twin/SKILL.md .codex/skills/twin/SKILL.md'),
  '.agents/skills/off-by-name/SKILL.md': plain.replace('n-@@', 'unwanted'),
};

const SUBAGENTS: Samples = {
  ...at((name) => `.codex/agents/${name}.toml`, {
    plain: subagent('model = "gpt-5.5"\nsandbox_mode = "read-only"\nnickname_candidates = ["Ada"]'),
    'team/nested': subagent(),
    'odd-name': subagent('', 'Reviewer of @@!'),
    bom: `\ufeff${subagent()}`,
    'unknown-key': subagent('color = "red"'),
    'tools-list': subagent('tools = ["read"]'),
    'wrong-sandbox': subagent('sandbox_mode = "none"'),
    'wrong-verbosity': subagent('model_verbosity = "verbose"'),
    'quoted-flag': subagent('sandbox_workspace_write.network_access = "true"'),
    'no-nicknames': subagent('nickname_candidates = []'),
    'old-policy': subagent('approval_policy = "untrusted"'),
    'no-name': subagent().replace(/^name.*/, ''),
    'no-description': subagent().replace(/description.*/, ''),
    'blank-instructions': subagent().replace('Review.', ' '),
    unquoted: subagent('model = gpt'),
    'twin-a': subagent('', 'twin'),
    'twin-b': subagent('', 'twin'),
  }),
  '.codex/agents/markdown.md': plain,
  '~/.codex/agents/own.toml': subagent(),
  '~/.codex/agents/twin.toml': subagent('', 'twin'),
  '~/.codex/roles/declared.toml': 'description = "About @@"\n',
};

const inPlugin = (folder: string, samples: Samples) =>
  at((file) => `~/.codex/plugins/cache/market/${folder}/${file}`, samples);

export const SESSION_SAMPLES: Samples = {
  '.codex/agents/reviewer.toml': subagent('', 'reviewer'),
  '.codex/config.toml': `${server('notes')}[mcp_servers.crashing]\ncommand = "node"\nargs = ["-e", "process.exit(1)"]`,
};

export const LOADING_CASES: LoadingCase[] = [
  {
    title: 'skills, subagents, instructions, servers and plugins',
    minSamples: 120,
    minFixed: 15,
    samples: {
      ...SKILLS,
      ...SUBAGENTS,
      ...each(BODY, 'AGENTS.md CLAUDE.md GEMINI.md .codex/AGENTS.md web/AGENTS.md ~/.codex/AGENTS.md'),
      '.codex/hooks.json': onStart,
      '.mcp.json': servers('mcpServers', { portable: {} }),
      '.codex/config.toml': `profile = "ignored"\n${server('project') + server('both')}[mcp_servers.adjusted]\nenabled = false\n[[skills.config]]\npath = '{workspace}/.agents/skills/kept/SKILL.md'\nenabled = false\n`,
      '~/.codex/base.md': BODY,
      [CONFIG]: [
        'model_instructions_file = "base.md"',
        server('emptied', 'enabled_tools = ["echo"]\ndisabled_tools = ["echo"]') +
          server('narrowed', 'disabled_tools = ["other"]'),
        '[[skills.config]]\npath = "~/.codex/skills/off-by-tilde/SKILL.md"\nenabled = false',
        server('own') + server('both') + server('adjusted') + server('off', 'enabled = false'),
        server('disabled', 'disabled = true') + server('toolless', 'enabled_tools = []') + server('with space'),
        server('homeless', 'cwd = "gone"') +
          server('unexpanded', 'cwd = "${workspaceFolder}"') +
          server('camel', '', 'mcpServers') +
          server('dotted', '', 'mcp.servers') +
          server('absent').replace('"node"', '"no-such-program"'),
        '[agents.declared]\nconfig_file = "roles/declared.toml"',
        `[[skills.config]]\npath = '{workspace}/.agents/skills/off/SKILL.md'\nenabled = false`,
        '[[skills.config]]\nname = "unwanted"\nenabled = false',
        ...['usual', 'custom'].map((name) => `[plugins."${name}@market"]\nenabled = true`),
        '[plugins."off@market"]\nenabled = false',
        TRUST,
      ].join('\n'),
      ...inPlugin('usual/1.10.0', { 'skills/@@/SKILL.md': plain, '.mcp.json': servers('mcpServers', { plugged: {} }) }),
      ...inPlugin('custom/local', { 'mine/@@/SKILL.md': plain, '.mcp.json': servers(undefined, { bare: {} }) }),
      ...inPlugin('off/1.0.0', { 'skills/@@/SKILL.md': plain }),
    },
    support: {
      '.agents/skills/for-chatgpt/agents/openai.yaml': 'policy:\n  products: [chatgpt]\n',
      '.agents/skills/explicit/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
      ...inPlugin('usual/1.9.0', { '.codex-plugin/plugin.json': '{ "name": "usual" }' }),
      ...inPlugin('usual/1.10.0', { '.codex-plugin/plugin.json': '{ "name": "usual" }' }),
      ...inPlugin('custom/local', { '.claude-plugin/plugin.json': '{ "name": "custom", "skills": "./mine" }' }),
      ...inPlugin('off/1.0.0', { '.codex-plugin/plugin.json': '{ "name": "off" }' }),
    },
  },
  {
    title: 'overrides and links',
    samples: {
      ...each(BODY, 'AGENTS.md AGENTS.override.md ~/.codex/AGENTS.md ~/.codex/AGENTS.override.md'),
      '.agents/skills/folder/SKILL.md': plain,
      '.agents/skills/file/SKILL.md': { link: '{workspace}/linked.txt' },
    },
    support: {
      'linked.txt': plain.replaceAll('@@', 'mkzzzxq'),
      '~/.codex/shelf/notes.txt': '',
      '.agents/skills/folder': { link: '{home}/.codex/shelf' },
    },
  },
  {
    title: 'a fallback name, instructions past the limit, and no list of skills',
    samples: {
      'TEAM.md': `Start of @@.\n${'Be brief.\n'.repeat(20)}The end.`,
      'CLAUDE.md': BODY,
      '.agents/skills/@@/SKILL.md': plain,
    },
    support: {
      [CONFIG]: `project_doc_fallback_filenames = ["TEAM.md", "CLAUDE.md"]\nproject_doc_max_bytes = 100\nskills.include_instructions = false\n${TRUST}`,
    },
    seen: [/^(?![^]*The end\.)/],
  },
  {
    title: 'the folders above the chat’s, in a repository that is trusted at its root',
    samples: {
      ...each(BODY, 'AGENTS.md ../AGENTS.md'),
      ...each(plain, '../.agents/skills/@@/SKILL.md ../.codex/skills/@@/SKILL.md'),
      '../.codex/agents/a.toml': subagent(),
      '../.codex/config.toml': server('above') + server('both'),
      '.codex/config.toml': server('both'),
    },
    support: { '../.git/HEAD': '', [CONFIG]: trusting('{parent}') },
  },
  {
    title: 'a project that is not trusted',
    samples: {
      'AGENTS.md': BODY,
      '.codex/skills/@@/SKILL.md': plain,
      '.codex/agents/a.toml': subagent(),
      '.codex/config.toml': server('project'),
    },
    support: { [CONFIG]: trusting('{workspace}/') },
  },
  {
    title: 'a project that is marked as untrusted',
    samples: { ...each(BODY, 'AGENTS.md ~/.codex/AGENTS.md'), '.agents/skills/@@/SKILL.md': plain },
    support: { [CONFIG]: TRUST.replace('"trusted"', '"untrusted"') },
  },
  ...Object.entries({
    'a number in a server’s env': server('numeric', 'env = { PORT = 80 }'),
    'a url beside a command': server('mixed', 'url = "http://127.0.0.1:1"'),
    'a feature in quotes': `${server('sound')}[features]\nhooks = "true"`,
    'missing base instructions': `model_instructions_file = "gone.md"\n${server('sound')}`,
    'a syntax error': `${server('sound')}cwd = C:\\work`,
  }).map(([fault, config]) => ({
    title: `not starting, for ${fault}`,
    samples: { 'AGENTS.md': BODY, '.codex/config.toml': config },
  })),
];
