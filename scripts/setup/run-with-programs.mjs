import { spawnSync } from 'node:child_process';
import { provideCopilotCli } from './copilot-cli.mjs';
import { installDependencies, packageExtension, projectRoot } from './project.mjs';
import { chooseRoute } from './route.mjs';

/** Runs Node with the packaged extension, an editor and the Copilot CLI at hand, and takes on its exit code. */
export async function runWithPrograms(nodeArguments) {
  installDependencies();
  const vsix = packageExtension();
  const route = await chooseRoute();
  const env = { ...process.env, TEST_PROGRAMS: JSON.stringify({ route, vsix, copilot: provideCopilotCli() }) };
  // A desktop window may need the network to reach its display.
  const isolation = route.name === 'code-server' ? loopbackOnly() : [];
  console.log(`Editor: ${route.description}`);
  console.log(`Network: ${isolation.length > 0 ? 'loopback only' : 'not isolated'}`);

  const [program, ...rest] = [...isolation, process.execPath, ...nodeArguments];
  process.exitCode = spawnSync(program, rest, { cwd: projectRoot, env, stdio: 'inherit' }).status ?? 1;
}

/** The words that run a command where only loopback exists, if that is permitted: the editor and Copilot call home. */
function loopbackOnly() {
  const asUser = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const args = ['--net', ...asUser, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  return spawnSync('unshare', [...args, 'true']).status === 0 ? ['unshare', ...args] : [];
}
