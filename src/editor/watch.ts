import * as vscode from 'vscode';

const SETTLE_MS = 250;
const TOOL_POLL_MS = 2000;

/** Calls `action` once a burst of requests has settled. */
export class Debounced implements vscode.Disposable {
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly action: () => void,
    private readonly delayMs = SETTLE_MS,
  ) {}

  readonly request = (): void => {
    clearTimeout(this.timer);
    this.timer = setTimeout(this.action, this.delayMs);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }
}

/** Reports each event that may change what the installation is. It does no work between events. */
export function watchInstallation(globs: readonly string[], onChange: () => void): vscode.Disposable {
  const watchers = globs.map((glob) => vscode.workspace.createFileSystemWatcher(glob));
  const events: vscode.Event<unknown>[] = [
    ...watchers.flatMap(({ onDidCreate, onDidChange, onDidDelete }) => [onDidCreate, onDidChange, onDidDelete]),
    vscode.extensions.onDidChange,
    vscode.workspace.onDidChangeConfiguration,
    vscode.workspace.onDidChangeWorkspaceFolders,
    vscode.workspace.onDidGrantWorkspaceTrust,
    // A folder's deletion or renaming matches no glob of the files in it.
    vscode.workspace.onDidDeleteFiles,
    vscode.workspace.onDidRenameFiles,
    // Files outside the workspace have no watcher: they change by a save here, or while the person is elsewhere.
    vscode.workspace.onDidSaveTextDocument,
  ];
  const onFocus = vscode.window.onDidChangeWindowState(({ focused, active }) => {
    if (focused && active) onChange();
  });
  return vscode.Disposable.from(...watchers, ...events.map((event) => event(onChange)), onFocus);
}

/** `lm.tools` has no event, but its objects are replaced whenever the registry changes. */
export function pollTools(onChange: () => void): vscode.Disposable {
  let last = vscode.lm.tools;
  const timer = setInterval(() => {
    const now = vscode.lm.tools;
    if (now.length !== last.length || now.some((tool, index) => tool !== last[index])) onChange();
    last = now;
  }, TOOL_POLL_MS);
  return new vscode.Disposable(() => {
    clearInterval(timer);
  });
}
