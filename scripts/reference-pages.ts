// The manual's reference pages, from the same tables as package.json. `npm run generate` writes them.
import { displayName } from '../package.json';
import { COMMAND_HELP } from '../src/contributions/command-help';
import { commandId, COMMANDS, type CommandName } from '../src/contributions/ids';
import { SETTINGS_PREFIX, settingsSchema } from '../src/installation/settings';
import { FINDINGS } from '../src/loading/findings/table';
import { inputsOf } from '../src/manifest/schema';
import { definitionOf } from '../src/tools/run/ask';
import { tools } from '../src/tools/table';
import { OTHER_FINDINGS, type DocumentedFinding } from './other-findings';

const USUALLY = { error: 'Usually an error.', warning: 'Usually a warning.', info: 'Usually a note.' };

/** Each page's text by its path in the project. */
export function referencePages(): Record<string, string> {
  return {
    'docs/tools.md': page('Tools', toolSections()),
    'docs/commands.md': page('Commands', commandSections()),
    'docs/settings.md': page('Settings', settingSections()),
    'docs/findings.md': page('Findings of the check, by code', findingSections()),
  };
}

function page(title: string, blocks: string[]): string {
  return `${[`# ${title}`, ...blocks].join('\n\n')}\n`;
}

function toolSections(): string[] {
  const sections = tools.map((tool) => {
    const inputs = inputsOf(definitionOf(tool).inputSchema).map(({ name, required, choices }) => {
      const notes = [!required && 'optional', choices.length > 0 && `one of ${choices.map(ticked).join(', ')}`];
      return ticked(name) + (notes.some(Boolean) ? ` (${notes.filter(Boolean).join('; ')})` : '');
    });
    return `## The ${tool.name} tool\n\n${ticked(tool.name)}: ${tool.summary} Inputs: ${inputs.join(', ')}. The model is told: “${tool.description}”`;
  });
  return [
    `The tools of ${displayName} are the same in the editor and over MCP. All are read-only, need no confirmation, and answer in Markdown. An answer that is too long is cut from the end, and says what was left out and the \`offset\` with which the same call goes on.`,
    ...sections,
    '## A tool name that another extension has taken',
    'The editor gives a tool name to the first extension that declares it. If another extension has taken one of these, this extension leaves that tool alone, reports the clash as a problem, and still answers through `@self`, the commands and MCP.',
  ];
}

function commandSections(): string[] {
  const sections = (Object.keys(COMMANDS) as CommandName[]).map((name) => {
    const { title } = COMMANDS[name];
    return `## The command “${title}”\n\n${ticked(commandId(name))}: ${COMMAND_HELP[name]}`;
  });
  return [`The commands are in the Command Palette under **${displayName}**. None calls a model.`, ...sections];
}

function settingSections(): string[] {
  const sections = Object.entries(settingsSchema.shape).map(([key, schema]) => {
    const id = `${SETTINGS_PREFIX}.${key}`;
    return `## ${id}\n\n${ticked(id)}: ${schema.description} Default: ${ticked(JSON.stringify(schema.parse(undefined)))}.`;
  });
  return [
    'An invalid setting is ignored and reported as a problem with its file and line; the others keep working. The command line and the MCP server read these settings from the workspace’s `.vscode/settings.json`.',
    ...sections,
    '## Paths in settings',
    'A relative path in a `selfKnowledge` setting belongs to the first workspace folder that has it, and `~` is the home folder. A workspace’s own settings cannot point outside the workspace, not even through a link. User settings can point anywhere.',
  ];
}

function findingSections(): string[] {
  return Object.entries<DocumentedFinding>({ ...FINDINGS, ...OTHER_FINDINGS }).map(
    ([code, { title, explanation, severity, fix }]) => {
      const advice = fix.replace(/(?<!\$)\{(\w+)\}/g, (_, name: string) => name.toUpperCase());
      return `## ${ticked(code)}: ${title}\n\n${explanation} ${USUALLY[severity]} Fix: ${advice}`;
    },
  );
}

function ticked(text: string): string {
  return `\`${text}\``;
}
