#!/usr/bin/env node
import path from 'node:path';
import { runProgram } from './terminal/program';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the answer ends.
  if (error.code === 'EPIPE') process.exit();
  throw error;
});

void runProgram(process.argv.slice(2), path.dirname(__dirname)).then((exitCode) => {
  process.exitCode = exitCode;
});
