import { setImmediate } from 'node:timers/promises';

export interface Progress {
  /** The title of the source that is being indexed. */
  readonly source: string;
  readonly done: number;
  readonly total: number;
}

const SLICE_MS = 20;

/** One request's work in the worker, which uses the faster synchronous file calls and so must pause by itself. */
export class Job {
  private pausedAt = performance.now();

  constructor(
    readonly signal: AbortSignal,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** Call it often in long work: now and then it lets other requests and cancellations in. */
  async pause(progress?: Progress): Promise<void> {
    if (performance.now() - this.pausedAt > SLICE_MS) {
      if (progress) this.onProgress(progress);
      await setImmediate();
      this.pausedAt = performance.now();
    }
    this.signal.throwIfAborted();
  }
}
