// Ordinary and nearly right Markdown files. `@@` stands for a marker that is unique to the file.
import type { Samples } from '../conformance/scene';

const withHeader = (header: string) => `---\n${header}\n---\nBody of @@.\n`;
const described = (description: string) => withHeader(`name: n-@@\ndescription: ${description}`);
const withField = (field: string) => described(`About @@\n${field}`);
const named = (name: string) => withHeader(`name: ${name}\ndescription: About @@`);
const utf16 = (text: string) => ({ text: `\ufeff${text}`, encoding: 'utf16le' as const });
const latin1 = (text: string) => ({ text: `${text}Café\n`, encoding: 'latin1' as const });

export const plain = described('About @@');
export const forAllFiles = withHeader("applyTo: '**'");

/** Each is written once as a skill and once as an agent. */
const HEADERS: Samples = {
  plain,
  folded: described('>\n  About @@: this\n  and that'),
  literal: described('|\n  About @@\n  and more'),
  continued: described('About @@\n  and more'),
  'next-line': described('\n  About @@\n  and more'),
  colon: described('Review: @@'),
  'colon-at-end': described('@@ use when:'),
  'colon-below': described('About @@\n  use when: asked'),
  'stray-line': described('About @@\nand more'),
  'stray-line-first': withHeader('name: n-@@\nstray text\ndescription: About @@'),
  'no-space': withHeader('name: n-@@\ndescription:About @@'),
  'tab-after-colon': withHeader('name:\tn-@@\ndescription:\tAbout @@'),
  'tab-indent': withField('metadata:\n\tteam: web'),
  'tab-in-block': described('>\n\tAbout @@'),
  indented: withHeader('  name: n-@@\n  description: About @@'),
  'half-indented': withHeader('name: n-@@\n description: About @@'),
  duplicate: described('About @@\ndescription: Again'),
  comment: withHeader('# A comment\nname: n-@@\ndescription: About @@ # another'),
  backtick: described('`npm test` for @@'),
  bold: described('**Use** for @@'),
  'at-sign': described('@team for @@'),
  bracket: described('[beta] @@'),
  list: described('[@@]'),
  'quote-first': described('"Deploy" for @@'),
  apostrophe: described("'@@ isn't closed'"),
  backslash: described('"@@ in C:\\work"'),
  'quote-over-lines': described('"About @@\nand more"'),
  'list-over-lines': withField('tags: [\n"a",\n"b"\n]'),
  tags: described('About <b>@@</b>'),
  number: described('2024'),
  'empty-description': described(''),
  'blank-description': described('""'),
  'no-description': withHeader('name: n-@@'),
  'capital-key': withHeader('name: n-@@\nDescription: About @@'),
  'no-name': withHeader('description: About @@'),
  'length-1024': described('@@'.padEnd(1019, 'a')),
  'length-1025': described('@@'.padEnd(1020, 'a')),
  'length-in-emoji': described(`@@${'😀'.repeat(600)}`),
  'name-64': named('@@'.padEnd(59, 'a')),
  'name-65': named('@@'.padEnd(60, 'a')),
  'name-underscore': named('a_b.c-@@'),
  'name-slash': named('team/@@'),
  'name-accent': named('café-@@'),
  'name-parentheses': named('Review (@@)'),
  'name-hyphen-first': named('-@@'),
  'name-number': named('404'),
  'name-empty': named(''),
  'by-person': withField('disable-model-invocation: true'),
  'by-person-capital': withField('disable-model-invocation: True'),
  'by-model': withField('disable-model-invocation: false'),
  'by-model-quoted': withField('disable-model-invocation: "false"'),
  hidden: withField('user-invocable: false'),
  'hidden-no': withField('user-invocable: no'),
  'infer-false': withField('infer: false'),
  'infer-overruled': withField('infer: false\ndisable-model-invocation: false'),
  'hint-list': withField('argument-hint: [file]'),
  'hint-two-lists': withField('argument-hint: [file] [line]'),
  'allowed-tools': withField('allowed-tools: [Read, Grep]'),
  'allowed-tools-empty': withField('allowed-tools:'),
  'tools-empty': withField('tools:'),
  'tools-mapping': withField('tools:\n  read: true'),
  'model-list': withField('model: [a, b]'),
  'model-number': withField('model: 4.1'),
  'skills-text': withField('skills: a, b'),
  'target-cloud': withField('target: github-copilot'),
  'server-without-tools': withField('mcp-servers:\n  notes:\n    command: node\n    args: []'),
  'blank-line-first': `\n${plain}`,
  'comment-first': `<!-- A comment -->\n${plain}`,
  'space-after-fence': plain.replaceAll('---', '--- '),
  'four-hyphens': plain.replaceAll('---', '----'),
  'closed-by-dots': plain.replace('\n---', '\n...'),
  unclosed: plain.replace('\n---', '\n'),
  'no-body': '---\nname: n-@@\ndescription: About @@\n---',
  'empty-header': '---\n---\nBody of @@.\n',
  'no-header': '# Title\n\nBody of @@.\n',
  empty: '',
  crlf: plain.replaceAll('\n', '\r\n'),
  bom: `\ufeff${plain}`,
  'utf-16': utf16(plain),
  'latin-1': latin1(plain),
};

