import type { FindingRow } from '../row';
import { frontMatter, SKILL, skill, SOUND } from './samples';

/** Findings on skills and custom agents. */
export const SKILLS_AND_AGENTS_ROWS = {
  'missing-front-matter': {
    title: 'no front matter on the first line',
    explanation:
      'The opening `---` must be the very first line: a blank line or comment above it turns the front matter into text.',
    severity: 'error',
    effect: 'blocks',
    message: 'It has no front matter.',
    fix: 'Start it with a line of ---, a line with “description: …”, and another line of ---.',
    sample: { files: { [SKILL]: 'Tidy up.' } },
  },
  'unclosed-front-matter': {
    title: 'no closing line',
    explanation: 'A strict parser drops a skill or agent whose front matter does not end with a line of `---`.',
    severity: 'error',
    effect: 'blocks',
    message: 'Its front matter is never closed.',
    fix: 'Put a line of exactly --- after the last field.',
    sample: { files: { [SKILL]: '---\ndescription: Tidies\n' } },
  },
  'invalid-yaml': {
    title: 'a colon in the description, a tab, a stray quote',
    explanation:
      'The usual mistake is `description: Review code: style and bugs`, where the second colon needs the value in quotes. Others are tabs for indentation and values that start with `*`, `@` or a backtick.',
    severity: 'error',
    effect: 'blocks',
    message: 'Its front matter is not valid YAML: {cause}.',
    fix: 'Write each field as “key: value”, put the value in quotes, and indent with spaces.',
    sample: skill('description: Review code: style'),
  },
  'duplicate-key': {
    title: 'a key appears twice',
    explanation: 'A strict parser drops the file, and a forgiving one uses only one of the values.',
    severity: 'error',
    effect: 'blocks',
    message: 'A key appears twice in its front matter.',
    fix: 'Remove one of the two.',
    sample: skill('description: One\ndescription: Two'),
  },
  'wrong-type': {
    title: 'a field has the wrong type',
    explanation:
      '`argument-hint: [file]` is a list until it is put in quotes. `user-invocable` and `disable-model-invocation` must be `true` or `false`, without quotes.',
    severity: 'error',
    effect: 'blocks',
    message: 'Its {key} is not {type}.',
    fix: 'Make {key} {type}.',
    sample: skill('description: Tidies\nargument-hint: [file]'),
  },
  'missing-description': {
    title: 'no description',
    explanation: 'The model picks a skill or agent by its description, so some agents drop one that has none.',
    severity: 'error',
    effect: 'blocks',
    message: 'It has no description.',
    fix: 'Add “description:” to the front matter, saying what it does and when to use it.',
    sample: skill('name: a'),
  },
  'description-too-long': {
    title: 'more than 1,024 characters',
    explanation: 'A skill with a longer description is dropped, or its description is cut.',
    severity: 'error',
    effect: 'blocks',
    message: 'Its description has {length} characters, and the limit is {limit}.',
    fix: 'Shorten the description, and move the rest into the text below.',
    sample: skill(`description: ${'Long. '.repeat(200)}`),
  },
  'description-cut': {
    title: 'a # ends the description',
    explanation: 'In YAML a `#` after a space starts a comment, so the model never sees the rest of the line.',
    severity: 'warning',
    effect: 'degrades',
    message: 'Its description ends at “{end}”, because the # after that starts a comment.',
    fix: 'Put the description in quotes.',
    sample: skill('description: Posts to the #launch channel'),
  },
  'invalid-name': {
    title: 'a skill’s name is rejected',
    explanation: 'The name need not match the skill’s folder.',
    severity: 'error',
    effect: 'blocks',
    message:
      'Its name must be 1 to 64 of the letters A to Z, digits, spaces and - _ . : and start with a letter or digit.',
    fix: 'Write “name: {slug}” in the front matter.',
    sample: skill('name: a/b\ndescription: Tidies'),
  },
  'missing-material': {
    title: 'a skill points to a file that is not there',
    explanation:
      'A path is looked for in the skill’s folder and in the project’s root. A link gives a warning, and a path in the text a note.',
    severity: 'warning',
    effect: 'degrades',
    message: 'It points to {names}, which cannot be found: no such file is in its folder or the project.',
    fix: 'Add the file, or correct the path.',
    sample: { files: { [SKILL]: `${SOUND}Run [this](scripts/tidy.js).` } },
  },
  'skill-list-full': {
    title: 'too many skills for the prompt',
    explanation:
      'An agent describes skills to the model only until their list reaches a budget, and the model rarely picks the later ones.',
    severity: 'info',
    effect: 'degrades',
    message: 'The list of skills in the prompt is full before it, so the model gets at most its name.',
    fix: 'Remove skills that are not used, or shorten their descriptions.',
    sample: {
      files: Object.fromEntries(
        Array.from({ length: 20 }, (_, at) => [
          `.github/skills/s${at}/SKILL.md`,
          frontMatter(`description: ${'Long. '.repeat(160)}`),
        ]),
      ),
    },
  },
  'unknown-tool': {
    title: 'a tools entry matches no tool',
    explanation:
      'The entry in `tools:` is misspelt, is in the wrong letter case, or belongs to something that is not installed. Entries are judged only against tools that can be seen: in the editor, or with `--tools`.',
    severity: 'warning',
    effect: 'degrades',
    message: 'No tool here is named: {names}.',
    fix: 'Write {right}.',
    sample: { files: { '.github/agents/a.agent.md': frontMatter('description: Plans\ntools: [serch]') } },
  },
  'lacks-self-knowledge': {
    title: 'a custom agent cannot look itself up',
    explanation:
      'A custom agent with a `tools` list gets only those tools, so it cannot read what it is or search the docs. The tools of Agent Self-Knowledge change nothing, and a quick fix adds them. This is judged in the editor only.',
    severity: 'info',
    effect: 'degrades',
    message: 'Its tools list has none of the self-knowledge tools, so it must guess about itself.',
    fix: 'Add {entry} to the list.',
    sample: {
      files: { '.github/agents/a.agent.md': frontMatter('description: Plans\ntools: [search]') },
      hasOwnTools: true,
    },
  },
  'renamed-tool': {
    title: 'a tools entry has a newer name',
    explanation:
      'An old name, such as `readFile` for `read/readFile`, still works in the editor. One quick fix renames them all.',
    severity: 'info',
    effect: 'degrades',
    message: 'Old tool names, which still work: {names}.',
    fix: 'Write {right}.',
    sample: { files: { '.github/agents/a.agent.md': frontMatter('description: Plans\ntools: [runCommands]') } },
  },
} satisfies Record<string, FindingRow>;
