import * as vscode from 'vscode';
import { PAGE_SCHEME } from '../contributions/ids';
import type { Action } from '../view/node';
import type { Page } from '../view/pages';

/** The address holds the question, not the answer, so a page that is reopened is never stale. */
function pageUri(page: Page): vscode.Uri {
  const name = page.title.replace(/[^\p{L}\p{N} ._-]+/gu, ' ').slice(0, 60);
  // The sides of a change are somebody else's text, unescaped.
  const suffix = page.report === 'change' ? 'txt' : 'md';
  return vscode.Uri.from({ scheme: PAGE_SCHEME, path: `/${name}.${suffix}`, query: JSON.stringify(page) });
}

/** The editor's own command that carries out an action. */
export function commandFor(action: Action): vscode.Command & { arguments: unknown[] } {
  if ('show' in action) return { title: 'Show', command: 'markdown.showPreview', arguments: [pageUri(action.show)] };
  if ('compare' in action) {
    return { title: 'Compare', command: 'vscode.diff', arguments: [...action.compare.map(pageUri), action.title] };
  }
  const { uri, range } = locationOf(action.open);
  return { title: 'Open', command: 'vscode.open', arguments: [uri, { selection: range }] };
}

export async function perform(action: Action): Promise<void> {
  const { command, arguments: args } = commandFor(action);
  await vscode.commands.executeCommand(command, ...args);
}

export function locationOf({ file, line }: { file: string; line: number }): vscode.Location {
  return new vscode.Location(vscode.Uri.file(file), new vscode.Position(Math.max(0, line - 1), 0));
}
