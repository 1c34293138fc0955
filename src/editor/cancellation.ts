import * as vscode from 'vscode';

/** Runs work that knows only `AbortSignal` under the editor's cancellation. */
export async function withSignal<T>(
  token: vscode.CancellationToken,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const abort = (): void => {
    controller.abort(new vscode.CancellationError());
  };
  const listener = token.onCancellationRequested(abort);
  if (token.isCancellationRequested) abort();
  try {
    return await work(controller.signal);
  } finally {
    listener.dispose();
  }
}
