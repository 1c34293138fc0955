import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type * as vscode from 'vscode';
import { listen } from '../loopback';

/** Runs in the extension host, so it can close over nothing. `state` lasts between calls. */
export type InEditor<A, R> = (
  api: typeof vscode,
  argument: A,
  state: { context: vscode.ExtensionContext } & Record<string, any>,
) => R | Thenable<R>;

/** The tests' end of `test/fixtures/driver`, which connects once for each extension host that starts. */
export class Driver {
  readonly hosts: Socket[] = [];
  private lastId = 0;
  private readonly waiting = new Map<number, (answer: { value?: unknown; error?: string }) => void>();
  private readonly server = createServer((socket) => {
    this.hosts.push(socket);
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .on('line', (line) => {
        const answer = JSON.parse(line);
        this.waiting.get(answer.id)?.(answer);
      });
  });

  start() {
    return listen(this.server);
  }

  stop() {
    this.server.close();
    for (const host of this.hosts) host.destroy();
  }

  run<A, R>(work: InEditor<A, R>, argument?: A): Promise<R> {
    const id = ++this.lastId;
    const host = this.hosts.findLast((socket) => !socket.destroyed);
    if (!host) return Promise.reject(new Error('No extension host is running.'));
    return new Promise((resolve, reject) => {
      const onClose = () => reject(new Error('The extension host ended before it answered.'));
      host.once('close', onClose);
      this.waiting.set(id, ({ value, error }) => {
        this.waiting.delete(id);
        host.off('close', onClose);
        if (error === undefined) resolve(value as R);
        else reject(new Error(`In the editor: ${error}`));
      });
      host.write(`${JSON.stringify({ id, source: String(work), argument })}\n`);
    });
  }
}
