import * as vscode from 'vscode';
import { PAGE_SCHEME } from '../../contributions/ids';
import type { Runtime } from '../runtime';

/** Serves the read-only pages that the commands and the sidebar open. */
export class Pages implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(PAGE_SCHEME, this);

  constructor(private readonly runtime: () => Promise<Runtime>) {}

  async provideTextDocumentContent(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    return (await this.runtime()).page(uri, token);
  }

  /** The editor keeps a page's text for minutes after it is closed, and would show it again. */
  refresh(): void {
    for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === PAGE_SCHEME) this.changed.fire(uri);
  }

  dispose(): void {
    this.registration.dispose();
    this.changed.dispose();
  }
}
