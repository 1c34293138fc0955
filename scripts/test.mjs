// Runs the test files or folders named on the command line, or else the lint and every test.
// Flags go to mocha, as `--flag=value`.
// `--agent=ID` runs the conformance suite for one agent, and starts no editor if that agent runs in a terminal.
import path from 'node:path';
import { terminalAgents } from './setup/agents.mjs';
import { main, npm } from './setup/programs.mjs';
import { checkInstallFromGit, installDependencies, projectRoot } from './setup/project.mjs';
import { runWithAgent, runWithPrograms } from './setup/run-with-programs.mjs';

const SUITES = ['test/unit', 'test/editor', 'test/agents'];

await main(async () => {
  const args = process.argv.slice(2);
  if (args.length === 0) {
    installDependencies();
    npm(['run', '--silent', 'lint'], { cwd: projectRoot });
    checkInstallFromGit();
  }
  const agent = args.find((arg) => arg.startsWith('--agent='))?.split('=')[1];
  const flags = args.filter((arg) => arg.startsWith('-') && !/^--agent=/.test(arg));
  const named = args.filter((arg) => !arg.startsWith('-'));
  if (agent && named.length === 0) {
    named.push('test/agents/conformance.test.ts');
    process.env.TEST_AGENT = agent;
  }
  const specs = (named.length > 0 ? named : SUITES).map((spec) => (path.extname(spec) ? spec : `${spec}/**/*.test.ts`));

  const mocha = ['node_modules/mocha/bin/mocha.js', '--reporter=test/support/reporter.cjs'];
  const strictness = ['--forbid-pending', '--fail-zero', '--exit', '--timeout=120000'];
  const nodeArguments = [...mocha, ...strictness, ...flags, ...specs];
  if (terminalAgents().includes(agent)) runWithAgent(agent, nodeArguments);
  else await runWithPrograms(nodeArguments);
});
