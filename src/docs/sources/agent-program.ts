import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import spawn from 'cross-spawn';
import pLimit from 'p-limit';
import which from 'which';
import writeFileAtomic from 'write-file-atomic';
import { isInside } from '../../files/paths';
import { fileSignature } from '../../files/signature';
import { helpToMarkdown } from '../formats/help';
import type { Job } from '../job';
import { LIMITS } from '../limits';
import { agentSource, type ProgramSetup } from './agent-sources';
import { findPackage } from './node-packages';
import { WEIGHTS, type DocsSource } from './source';

const HELP_PAGE = 'help.md';
const RUNS_AT_ONCE = 3;

/** The docs that come with an agent's executable: the pages in its package, and its help. */
export class ProgramDocs {
  private readonly helpFolder: string;

  private constructor(
    private readonly setup: ProgramSetup,
    private readonly executable: string,
    cacheFolder: string,
  ) {
    // Installing another version changes the file, and so the folder of the cached help.
    const version = JSON.stringify([executable, fileSignature(executable).stats, setup.help]);
    this.helpFolder = path.join(cacheFolder, `${createHash('sha256').update(version).digest('hex').slice(0, 32)}.help`);
  }

  /** Undefined unless the executable is installed outside the workspace. */
  static find(setup: ProgramSetup, cacheFolder: string): ProgramDocs | undefined {
    const { name, env, roots } = setup;
    // `PATH` also finds the interpreter of a script, so the run gets one without the workspace's folders as well.
    const PATH = (env.PATH ?? '')
      .split(path.delimiter)
      .filter((folder) => path.isAbsolute(folder) && !roots.some((root) => isInside(root, folder)))
      .join(path.delimiter);
    const found = PATH ? which.sync(name, { path: PATH, pathExt: env.PATHEXT, all: true, nothrow: true }) : null;
    const realRoots = found ? roots.filter((root) => existsSync(root)).map((root) => realpathSync(root)) : [];
    const executable = found?.find((file) => !realRoots.some((root) => isInside(root, realpathSync(file))));
    return executable ? new ProgramDocs({ ...setup, env: { ...env, PATH } }, executable, cacheFolder) : undefined;
  }

  /** Identifies this version of the executable. */
  get key(): string {
    return this.helpFolder;
  }

  get hasHelp(): boolean {
    return existsSync(path.join(this.helpFolder, HELP_PAGE));
  }

  /** The help is among them once `cacheHelp` has run for this version. */
  sources(): DocsSource[] {
    const { title, name, packages, exclude } = this.setup;
    const shipped = packages.flatMap((shipping) => {
      const found = findPackage(shipping.name, path.dirname(realpathSync(this.executable)));
      if (!found) return [];
      const origin = `installed with ${shipping.name} ${found.version}`;
      return agentSource(title, { folder: path.join(found.folder, shipping.folder), origin, exclude });
    });
    const help = { folder: this.helpFolder, weight: WEIGHTS.agentHelp, origin: `the help of the installed ${name}` };
    return this.hasHelp ? [...shipped, agentSource(title, help)] : shipped;
  }

  /** Runs each of the help commands. It throws, and caches nothing, if one cannot start or takes too long. */
  async cacheHelp(job: Job): Promise<void> {
    const { name, help, title } = this.setup;
    await mkdir(this.helpFolder, { recursive: true, mode: 0o700 });
    const limit = pLimit(RUNS_AT_ONCE);
    const pageOf = async (args: readonly string[], done: number): Promise<string> => {
      await job.pause({ source: `${title}’s help`, done, total: help.length });
      return helpToMarkdown([name, ...args].join(' '), await this.run(args, job.signal));
    };
    const pages = await Promise.all(help.map((args, done) => limit(pageOf, args, done))).finally(limit.clearQueue);
    await writeFileAtomic(path.join(this.helpFolder, HELP_PAGE), pages.join(''));
  }

  /** What the executable prints, or nothing if it refuses these arguments, as another version may. */
  private async run(args: readonly string[], cancelled: AbortSignal): Promise<string> {
    const child = spawn(this.executable, args, {
      cwd: this.helpFolder,
      env: { ...process.env, ...this.setup.env, NO_COLOR: '1' },
      stdio: ['ignore', 'pipe', 'ignore'],
      signal: AbortSignal.any([cancelled, AbortSignal.timeout(LIMITS.helpSeconds * 1000)]),
      windowsHide: true,
    });
    let output = '';
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      if (output.length < LIMITS.helpCharacters) output += text;
    });
    await once(child, 'close').finally(() => child.stdout?.destroy());
    return child.exitCode === 0 ? output : '';
  }
}
