import * as vscode from 'vscode';
import { VIEWS, type ViewName } from '../../contributions/ids';
import { CUSTOMIZATION_GLOBS } from '../../agents/watched-paths';
import type { ViewContent } from '../../view/node';
import { Tree } from './tree';
import { Debounced, pollTools, watchInstallation } from '../watch';

const DOCS_GLOBS = ['**/*.{md,mdx,markdown,rst,adoc}', '**/topics.json'];

/** The sidebar's views. They cost nothing until one is shown. While all are hidden, only the badge follows changes. */
export class Sidebar implements vscode.Disposable {
  private readonly trees: Tree[];
  private readonly problems?: Tree;
  private readonly update: Debounced;
  private watching?: vscode.Disposable;

  constructor(load: (view: ViewName) => Promise<ViewContent>, onChange: () => void, log: vscode.LogOutputChannel) {
    this.update = new Debounced(onChange);
    this.trees = Object.entries(VIEWS).map(([name, id]) => new Tree(id, () => load(name as ViewName), log));
    this.problems = this.trees.find(({ id }) => id === VIEWS.problems);
    for (const tree of this.trees) {
      tree.view.onDidChangeVisibility(({ visible }) => {
        if (visible) this.update.request();
        this.watch();
      });
    }
  }

  refresh(): void {
    for (const tree of this.trees) if (tree.view.visible) tree.refresh();
    if (this.watching && !this.problems?.view.visible) void this.problems?.refreshBadge();
  }

  dispose(): void {
    this.watching?.dispose();
    vscode.Disposable.from(this.update, ...this.trees).dispose();
  }

  private watch(): void {
    const { request } = this.update;
    this.watching?.dispose();
    this.watching = this.trees.some(({ view }) => view.visible)
      ? vscode.Disposable.from(watchInstallation([...CUSTOMIZATION_GLOBS, ...DOCS_GLOBS], request), pollTools(request))
      : watchInstallation(CUSTOMIZATION_GLOBS, request);
  }
}
