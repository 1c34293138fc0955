import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { scratch } from './installation';

export type Route =
  | { name: 'desktop'; executable: string; download: { version: string; cachePath: string } }
  | { name: 'code-server'; node: string; entry: string; browser: string };

// A signal would otherwise end this process without its exit handlers, and leave the programs running.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** What `scripts/test.mjs` provided for the suites that run real programs. */
export function programs(): { route: Route; agents: Record<string, string>; vsix: string } {
  const { TEST_PROGRAMS } = process.env;
  if (!TEST_PROGRAMS) throw new Error('This suite runs real programs. Start it with: npm test -- <file>');
  return JSON.parse(TEST_PROGRAMS);
}

/** Variables that change what the product, the editor or an agent does. A CI runner sets `CI`, which softens some findings. */
const OWN_SET_UP =
  /^(CI$|VSCODE_|ELECTRON_|COPILOT_|CLAUDE|ANTHROPIC_|CODEX_|OPENAI_|GEMINI_|GH_|GITHUB_|XDG_.*_HOME$|NODE_OPTIONS$|npm_)/i;

/** The environment of a person whose home is `home`, with nothing of the developer's own set-up or accounts. */
export function environmentOf(home: string, more: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SET_UP.test(name));
  return {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    XDG_CACHE_HOME: path.join(home, '.cache'),
    // Killed programs leave their sockets behind. Elsewhere a scratch folder's path is too long to hold one.
    ...(process.platform === 'linux' && { TMPDIR: scratch() }),
    ...more,
  };
}

/** Starts a program that `stop` ends together with all that it started, at the latest when the tests end. */
export function startProgram(program: string, args: string[], options: SpawnOptions) {
  const child = spawn(program, args, { ...options, stdio: 'pipe', detached: process.platform !== 'win32' });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const closed = once(child, 'exit');
  const kill = () => killTree(child);
  // It has to end before its scratch folders are removed.
  process.prependOnceListener('exit', kill);
  return {
    input: child.stdin,
    output: () => output,
    exitCode: async () => (await closed)[0] as number | null,
    async stop() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}

/** Runs a program to its end and gives its output. A failure throws with that output. */
export async function runProgram(program: string, args: string[], options: SpawnOptions) {
  const running = startProgram(program, args, options);
  running.input.end();
  const exitCode = await running.exitCode();
  await running.stop();
  if (exitCode !== 0) throw new Error(`${program} exited with ${exitCode}:\n${running.output()}`);
  return running.output();
}

function killTree({ pid }: ChildProcess) {
  if (pid === undefined) return;
  try {
    if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
