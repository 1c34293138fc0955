import * as vscode from 'vscode';
import { oneLine } from '../text/markdown';

/** Answers a command that the person ran. */
export function notify(kind: 'info' | 'error', message: string): void {
  // A notification makes a link of `[text](command:…)`, and has no escape for it.
  const text = oneLine(message, 500).replaceAll('](', '] (');
  void (kind === 'info' ? vscode.window.showInformationMessage(text) : vscode.window.showErrorMessage(text));
}
