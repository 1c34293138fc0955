import * as vscode from 'vscode';

const SETTLE_MS = 250;
const TOOL_POLL_MS = 2000;
/** What is gone cannot be asked whether it was a folder, so an extension is taken to mean a file. */
const FILE_OR_UNREAD_FOLDER = /[^/]\.[a-z]\w*$|\/(\.git|node_modules)\//i;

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
    // Files outside the workspace have no watcher: they change by a save here, or while the person is elsewhere.
    vscode.workspace.onDidSaveTextDocument,
  ];
  const onFocus = vscode.window.onDidChangeWindowState(({ focused, active }) => {
    if (focused && active) onChange();
  });
  return vscode.Disposable.from(
    ...watchers,
    ...events.map((event) => event(onChange)),
    onFocus,
    watchFolders(onChange),
  );
}

/** A folder that is renamed, moved or deleted is reported alone, and so matches no glob of the files in it. */
function watchFolders(onChange: () => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher('**', false, true);
  const onPath = ({ path }: vscode.Uri): void => {
    if (!FILE_OR_UNREAD_FOLDER.test(path)) onChange();
  };
  return vscode.Disposable.from(watcher, watcher.onDidCreate(onPath), watcher.onDidDelete(onPath));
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
