#!/usr/bin/env node
import path from 'node:path';
import { prestartDocsWorker } from './docs/worker/start';
import { OWN_FAILURE } from './terminal/exit-codes';

const product = path.dirname(__dirname);
const args = process.argv.slice(2);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the answer ends.
  if (error.code === 'EPIPE') process.exit();
  const cause = error.code === 'ENOSPC' ? 'the disk is full' : error.message;
  process.stderr.write(`self-knowledge: The answer could not be written: ${cause}.\n`);
  process.exit(OWN_FAILURE);
});

// A write past a limit on file sizes is to fail like any other. Unheard, the signal makes write-file-atomic end the process.
process.on('SIGXFSZ', () => undefined);

// The worker takes as long to load as the program, so the two load side by side.
if (args[0] === 'docs' || args[0] === 'read') prestartDocsWorker(product);

void import('./terminal/program').then(async ({ runProgram }) => {
  process.exitCode = await runProgram(args, product);
});
