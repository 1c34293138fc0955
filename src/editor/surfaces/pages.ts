import * as vscode from 'vscode';
import type { Page } from '../../action';
import { PAGE_SCHEME, PERFORM_COMMAND } from '../../contributions/ids';
import { oneLine } from '../../text/markdown';
import type { Runtime } from '../runtime';

interface Tab {
  readonly panel: vscode.WebviewPanel;
  page: Page;
}

/** The read-only pages that commands, links and the sidebar open, and the two sides of a diff. */
export class Pages implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(PAGE_SCHEME, this);
  /** One tab for each kind of page, so that going through a list does not open a tab for each row. */
  private readonly tabs = new Map<string, Tab>();

  constructor(
    private readonly runtime: () => Promise<Runtime>,
    private readonly icon: vscode.Uri,
  ) {}

  async show(page: Page): Promise<void> {
    const kind = page.report === 'about' ? page.title : page.report;
    const tab = this.tabs.get(kind) ?? this.openTab(kind, page);
    tab.page = page;
    tab.panel.title = oneLine(page.title, 40);
    tab.panel.reveal();
    await this.fill(tab);
  }

  async provideTextDocumentContent(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
    return (await this.runtime()).pageText(uri, token);
  }

  refresh(): void {
    for (const tab of this.tabs.values()) if (tab.panel.visible) void this.fill(tab);
    // The editor keeps a document's text for minutes after it is closed, and would show it again.
    for (const { uri } of vscode.workspace.textDocuments) if (uri.scheme === PAGE_SCHEME) this.changed.fire(uri);
  }

  dispose(): void {
    const panels = [...this.tabs.values()].map(({ panel }) => panel);
    vscode.Disposable.from(this.registration, this.changed, ...panels).dispose();
  }

  private openTab(kind: string, page: Page): Tab {
    const options = { enableCommandUris: [PERFORM_COMMAND], enableFindWidget: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel(PAGE_SCHEME, '', vscode.ViewColumn.Active, options);
    const tab = { panel, page };
    panel.iconPath = this.icon;
    panel.onDidChangeViewState(() => panel.active && this.fill(tab));
    panel.onDidDispose(() => this.tabs.delete(kind));
    this.tabs.set(kind, tab);
    return tab;
  }

  private async fill(tab: Tab): Promise<void> {
    const { page } = tab;
    const html = await (await this.runtime()).pageHtml(page);
    const isStillShown = tab.page === page && [...this.tabs.values()].includes(tab);
    if (isStillShown) tab.panel.webview.html = html;
  }
}
