// Runs the test files or folders named on the command line, or all of them. Flags go to mocha, as `--flag=value`.
import path from 'node:path';
import { main } from './setup/programs.mjs';
import { runWithPrograms } from './setup/run-with-programs.mjs';

const SUITES = ['test/unit', 'test/editor', 'test/agents'];

await main(async () => {
  const args = process.argv.slice(2);
  const flags = args.filter((arg) => arg.startsWith('-'));
  const named = args.filter((arg) => !arg.startsWith('-'));
  const specs = (named.length > 0 ? named : SUITES).map((spec) => (path.extname(spec) ? spec : `${spec}/**/*.test.ts`));

  const mocha = ['node_modules/mocha/bin/mocha.js', '--reporter=test/support/reporter.cjs'];
  const strictness = ['--forbid-pending', '--fail-zero', '--exit', '--timeout=120000'];
  await runWithPrograms([...mocha, ...strictness, ...flags, ...specs]);
});
