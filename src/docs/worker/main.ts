// The entry of the docs worker: wiring only.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import pLimit from 'p-limit';
import { InputError, messageOf } from '../../problem';
import { Job } from '../job';
import type { FromWorker, Request, ToWorker } from './protocol';
import { DocsService, type Requests } from './service';

const service = new DocsService(createHash('sha256').update(readFileSync(__filename)).digest('hex'));
const running = new Map<number, AbortController>();
const saves = pLimit(1);

function send(message: FromWorker): void {
  parentPort?.postMessage(message);
}

async function serve<Name extends keyof Requests>({ id, name, input, setup }: Request<Name>): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const job = new Job(controller.signal, (progress) => {
    send({ id, type: 'progress', progress });
  });
  try {
    send({ id, type: 'answer', output: await service.handlers(setup, job)[name](input) });
  } catch (error) {
    send({ id, type: 'failure', message: messageOf(error), isInputError: error instanceof InputError });
  }
  running.delete(id);
  if (running.size === 0) await saves(() => service.save());
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.type === 'request') void serve(message);
  else if (message.type === 'cancel') running.get(message.id)?.abort();
  // In a worker, this ends only the thread.
  else void saves(() => process.exit());
});
