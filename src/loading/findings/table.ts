import type { FindingRow, Sample } from './row';

const frontMatter = (fields: string): string => `---\n${fields}\n---\nTidy up.\n`;
const SOUND = frontMatter('description: Tidies');
const SKILL = '.github/skills/a/SKILL.md';
const URL = 'http://localhost/mcp';

const skill = (fields: string): Sample => ({ files: { [SKILL]: frontMatter(fields) } });
const instructions = (fields: string): Sample => ({
  files: { '.github/instructions/a.instructions.md': frontMatter(fields) },
});
const json = (path: string, value: object): Sample => ({ files: { [path]: JSON.stringify(value) } });
const server = (config: object): Sample => json('.mcp.json', { mcpServers: { a: config } });

/** Every kind of finding, by its code. People silence findings by code, so none is ever renamed. */
export const FINDINGS = {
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
  'missing-import': {
    title: 'an @ import names no file',
    explanation: 'The path after `@` starts at the folder of the file that holds it, not at the root.',
    severity: 'warning',
    effect: 'degrades',
    message: 'It imports {name}, which {reason}.',
    fix: 'Correct the path, which starts at this file’s folder, or remove it.',
    sample: { files: { 'AGENTS.md': '@docs/style.md' } },
  },
  'circular-import': {
    title: 'files import each other',
    explanation: 'The agent skips an import of a file that it is already reading.',
    severity: 'info',
    effect: 'degrades',
    message: 'Its import of {name} leads back to this file, and is skipped.',
    fix: 'Remove the import.',
    sample: { files: { 'AGENTS.md': '@style.md', 'style.md': '@AGENTS.md' } },
  },
  'import-too-deep': {
    title: 'too many imports in a row',
    explanation: 'An agent follows a chain of `@` imports only so far.',
    severity: 'warning',
    effect: 'degrades',
    message: 'Its import of {name} is not followed, because a chain ends after {limit} imports.',
    fix: 'Import that file from the first one in the chain.',
    sample: {
      files: Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`${at || 'AGENTS'}.md`, `@${at + 1}.md`])),
    },
  },
  'import-refused': {
    title: 'an @ import leaves the project',
    explanation: 'Some agents follow only relative paths that stay inside the repository.',
    severity: 'warning',
    effect: 'degrades',
    message: 'This import is not followed, because {cause}.',
    fix: 'Copy the file into the project, and import it by a relative path.',
    sample: { files: { 'web/AGENTS.md': '@../style.md', 'style.md': '' }, workspace: 'web' },
  },
  'import-not-followed': {
    title: '@ is plain text in this file',
    explanation: 'Not every agent follows `@path`, and those that do follow it only in some kinds of file.',
    severity: 'info',
    effect: 'degrades',
    message: 'Imports are not followed here, so the model gets the name but not the text of {names}.',
    fix: 'Put the text in this file, or tell the model in words when to read the other one.',
    sample: { files: { 'AGENTS.md': '@style.md', 'style.md': 'Be brief.' } },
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
  'unreadable-file': {
    title: 'the file cannot be checked',
    explanation: 'The file is missing, binary, or past a limit that the message states.',
    severity: 'warning',
    effect: 'obscures',
    message: 'The file {reason}, so it is not checked.',
    fix: 'Replace it with a readable text file.',
    sample: { files: { 'AGENTS.md': 'Not\0\0\0 text' } },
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
  'empty-file': {
    title: 'nothing to send',
    explanation: 'The instructions file has no text.',
    severity: 'info',
    effect: 'blocks',
    message: 'It is empty.',
    fix: 'Write the instructions in it, or delete it.',
    sample: { files: { 'AGENTS.md': '' } },
  },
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
  'duplicate-name': {
    title: 'two entries with one name',
    explanation: 'Each agent’s page says which of two skills, agents or servers with one name wins.',
    severity: 'error',
    effect: 'blocks',
    message: '{winner} has {rival}, which wins.',
    fix: 'Rename or remove one of the two.',
    sample: { files: { [SKILL]: SOUND, '.agents/skills/a/SKILL.md': frontMatter('description: Other') } },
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
  'model-invocation-off': {
    title: 'only the person can start it',
    explanation:
      'With `disable-model-invocation: true` or `infer: false`, the person can still pick the skill or agent.',
    severity: 'info',
    effect: 'blocks',
    message: 'Its {key} field leaves it for the person to start, so the model is not told of it.',
    fix: 'Remove {key} if the model should pick it by itself.',
    sample: skill('description: Tidies\ndisable-model-invocation: true'),
  },
  'excluded-agent': {
    title: 'excludeAgent leaves this agent out',
    explanation: 'Instructions are skipped by the agent that their `excludeAgent` names.',
    severity: 'info',
    effect: 'blocks',
    message: 'excludeAgent names {name}, which is this harness.',
    fix: 'Remove {name} from it.',
    sample: instructions('excludeAgent: coding-agent'),
  },
  'ignored-pattern': {
    title: 'applyTo is not read',
    explanation:
      '`applyto` and `globs` are not read, and not every agent reads a list. Write `applyTo: "**/*.ts, **/*.tsx"`.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The pattern under {written} is not read.',
    fix: 'Rename the key to {key}.',
    sample: instructions('globs: src/**'),
  },
  'no-pattern': {
    title: 'instructions without applyTo',
    explanation:
      'One agent lists such a file for the model to read when its description fits, and another always sends it.',
    severity: 'info',
    effect: 'degrades',
    message: 'It has a description and no applyTo, so it is sent whole with every request, not when it is needed.',
    fix: 'Add applyTo, or make it a skill.',
    sample: instructions('description: For SQL'),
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
  'switched-off': {
    title: 'a setting turns it off',
    explanation:
      'A setting such as `chat.useAgentSkills` or `chat.mcp.access`, the agent’s own settings, a field of the file, or an extension’s condition keeps it out.',
    severity: 'info',
    effect: 'blocks',
    message: 'It is switched off by {setting}.',
    fix: 'Turn on {setting}.',
    sample: server({ url: URL, disabled: true }),
  },
  'not-installed': {
    title: 'the agent does not know the plugin',
    explanation: 'The plugin’s folder exists, but the agent has no record of installing it.',
    severity: 'info',
    effect: 'blocks',
    message: 'Its plugin is not among the installed ones.',
    fix: 'Run “{command}” on it.',
    sample: { files: { '{home}/installed-plugins/market/a/skills/a/SKILL.md': SOUND } },
  },
  'untrusted-workspace': {
    title: 'hooks and servers need trust',
    explanation: 'No agent runs the hooks or MCP servers of a workspace that is not trusted.',
    severity: 'info',
    effect: 'blocks',
    message: 'The workspace is not trusted.',
    fix: 'Trust it with the command “Manage Workspace Trust”.',
    sample: { ...server({ url: URL }), isUntrusted: true },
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
  'unknown-event': {
    title: 'a hook event that does not exist',
    explanation:
      'Usual events are `SessionStart`, `UserPromptSubmit`, `PreToolUse`, `PostToolUse`, `PreCompact`, `SubagentStart`, `SubagentStop` and `Stop`.',
    severity: 'error',
    effect: 'blocks',
    message: 'There is no event named {event}.',
    fix: 'Rename it to {near}.',
    sample: json('.github/hooks/a.json', { hooks: { PreTool: [{ command: 'true' }] } }),
  },
  'invalid-hook': {
    title: 'a hook that cannot run',
    explanation: 'Each entry needs a command for this platform.',
    severity: 'error',
    effect: 'blocks',
    message: '{event} has a hook that cannot run here.',
    fix: 'Give the event a list of entries such as { "type": "command", "command": "…" }.',
    sample: json('.github/hooks/a.json', { hooks: { Stop: [{ type: 'command' }] } }),
  },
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
    explanation: '`command` holds only the program; its arguments belong in `args`.',
    severity: 'error',
    effect: 'blocks',
    message: 'The program {name} is not found.',
    fix: 'Install {name} and put it on the PATH, or give its full path.',
    sample: server({ command: 'no-such-program' }),
  },
  'missing-env-file': {
    title: 'the envFile does not exist',
    explanation: 'The editor does not start a server whose `envFile` is missing.',
    severity: 'warning',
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

export type FindingCode = keyof typeof FINDINGS;
