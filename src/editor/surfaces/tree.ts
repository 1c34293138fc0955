import * as vscode from 'vscode';
import { messageOf } from '../../problem';
import { oneLine, printable } from '../../text/markdown';
import type { TreeNode, ViewContent } from '../../view/node';
import { commandFor } from '../actions';
import { Debounced } from '../watch';

/** The editor asks for a tree level by level, so a load has ended only when it has stopped asking. */
const QUIET_MS = 600;

/** A node with an id that is unique in its tree, so that the editor keeps it expanded across refreshes. */
export interface Row extends TreeNode {
  readonly id: string;
}

/** Shows nodes in one view of the sidebar. */
export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Row>;
  private pendingLoads = 0;
  private isBusy = false;
  private isStale = false;
  private readonly quiet = new Debounced(() => {
    this.isBusy = this.pendingLoads > 0;
    if (this.isStale) this.refresh();
  }, QUIET_MS);

  constructor(
    readonly id: string,
    private readonly load: () => Promise<ViewContent>,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  /** Waits for a load that is under way: a refresh in the middle of one can leave the editor's rows without children. */
  refresh(): void {
    this.isStale = this.isBusy;
    if (this.isBusy) return;
    this.isBusy = true;
    this.quiet.request();
    this.changed.fire(undefined);
  }

  /** The editor asks a hidden view for nothing, but goes on showing its badge. */
  async refreshBadge(): Promise<void> {
    this.view.badge = (await this.load().catch(() => undefined))?.badge;
  }

  async getChildren(parent?: Row): Promise<Row[]> {
    const seen = new Map<string, number>();
    return (await this.nodesUnder(parent)).map((node) => {
      const key = node.key ?? node.label;
      const twins = seen.get(key) ?? 0;
      seen.set(key, twins + 1);
      return { ...node, id: `${parent?.id ?? ''}/${twins}:${encodeURIComponent(oneLine(key).toWellFormed())}` };
    });
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
    const label = oneLine(row.label, 200);
    const description = oneLine(row.description ?? '', 200);
    const state = row.children ? (row.expanded ? Expanded : Collapsed) : None;
    return Object.assign(new vscode.TreeItem(label, state), {
      id: row.id,
      description,
      // A string, unlike a MarkdownString, is never rendered.
      tooltip: printable(row.tooltip ?? [label, description].filter(Boolean).join('\n')).slice(0, 1000),
      iconPath: row.icon === undefined ? undefined : themeIcon(row.icon),
      command: row.action && commandFor(row.action),
      contextValue: [row.source && 'source', row.offers].filter(Boolean).join(' '),
      accessibilityInformation: { label: [label, description].filter(Boolean).join(', ') },
    });
  }

  dispose(): void {
    this.quiet.dispose();
    this.view.dispose();
    this.changed.dispose();
  }

  private async nodesUnder(parent?: Row): Promise<readonly TreeNode[]> {
    this.pendingLoads += 1;
    this.isBusy = true;
    try {
      if (parent) return (await parent.children?.()) ?? [];
      const { nodes, summary, badge } = await this.load();
      this.view.description = summary;
      this.view.badge = badge;
      return nodes;
    } catch (error) {
      this.log.error(messageOf(error));
      return [{ label: 'Could not be read', description: messageOf(error), icon: 'error' }];
    } finally {
      this.pendingLoads -= 1;
      this.quiet.request();
    }
  }
}

/** The icons of severities take the colours that the Problems panel gives them. */
function themeIcon(name: string): vscode.ThemeIcon {
  const color = { error: 'problemsErrorIcon', warning: 'problemsWarningIcon' }[name];
  return new vscode.ThemeIcon(name, color === undefined ? undefined : new vscode.ThemeColor(`${color}.foreground`));
}
