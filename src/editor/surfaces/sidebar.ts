import * as vscode from 'vscode';
import { VIEWS, type ViewName } from '../../contributions/ids';
import { CUSTOMIZATION_GLOBS } from '../../agents/watched-paths';
import type { ViewContent } from '../../view/node';
import { Tree } from './tree';
import { Debounced, pollTools, watchInstallation } from '../watch';

/** The sidebar's views. They follow changes while one is visible, and cost nothing while none is. */
export class Sidebar implements vscode.Disposable {
  private readonly trees: Tree[];
  private readonly update: Debounced;
  private watching?: vscode.Disposable;

  constructor(load: (view: ViewName) => Promise<ViewContent>, onChange: () => void, log: vscode.LogOutputChannel) {
    this.update = new Debounced(onChange);
    this.trees = Object.entries(VIEWS).map(([name, id]) => new Tree(id, () => load(name as ViewName), log));
    for (const tree of this.trees) {
      tree.view.onDidChangeVisibility(({ visible }) => {
        if (visible) this.update.request();
        this.watchWhileVisible();
      });
    }
  }

  refresh(): void {
    for (const tree of this.trees) if (tree.view.visible) tree.refresh();
  }

  dispose(): void {
    this.watching?.dispose();
    vscode.Disposable.from(this.update, ...this.trees).dispose();
  }

  private watchWhileVisible(): void {
    if (this.trees.some(({ view }) => view.visible)) {
      const { request } = this.update;
      const globs = [...CUSTOMIZATION_GLOBS, '**/*.{md,mdx,markdown}'];
      this.watching ??= vscode.Disposable.from(watchInstallation(globs, request), pollTools(request));
    } else {
      this.watching?.dispose();
      this.watching = undefined;
    }
  }
}