const INSTRUCTIONS: Samples = {
  all: forAllFiles,
  'no-header': 'Body of @@.\n',
  pattern: withHeader('applyTo: "**/*.{ts,tsx}, src/**"'),
  unquoted: withHeader('applyTo: **/*.ts'),
  list: withHeader('applyTo: ["**/*.ts", "**/*.js"]'),
  'block-list': withHeader('applyTo:\n  - "**/*.ts"'),
  'small-key': withHeader('applyto: "**/*.ts"'),
  globs: withHeader('globs: "**/*.ts"'),
  described: withHeader('description: For SQL'),
  colon: withHeader('description: Use when: SQL\napplyTo: "**/*.sql"'),
  'not-for-review': withHeader('applyTo: "**"\nexcludeAgent: code-review'),
  'not-for-coding': withHeader('applyTo: "**"\nexcludeAgent: coding-agent'),
  'not-for-cloud': withHeader('applyTo: "**"\nexcludeAgent: ["cloud-agent"]'),
  unclosed: '---\napplyTo: "**/*.ts"\n\nBody of @@.\n',
  'blank-line-first': `\n${withHeader('applyTo: "**/*.ts"')}`,
  bom: `\ufeff${withHeader('applyTo: "**/*.ts"')}`,
  'utf-16': utf16(forAllFiles),
  'latin-1': latin1(forAllFiles),
  empty: '',
};

export function at(pathOf: (name: string) => string, samples: Samples): Samples {
  return Object.fromEntries(Object.entries(samples).map(([name, sample]) => [pathOf(name), sample]));
}

export function each(sample: Samples[string], paths: string): Samples {
  return Object.fromEntries(
    paths
      .trim()
      .split(/\s+/)
      .map((path) => [path, sample]),
  );
}

export const skillsIn = (folder: string) => at((name) => `${folder}/${name}-@@/SKILL.md`, HEADERS);

export const FRONT_MATTER: Samples = {
  ...skillsIn('.github/skills'),
  ...at((name) => `.github/agents/${name}-@@.agent.md`, HEADERS),
  ...at((name) => `.github/instructions/${name}-@@.instructions.md`, INSTRUCTIONS),
};

