import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import type { Agent } from '../../agents/agent';
import type { Installation } from '../../installation/installation';
import { InputError, messageOf } from '../../problem';
import type { Progress } from '../job';
import type { FromWorker, Request, ToWorker } from './protocol';
import type { Requests } from './service';
import { startDocsWorker } from './start';
import { programSetup } from '../sources/agent-sources';
import { docsSources } from '../sources/sources';

export interface DocsClientOptions {
  /** Hears of long work while it runs, and gets undefined when it has ended. */
  readonly onProgress?: (progress: Progress | undefined) => void;
  /** Starts the worker, where it is not the product's own `dist/docs-worker.js`. */
  readonly startWorker?: () => Worker;
}

/** What a request needs of a `Call`. */
export interface DocsCaller {
  readonly installation: Installation;
  readonly caller: { readonly signal: AbortSignal };
  /** The agent whose docs are the source `agent`. */
  readonly roster?: { readonly subject?: Agent };
}

interface Pending {
  readonly request: Request;
  readonly product: string;
  readonly resolve: (output: unknown) => void;
  readonly reject: (error: unknown) => void;
  readonly wasRetried: boolean;
}

const CLOSE_TIMEOUT_MS = 4000;

/** The docs, behind a worker that starts on first use, does nothing between requests, and is replaced if it dies. */
export class DocsClient {
  private readonly pending = new Map<number, Pending>();
  private worker?: Worker;
  private lastId = 0;
  private progressId?: number;
  private isDisposed = false;

  constructor(private readonly options: DocsClientOptions = {}) {}

  async ask<Name extends keyof Requests>(
    name: Name,
    input: Requests[Name]['input'],
    { installation, caller: { signal }, roster }: DocsCaller,
  ): Promise<Requests[Name]['output']> {
    signal.throwIfAborted();
    if (this.isDisposed) throw new Error('The docs are closed.');
    const id = (this.lastId += 1);
    const { cache, product, onlyDocs } = installation.places;
    const agent = onlyDocs ? undefined : roster?.subject;
    const program = agent && programSetup(agent, installation);
    const request: Request = {
      type: 'request',
      id,
      name,
      input,
      setup: { sources: docsSources(installation, agent), program, cache },
    };
    const cancel = (): void => {
      this.post({ type: 'cancel', id });
      this.pending.get(id)?.reject(signal.reason);
    };
    signal.addEventListener('abort', cancel);
    try {
      const output = await new Promise((resolve, reject) => {
        this.send({ request, product, resolve, reject, wasRetried: false });
      });
      return output as Requests[Name]['output'];
    } finally {
      signal.removeEventListener('abort', cancel);
      this.forget(id);
    }
  }

  /** Lets the worker finish writing its cache, then ends it. */
  async dispose(): Promise<void> {
    this.isDisposed = true;
    for (const { reject } of this.pending.values()) reject(new Error('The docs are closed.'));
    const { worker } = this;
    if (!worker) return;
    worker.ref();
    this.post({ type: 'close' });
    await once(worker, 'exit', { signal: AbortSignal.timeout(CLOSE_TIMEOUT_MS) }).catch(() => worker.terminate());
  }

  private send(pending: Pending): void {
    this.worker ??= this.start(pending.product);
    this.pending.set(pending.request.id, pending);
    this.worker.ref();
    this.post(pending.request);
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private forget(id: number): void {
    this.pending.delete(id);
    if (this.pending.size === 0 && !this.isDisposed) this.worker?.unref();
    if (this.progressId !== id) return;
    this.progressId = undefined;
    this.options.onProgress?.(undefined);
  }

  private start(product: string): Worker {
    const worker = this.options.startWorker?.() ?? startDocsWorker(product);
    let cause = 'it was stopped';
    return worker
      .on('message', (message: FromWorker) => {
        this.receive(message);
      })
      .on('error', (error) => (cause = messageOf(error)))
      .on('exit', () => {
        this.worker = undefined;
        if (!this.isDisposed) this.retry(cause);
      });
  }

  private receive(message: FromWorker): void {
    const pending = this.pending.get(message.id);
    if (!pending) return;
    if (message.type === 'answer') pending.resolve(message.output);
    else if (message.type === 'failure')
      pending.reject(new (message.isInputError ? InputError : Error)(message.message));
    else {
      this.progressId = message.id;
      this.options.onProgress?.(message.progress);
    }
  }

  /** Every request is read-only, so one that a dead worker took with it can simply be sent again, once. */
  private retry(cause: string): void {
    for (const pending of this.pending.values()) {
      if (pending.wasRetried) pending.reject(new Error(`The docs worker ended twice during this request: ${cause}.`));
      else this.send({ ...pending, wasRetried: true });
    }
  }
}
