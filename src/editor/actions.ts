import * as vscode from 'vscode';
import type { Action, Location, Page } from '../action';
import { compact } from '../compact';
import { PAGE_SCHEME, SHOW_PAGE_COMMAND } from '../contributions/ids';

/** The address holds the question, not the answer, so a document that is reopened is never stale. */
function documentUri(page: Page): vscode.Uri {
  const name = page.title.replace(/[^\p{L}\p{N} ._-]+/gu, ' ').slice(0, 60);
  return vscode.Uri.from({ scheme: PAGE_SCHEME, path: `/${name}.txt`, query: JSON.stringify(page) });
}

/** The editor's command that carries out an action. */
export function commandFor(action: Action): vscode.Command & { arguments: unknown[] } {
  if ('show' in action) return { title: 'Show', command: SHOW_PAGE_COMMAND, arguments: [action.show] };
  if ('run' in action) return { title: 'Run', command: action.run, arguments: compact(action.argument) };
  if ('compare' in action) {
    return { title: 'Compare', command: 'vscode.diff', arguments: [...action.compare.map(documentUri), action.title] };
  }
  const { uri, range } = locationOf(action.open);
  return { title: 'Open', command: 'vscode.open', arguments: [uri, { selection: range }] };
}

export async function perform(action: Action): Promise<void> {
  const { command, arguments: args } = commandFor(action);
  await vscode.commands.executeCommand(command, ...args);
}

export function locationOf({ file, line }: Location): vscode.Location {
  return new vscode.Location(vscode.Uri.file(file), new vscode.Position(Math.max(0, line - 1), 0));
}
