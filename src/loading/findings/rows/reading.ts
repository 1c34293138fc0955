import type { FindingRow } from '../row';
import { frontMatter, json, SKILL, skill, SOUND, URL } from './samples';

/** Findings on a file of any kind that cannot be read, or whose keys are not. */
export const READING_ROWS = {
  'unreadable-file': {
    title: 'the file cannot be checked',
    explanation: 'The file is missing, binary, or past a limit that the message states.',
    severity: 'warning',
    effect: 'obscures',
    message: 'The file {reason}, so it is not checked.',
    fix: 'Replace it with a readable text file.',
    sample: { files: { 'AGENTS.md': 'Not\0\0\0 text' } },
  },
  'link-as-text': {
    title: 'a symbolic link was checked out as text',
    explanation:
      'Without `core.symlinks`, which is off by default on Windows, Git writes a link as a file that holds the path of its target.',
    severity: 'warning',
    effect: 'blocks',
    message: 'It holds only the path {target}, as a symbolic link does that Git checked out as text.',
    fix: 'Run “git config core.symlinks true” (Windows needs Developer Mode), then delete the file and restore it. Or replace it with a copy.',
    sample: { files: { 'AGENTS.md': 'docs/rules.md', 'docs/rules.md': 'Be brief.' } },
  },
  'wrong-encoding': {
    title: 'UTF-16 or a legacy encoding',
    explanation:
      'Agents do not read the front matter of a UTF-16 file, which Windows PowerShell writes by default. Some also drop a file that is not valid UTF-8.',
    severity: 'error',
    effect: 'blocks',
    message: 'It is saved as {encoding}.',
    fix: 'Save the file as UTF-8 without a byte order mark.',
    sample: { files: { [SKILL]: `\ufeff${SOUND}` }, encoding: 'utf16le' },
  },
  'byte-order-mark': {
    title: 'a BOM at the start',
    explanation:
      'Some parsers see no front matter or JSON after a byte order mark, so a skill is dropped or instructions lose their `applyTo`.',
    severity: 'error',
    effect: 'blocks',
    message: 'It starts with a byte order mark, which hides what follows from the parser.',
    fix: 'Save the file as UTF-8 without a byte order mark.',
    sample: { files: { [SKILL]: `\ufeff${SOUND}` } },
  },
  'invalid-json': {
    title: 'a syntax error, comment or trailing comma',
    explanation:
      'One syntax error drops every hook or server in the file. Some agents also reject comments and trailing commas.',
    severity: 'error',
    effect: 'blocks',
    message: 'It is not valid JSON: {cause}.',
    fix: 'Correct the JSON at this line.',
    sample: { files: { '.mcp.json': '{ "mcpServers": ' } },
  },
  'invalid-toml': {
    title: 'a syntax error in a TOML file',
    explanation:
      'One syntax error drops the whole file. A text needs quotes, and a backslash in double quotes is doubled.',
    severity: 'error',
    effect: 'blocks',
    message: 'It is not valid TOML: {cause}.',
    fix: 'Correct the TOML at this line.',
    sample: { files: { '{home}/agents/a.toml': 'name = a' } },
  },
  'agent-does-not-start': {
    title: 'a fault in the settings stops the agent',
    explanation:
      'Some agents refuse to start on one syntax error or mistyped value in their settings, so nothing loads.',
    severity: 'error',
    effect: 'blocks',
    message: 'The agent does not start, because of line {line} of {path}. {cause}',
    fix: 'Correct that line.',
    sample: { files: { '{home}/config.toml': 'model = a', 'AGENTS.md': 'Be brief.' } },
  },
  'wrong-top-key': {
    title: 'servers or mcpServers',
    explanation:
      '`.vscode/mcp.json` and the profile’s `mcp.json` keep servers under `servers`, and `.mcp.json` under `mcpServers`. A hook file keeps its events under `hooks`.',
    severity: 'error',
    effect: 'blocks',
    message: 'This file keeps its servers under "{right}", and this one is {actual}.',
    fix: 'Put it under "{right}".',
    sample: json('.mcp.json', { servers: { a: { url: URL } } }),
  },
  'misspelt-key': {
    title: 'a key is almost a known one',
    explanation: 'Agents pass over unknown keys in silence, such as `disable_model_invocation` with underscores.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The key {key} is not read.',
    fix: 'Rename it to {meant}.',
    sample: skill('description: Tidies\ndisable_model_invocation: true'),
  },
  'rejected-key': {
    title: 'an unknown key drops the file',
    explanation: 'Some agents drop a subagent that has a key they do not know, such as another agent’s `color`.',
    severity: 'error',
    effect: 'blocks',
    message: 'It has the key {key}, which is not accepted.',
    fix: 'Remove {key}.',
    sample: { files: { '{home}/agents/a.md': frontMatter('name: a\ndescription: Plans\ncolor: red') } },
  },
  'ignored-field': {
    title: 'a field works in another agent only',
    explanation:
      'The `handoffs` and `agents` of a custom agent, `#tool:` in its text, and a server’s `envFile` work only in the editor’s own agent.',
    severity: 'warning',
    effect: 'degrades',
    message: '{field} has no effect, so {loss}.',
    fix: 'Say in words what it was meant to do.',
    sample: { files: { '.github/agents/a.agent.md': frontMatter('description: Plans\nagents: [b]') } },
  },
  'missing-field': {
    title: 'a required field is missing',
    explanation: 'Some agents drop a skill or subagent without a `name`, or a command without a `prompt`.',
    severity: 'error',
    effect: 'blocks',
    message: 'It has no {key}.',
    fix: 'Add {key}.',
    sample: { files: { '{home}/skills/a/SKILL.md': SOUND } },
  },
} satisfies Record<string, FindingRow>;
