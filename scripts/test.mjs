// Runs the test files or folders named on the command line, or all of them. Flags go to mocha, as `--flag=value`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { provideCopilotCli } from './setup/copilot-cli.mjs';
import { main } from './setup/programs.mjs';
import { installDependencies, packageExtension, projectRoot } from './setup/project.mjs';
import { chooseRoute } from './setup/route.mjs';

const SUITES = ['test/unit', 'test/editor', 'test/agent'];

await main(async () => {
  const args = process.argv.slice(2);
  const flags = args.filter((arg) => arg.startsWith('-'));
  const named = args.filter((arg) => !arg.startsWith('-'));
  const specs = (named.length > 0 ? named : SUITES).map((spec) => (path.extname(spec) ? spec : `${spec}/**/*.test.ts`));

  installDependencies();
  const vsix = process.env.TEST_NO_VSIX ? undefined : packageExtension();
  const route = await chooseRoute();
  const env = { ...process.env, TEST_PROGRAMS: JSON.stringify({ route, vsix, copilot: provideCopilotCli() }) };
  // A desktop window may need the network to reach its display.
  const isolation = route.name === 'code-server' ? loopbackOnly() : [];
  console.log(`Editor: ${route.description}`);
  console.log(`Network: ${isolation.length > 0 ? 'loopback only' : 'not isolated'}`);

  const mocha = [process.execPath, 'node_modules/mocha/bin/mocha.js', '--reporter=test/support/reporter.cjs'];
  const strictness = ['--forbid-pending', '--fail-zero', '--exit', '--timeout=120000'];
  const [program, ...rest] = [...isolation, ...mocha, ...strictness, ...flags, ...specs];
  process.exitCode = spawnSync(program, rest, { cwd: projectRoot, env, stdio: 'inherit' }).status ?? 1;
});

/** The words that run a command where only loopback exists, if that is permitted: the editor and Copilot call home. */
function loopbackOnly() {
  const asUser = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const args = ['--net', ...asUser, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  return spawnSync('unshare', [...args, 'true']).status === 0 ? ['unshare', ...args] : [];
}
