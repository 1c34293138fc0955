import { spawnSync } from 'node:child_process';
import { provideAgents, terminalAgents } from './agents.mjs';
import { npm } from './programs.mjs';
import { installDependencies, packageExtension, projectRoot } from './project.mjs';
import { chooseRoute } from './route.mjs';
import { installMissing } from './system.mjs';

/** Runs Node with the packaged extension, an editor and the agents at hand, and takes on its exit code. */
export async function runWithPrograms(nodeArguments) {
  installDependencies();
  const vsix = packageExtension();
  const route = await chooseRoute();
  console.log(`Editor: ${route.description}`);
  // A desktop window may need the network to reach its display.
  const isolation = route.name === 'code-server' ? loopbackOnly() : [];
  runNode(nodeArguments, { route, vsix, agents: provideAgents(terminalAgents()) }, isolation);
}

/** The same with only the build and one terminal agent at hand, which is much quicker. */
export function runWithAgent(id, nodeArguments) {
  installDependencies();
  npm(['run', '--silent', 'build'], { cwd: projectRoot });
  runNode(nodeArguments, { agents: provideAgents([id]) }, loopbackOnly());
}

function runNode(nodeArguments, programs, isolation) {
  const env = { ...process.env, TEST_PROGRAMS: JSON.stringify(programs) };
  console.log(`Network: ${isolation.length > 0 ? 'loopback only' : 'not isolated'}`);

  const [program, ...rest] = [...isolation, process.execPath, ...nodeArguments];
  process.exitCode = spawnSync(program, rest, { cwd: projectRoot, env, stdio: 'inherit' }).status ?? 1;
}

/** The words that run a command where only loopback exists, if that is permitted: the editor and the agents call home. */
function loopbackOnly() {
  installMissing({ ip: 'iproute2' });
  const asUser = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const args = ['--net', ...asUser, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  return spawnSync('unshare', [...args, 'true']).status === 0 ? ['unshare', ...args] : [];
}