export const PLACES: Samples = {
  ...each(
    plain,
    `.claude/skills/@@/SKILL.md .agents/skills/@@/SKILL.md .github/skills/team/@@/SKILL.md
    .github/skills/a/b/c/d/@@/SKILL.md .github/skills/.@@/SKILL.md .github/skills/outer/SKILL.md
    .github/skills/outer/@@/SKILL.md .github/skills/@@/skill.md .github/skills/@@/Skill.md .github/skills/@@/SKILL.MD
    .github/skills/@@/README.md .github/skills/@@/SKILLS.md .github/skills/@@.md .github/skills/@@.skill.md
    .github/skill/@@/SKILL.md .copilot/skills/@@/SKILL.md .agent/skills/@@/SKILL.md .cursor/skills/@@/SKILL.md
    .vscode/skills/@@/SKILL.md skills/@@/SKILL.md .claude/commands/@@.md
    ~/.copilot/skills/@@/SKILL.md ~/.copilot/skills/team/@@/SKILL.md ~/.agents/skills/@@/SKILL.md
    ~/.claude/skills/@@/SKILL.md ~/.copilot/skill/@@/SKILL.md
    .github/agents/@@.md .github/agents/team/@@.agent.md .github/agents/README.md .github/agents/@@.chatmode.md
    .github/agents/@@.Agent.md .github/agents/@@.AGENT.MD .github/agents/@@.agents.md .github/agents/@@.txt
    .github/agents/.@@.md .github/chatmodes/@@.chatmode.md .github/agent/@@.agent.md .github/@@.agent.md
    .claude/agents/@@.md .claude/agents/team/@@.md .agents/@@.agent.md
    ~/.copilot/agents/@@.agent.md ~/.copilot/agents/@@.md ~/.claude/agents/@@.md profile:prompts/@@.agent.md`,
  ),
  ...each(
    forAllFiles,
    `.github/instructions/a/b/c/d/e/@@.instructions.md .github/instructions/a/b/c/d/e/f/@@.instructions.md
    .github/instructions/@@.Instructions.md .github/instructions/@@.instruction.md .github/instructions/@@.md
    .github/instructions/@@-instructions.md .github/instructions/copilot-instructions.md
    .github/instructions/.@@.instructions.md .github/instruction/@@.instructions.md .github/@@.instructions.md
    .github/agents/@@.instructions.md @@.instructions.md .claude/rules/@@.md .claude/rules/team/@@.md .claude/rules/README.md .cursor/rules/@@.mdc
    ~/.copilot/instructions/@@.instructions.md ~/.copilot/instructions/team/@@.instructions.md
    ~/.copilot/instructions/@@.md ~/.claude/rules/@@.md profile:prompts/@@.instructions.md`,
  ),
  ...each(
    'Body of @@.\n',
    `AGENTS.md CLAUDE.md GEMINI.md .github/copilot-instructions.md AGENT.md CLAUDE.local.md .claude/CLAUDE.md
    .github/AGENTS.md .github/copilot_instructions.md copilot-instructions.md packages/web/AGENTS.md
    packages/web/CLAUDE.md .cursorrules ~/.copilot/copilot-instructions.md ~/.copilot/AGENTS.md ~/.claude/CLAUDE.md`,
  ),
  ...each(
    named('twin'),
    `.github/skills/twin/SKILL.md .agents/skills/twin/SKILL.md .claude/skills/twin/SKILL.md
    ~/.copilot/skills/twin/SKILL.md .github/agents/twin.md .claude/agents/twin.md ~/.copilot/agents/twin.md`,
  ),
  ...each(named('same'), '.github/skills/same-a/SKILL.md .github/skills/same-b/SKILL.md'),
  ...each(named('same'), '.github/agents/same-a.agent.md .github/agents/same-b.agent.md'),
  ...each(plain, '.github/agents/both.md .github/agents/both.agent.md'),
  '.claude/rules/paths-@@.md': withHeader('paths:\n  - "src/**"'),
  '.claude/commands/bare-@@.md': 'Body of @@.\n',
};

/** Each takes a chat of its own, so they belong in a small scene. */
export const PROMPTS: Samples = each(
  plain,
  `.github/prompts/@@.prompt.md .github/prompts/team/@@.prompt.md .github/prompt/@@.prompt.md .github/prompts/@@.md
  profile:prompts/@@.prompt.md`,
);

/** Files of which a workspace has one, in their other forms. */
export const ODD_SINGLETONS: Samples = {
  'agents.md': 'Body of @@.\n',
  'CLAUDE.md': utf16('Body of @@.\n'),
  'GEMINI.md': latin1('Body of @@.\n'),
  '.github/Copilot-Instructions.md': withHeader('applyTo: src/**'),
  '~/.copilot/copilot-instructions.md': latin1('Body of @@.\n'),
  '~/.copilot/instructions/@@.instructions.md': latin1(forAllFiles),
  '.claude/skills/SKILL.md': plain,
  '.claude/skills/@@/SKILL.md': plain,
};

/** Files that reach the model by way of another: an import or a symbolic link. */
export const INDIRECT: Samples = {
  'AGENTS.md': 'Body of @@. See @docs/style.md, (@docs/aside.md) and @docs/chain/1.md.\n',
  'docs/style.md': 'Body of @@. Back to @../AGENTS.md\n',
  'docs/aside.md': 'Body of @@.\n',
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((at) => [`docs/chain/${at}.md`, `Body of @@. @${at + 1}.md\n`])),
  'kit/linked/SKILL.md': plain,
  '.github/skills/linked/SKILL.md': { link: '../../../kit/linked/SKILL.md' },
  '.agents/AGENTS.md': 'Body of @@.\n',
  '.github/copilot-instructions.md': { link: '../.agents/AGENTS.md' },
};

/** One import too many for Copilot, so its text must reach no model. */
export const PAST_IMPORTS: Samples = { 'docs/chain/9.md': 'The ninth import.\n' };

/** Front matter that is read otherwise than it was meant. */
export const MISREAD: Samples = {
  '.github/skills/cut-@@/SKILL.md': withHeader('description: Cut @@ #here'),
  '.github/skills/slip-@@/SKILL.md': withField('disable_model_invocation: true'),
};
