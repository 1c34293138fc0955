#!/usr/bin/env node
import path from 'node:path';
import { OWN_FAILURE, runProgram } from './terminal/program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the answer ends.
  if (error.code === 'EPIPE') process.exit();
  const cause = error.code === 'ENOSPC' ? 'the disk is full' : error.message;
  process.stderr.write(`self-knowledge: The answer could not be written: ${cause}.\n`);
  process.exit(OWN_FAILURE);
});

// A write past a limit on file sizes is to fail like any other. Unheard, the signal makes write-file-atomic end the process.
process.on('SIGXFSZ', () => undefined);

void runProgram(process.argv.slice(2), path.dirname(__dirname)).then((exitCode) => {
  process.exitCode = exitCode;
});
