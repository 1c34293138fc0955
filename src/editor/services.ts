import type * as vscode from 'vscode';
import type { Call } from '../call/call';
import type { Host } from '../call/host';

/** What the editor's surfaces work with. */
export interface Services {
  readonly host: Host;
  readonly context: vscode.ExtensionContext;
  readonly log: vscode.LogOutputChannel;
  /** A fresh view of the installation for a person, outside any chat. */
  readonly startCall: () => Promise<Call>;
}
