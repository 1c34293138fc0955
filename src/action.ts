// What a click does, on any screen: in the sidebar, a picker, a page or a chat.
import * as z from 'zod';
import { commandId, COMMANDS, PERFORM_COMMAND, type CommandName } from './contributions/ids';

const locationSchema = z.object({ file: z.string(), line: z.number() });

export const pageSchema = z.object({
  title: z.string(),
  report: z.enum(['about', 'capability', 'need', 'why', 'docs', 'read', 'catalog', 'prompt', 'change', 'migration']),
  input: z.record(z.string(), z.unknown()).optional(),
});

/** An action may come back from a link, so it can run only these commands. */
const commandSchema = z.enum([
  ...(Object.keys(COMMANDS) as CommandName[]).map(commandId),
  'workbench.action.openSettings',
  'workbench.action.openGlobalKeybindings',
  'workbench.extensions.search',
]);

export const actionSchema = z.union([
  z.object({ open: locationSchema }),
  z.object({ show: pageSchema }),
  z.object({ compare: z.tuple([pageSchema, pageSchema]), title: z.string() }),
  z.object({ run: commandSchema, argument: z.string().optional() }),
]);

/** A line of a file, by its absolute path. */
export type Location = z.output<typeof locationSchema>;

/** A read-only document that the editor shows: a question to a report. */
export type Page = z.output<typeof pageSchema>;

export type Action = z.output<typeof actionSchema>;

/** A next step under an answer. Its label is plain text. */
export interface Button {
  readonly label: string;
  readonly action: Action;
}

/** The address of a link that performs an action. */
export function addressOf(action: Action): string {
  // The editor decodes the address twice, and a parenthesis would end a Markdown link.
  const json = JSON.stringify([action]).replace(/[%()]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
  return `command:${PERFORM_COMMAND}?${encodeURIComponent(json)}`;
}

const ABOUT_TITLES = {
  now: 'Agent',
  guide: 'Guide',
  topics: 'Docs topics',
  problems: 'What does not load',
  cost: 'Prompt cost',
  changes: 'Changes',
};

export function showAbout(part: keyof typeof ABOUT_TITLES): Action {
  return { show: { title: ABOUT_TITLES[part], report: 'about', input: { part } } };
}

export function showCapability({ kind, name }: { kind: string; name: string }): Action {
  return { show: { title: name, report: 'capability', input: { name: `${kind}:${name}` } } };
}

export function showPassage(id: string, title: string): Action {
  return { show: { title, report: 'read', input: { id } } };
}

/** The button of one of this extension's commands. */
export function commandButton(name: CommandName): Button {
  return { label: COMMANDS[name].title, action: { run: commandId(name) } };
}
