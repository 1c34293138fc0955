import path from 'node:path';
import type { ApprovalContext, WrittenRule } from '../../../../approvals/approval';
import { parseJsonc } from '../../../../files/jsonc';
import { isRecord } from '../../../../is-record';
import { DEFAULT_RULES } from './default-rules';

export const AUTO_APPROVE = 'chat.tools.terminal.autoApprove';

/** One key of the setting `chat.tools.terminal.autoApprove`. */
export interface TerminalRule {
  readonly key: string;
  /** Undefined for a value that is neither true nor false, which the editor ignores. */
  readonly approves?: boolean;
  readonly matchesWholeLine: boolean;
  /** Undefined for a key that the editor cannot use. */
  readonly pattern?: RegExp;
  /** Absent for a default. */
  readonly written?: Required<WrittenRule>;
}

export interface TerminalSettings {
  readonly rules: readonly TerminalRule[];
  readonly valueOf: (id: string) => unknown;
  /** A setting as the rule that decides. */
  readonly asRule: (id: string) => WrittenRule;
}

/** The editor's settings on shell commands. In the editor their values are its own, and the files only say where. */
export async function readTerminalSettings({ installation, disk }: ApprovalContext): Promise<TerminalSettings> {
  const { app, places, trusted, editorSetting } = installation;
  const [root, ...otherRoots] = places.roots;
  // A folder's own settings count only while it is the whole workspace.
  const folders = [trusted && root && otherRoots.length === 0 && path.join(root.path, '.vscode'), places.profile];
  const documents = await Promise.all(
    folders
      .filter((folder) => typeof folder === 'string')
      .map(async (folder) => {
        const file = path.join(folder, 'settings.json');
        const read = await disk.read(file);
        const { value, lineOf } = parseJsonc('text' in read ? read.text : '');
        return { file, lineOf, values: isRecord(value) ? value : {} };
      }),
  );
  const isInEditor = app.surface === 'editor';
  const holderOf = (id: string) => documents.find(({ values }) => Object.hasOwn(values, id));
  const valueOf = (id: string): unknown => (isInEditor ? editorSetting(id) : holderOf(id)?.values[id]);
  const inFiles = documents.map((document) => ({ ...document, rules: recordOf(document.values[AUTO_APPROVE]) }));
  const effective = isInEditor
    ? recordOf(editorSetting(AUTO_APPROVE))
    : inFiles.reduceRight<Record<string, unknown>>((merged, { rules }) => ({ ...merged, ...rules }), DEFAULT_RULES);
  const ignoresDefaults = valueOf('chat.tools.terminal.ignoreDefaultAutoApproveRules') === true;

  const rules = Object.entries(effective).flatMap(([key, value]): TerminalRule[] => {
    const holder = inFiles.find((each) => Object.hasOwn(each.rules, key));
    if (value === null || (ignoresDefaults && !holder)) return [];
    const approves = isRecord(value) ? value.approve : value;
    return [
      {
        key,
        approves: typeof approves === 'boolean' ? approves : undefined,
        matchesWholeLine: isRecord(value) && value.matchCommandLine === true,
        pattern: patternOf(key, app.platform === 'win32'),
        written: holder && { text: entryText(key, value), file: holder.file, line: holder.lineOf([AUTO_APPROVE, key]) },
      },
    ];
  });
  const asRule = (id: string): WrittenRule => {
    const holder = holderOf(id);
    return { text: entryText(id, valueOf(id)), file: holder?.file, line: holder?.lineOf([id]) };
  };
  return { rules, valueOf, asRule };
}

export function entryText(key: string, value: unknown): string {
  return `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
}

export function isRegexKey(key: string): boolean {
  return /^\/.+\/[dgimsuvy]*$/.test(key);
}

/** The narrowest key that matches a command. */
export function keyFor(command: string): string {
  return /\w$/.test(command) ? command : `/^${escaped(command)}$/`;
}

/** A literal key matches a command's start up to a word boundary. PowerShell's commands match in any letter case. */
function patternOf(key: string, ignoresCase: boolean): RegExp | undefined {
  const end = key.lastIndexOf('/');
  const anySeparator = escaped(key).replace(/\\\\|\//g, String.raw`[/\\]`);
  const [source, flags] = isRegexKey(key)
    ? // Node 20 cannot compile a group with flags of its own, which the editor's defaults use.
      [key.slice(1, end).replace(/\(\?-?[ims]+:/g, '(?:'), key.slice(end + 1).replace(/[gy]/g, '')]
    : [`^${/[/\\]/.test(key) ? String.raw`(?:\.[/\\])?` : ''}${anySeparator}\\b`, ''];
  try {
    const pattern = new RegExp(source, ignoresCase && !flags.includes('i') ? `${flags}i` : flags);
    // The editor drops a pattern that matches the empty text, unless it is the one for all commands.
    return key === '' || (pattern.test('') && !['.*', '^', '$'].includes(source)) ? undefined : pattern;
  } catch {
    return undefined;
  }
}

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}
