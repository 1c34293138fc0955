import type { FindingRow } from '../row';
import { frontMatter, json, SKILL, SOUND } from './samples';

/** Findings on where a file lies and what it is called. */
export const PLACEMENT_ROWS = {
  'wrong-folder': {
    title: 'the folder is not searched',
    explanation:
      'The file is in a look-alike folder such as `.github/skill`, or in a place that this agent does not read.',
    severity: 'error',
    effect: 'blocks',
    message: 'It is in a folder that is not searched.',
    fix: 'Move it to {path}.',
    sample: { files: { '.github/skill/a/SKILL.md': SOUND } },
  },
  'wrong-file-name': {
    title: 'wrong suffix or letter case',
    explanation:
      'A skill must be `<name>/SKILL.md`, in capitals. A file in `.github/instructions` must end in `.instructions.md`.',
    severity: 'error',
    effect: 'blocks',
    message: 'Its name is not {name}.',
    fix: 'Move it to {path}.',
    sample: { files: { '.github/instructions/style.md': SOUND } },
  },
  'nested-too-deep': {
    title: 'a subfolder that is not entered',
    explanation:
      'Some agents take skills only one folder below `skills`, and agents, prompts and hooks from no subfolder.',
    severity: 'error',
    effect: 'blocks',
    message: 'It lies too deep below {folder}.',
    fix: 'Move it to {path}.',
    sample: { files: { '.github/skills/team/a/SKILL.md': SOUND } },
  },
  'inside-another-skill': {
    title: 'a skill within a skill',
    explanation:
      'A folder with a `SKILL.md` is one skill, and skills below it are not listed. A `SKILL.md` placed directly in `skills` can hide all the others.',
    severity: 'info',
    effect: 'blocks',
    message: 'It lies inside the skill {outer}.',
    fix: 'Move {outer} into a folder of its own.',
    sample: { files: { '.github/skills/a/SKILL.md': SOUND, '.github/skills/a/b/SKILL.md': SOUND } },
  },
  'subfolder-instructions': {
    title: 'a nested AGENTS.md',
    explanation:
      'An `AGENTS.md` below the root is not in the prompt when a chat starts, so it counts as not loaded. Some agents add it once they read a file in that folder.',
    severity: 'info',
    effect: 'blocks',
    message: 'It lies below the root, so a chat starts without it.',
    fix: 'Start the agent in that folder, or move the text to the root.',
    sample: { files: { 'web/AGENTS.md': 'Be brief.' } },
  },
  'above-workspace': {
    title: 'a file above the folder that is open',
    explanation:
      'When the workspace is a subfolder of a repository, some agents search the folders above it and others do not.',
    severity: 'info',
    effect: 'blocks',
    message: 'It lies above the workspace folder, where such a file is not looked for.',
    fix: 'Open the folder that holds it, or start the agent there.',
    sample: { files: { '.git/HEAD': '', 'AGENTS.md': 'Be brief.', 'web/index.js': '' }, workspace: 'web' },
  },
  'below-workspace': {
    title: 'a subfolder has customizations of its own',
    explanation:
      'A package in a monorepo may have its own `.github` or the like, which a chat at the root starts without.',
    severity: 'info',
    effect: 'blocks',
    message: 'It belongs to the subfolder {folder}, so a chat at the root starts without it.',
    fix: 'Open {folder} or start the agent there, or move it to the same place below the root.',
    sample: { files: { [`web/${SKILL}`]: SOUND } },
  },
  'other-product': {
    title: 'a file of Cursor or another tool',
    explanation: 'The agent does not read this product’s file, such as `.cursorrules`.',
    severity: 'info',
    effect: 'blocks',
    message: 'It is a file of {product}.',
    fix: 'Copy it to {path} to share it.',
    sample: { files: { '.cursorrules': 'Be brief.' } },
  },
  'shipped-file': {
    title: 'a file that the project ships',
    explanation:
      'A file that the project’s `package.json` contributes loads where that extension is installed. One that a workflow or the root’s instructions name is read from there.',
    severity: 'info',
    effect: 'blocks',
    message: '{manifest} ships it, so it loads where that extension is installed.',
    fix: 'Nothing needs to change. To try it, run the extension.',
    sample: {
      files: {
        ...json('package.json', { contributes: { chatPromptFiles: [{ path: './assets/a.prompt.md' }] } }).files,
        'assets/a.prompt.md': SOUND,
      },
    },
  },
  'prompt-file': {
    title: 'prompt files are not read',
    explanation:
      'A skill is a slash command too, and every agent reads skills. It has no `agent`, `model` or `tools`, so the quick fix is offered only for a `*.prompt.md` without them.',
    severity: 'error',
    effect: 'blocks',
    message: 'It is a prompt file, which only {readers} reads.',
    fix: 'Make it a skill: {path}.',
    sample: { files: { '.github/prompts/a.prompt.md': SOUND } },
  },
  'duplicate-name': {
    title: 'two entries with one name',
    explanation:
      'Each agent’s page says which of two skills, agents or servers with one name wins. It is a warning where the two lie in different agents’ folders.',
    severity: 'error',
    effect: 'blocks',
    message: '{winner} has {rival}, which wins.',
    fix: 'Rename or remove one of the two.',
    sample: { files: { [SKILL]: SOUND, '.github/skills/b/SKILL.md': frontMatter('name: a\ndescription: Other') } },
  },
  'hidden-by-another': {
    title: 'another instructions file is read in its place',
    explanation:
      'An agent that takes one instructions file from each folder takes the first that exists, even an empty one.',
    severity: 'info',
    effect: 'blocks',
    message: '{winner} is read in its place.',
    fix: 'Remove {winner}, or put this text in it.',
    sample: { files: { 'AGENTS.md': 'Be brief.', 'AGENTS.override.md': 'Be kind.' } },
  },
} satisfies Record<string, FindingRow>;
