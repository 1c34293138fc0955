import * as vscode from 'vscode';
import type { Progress } from '../../docs/job';

/** Shows the docs worker's progress in the status bar, from its first report until it reports the end. */
export function indexingProgress(): (progress: Progress | undefined) => void {
  let shown: { bar: vscode.Progress<{ message: string }>; end: () => void } | undefined;
  return (progress) => {
    if (!progress) {
      shown?.end();
      shown = undefined;
      return;
    }
    if (!shown) {
      const options = { location: vscode.ProgressLocation.Window, title: 'Indexing docs' };
      void vscode.window.withProgress(options, (bar) => new Promise<void>((end) => (shown = { bar, end })));
    }
    shown?.bar.report({ message: `${progress.done} of ${progress.total} pages` });
  };
}
