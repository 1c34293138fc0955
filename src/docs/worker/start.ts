import path from 'node:path';
import { Worker } from 'node:worker_threads';

/** V8 lets a heap whose limit is 2 GB or more grow to four times its live size between collections. */
const OPTIONS = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 1900 } };

let waiting: Worker | undefined;

/** `product` is the folder where this product is installed. */
export function startDocsWorker(product: string): Worker {
  const worker = waiting ?? new Worker(path.join(product, 'dist', 'docs-worker.js'), OPTIONS);
  waiting = undefined;
  return worker;
}

/** Starts the next worker now, so that it loads while the caller does. One that fails is started again when it is needed. */
export function prestartDocsWorker(product: string): void {
  waiting = startDocsWorker(product).on('error', () => (waiting = undefined));
  waiting.unref();
}
