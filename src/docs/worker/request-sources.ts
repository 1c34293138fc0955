import { InputError, messageOf } from '../../problem';
import { counted, listed } from '../../text/markdown';
import type { SourceSnapshot } from '../files/source-cache';
import type { Job } from '../job';
import { LIMITS } from '../limits';
import { ProgramDocs } from '../sources/agent-program';
import type { ProgramSetup } from '../sources/agent-sources';
import {
  joinDependencies,
  namedIn,
  sourcesOf,
  type Dependencies,
  type dependencyReader,
} from '../sources/dependencies';
import type { DocsSource } from '../sources/source';
import { sourcesNamed } from '../sources/sources';
import type { Indexes } from './indexes';

/** Where a request finds its docs. */
export interface Setup {
  readonly sources: readonly DocsSource[];
  readonly program?: ProgramSetup;
  readonly cache: string;
}

/** What the worker keeps between requests. */
export interface WorkerState {
  readonly indexes: Indexes;
  readonly dependenciesOf: ReturnType<typeof dependencyReader>;
  /** By the version of an executable: why its help could not be read, so that it is not run again. */
  readonly helpFailures: Map<string, string>;
}

export const ALL_LIBRARIES = /^(?:librar(?:y|ies)|packages?|dependenc(?:y|ies))$/i;

/** The sources of one request: those of its setup, and those that take work to find. */
export class RequestSources {
  private readonly program?: ProgramDocs;

  constructor(
    private readonly setup: Setup,
    private readonly state: WorkerState,
    private readonly job: Job,
  ) {
    this.program = setup.program && ProgramDocs.find(setup.program, state.indexes.folder);
  }

  get workspaces(): DocsSource[] {
    return this.setup.sources.filter(({ kind }) => kind === 'workspace');
  }

  /** Every source but the libraries, and but the agent's help while that is not cached. */
  atHand(): DocsSource[] {
    return [...this.setup.sources, ...(this.program?.sources() ?? [])];
  }

  /** The sources that a name, a kind or a title stands for; without one, those at hand. */
  async named(wanted?: string): Promise<DocsSource[]> {
    const name = wanted?.trim().toLowerCase() ?? '';
    if (name === '' || name === 'all') return this.atHand();
    const found = sourcesNamed(name, this.atHand());
    if (found.length > 0) return found;
    const { all: dependencies } = await this.dependencies();
    const libraries = sourcesNamed(name, sourcesOf(namedIn(name, dependencies)));
    if (libraries.length > 0) return libraries;
    const names = [...new Set(this.setup.sources.map((source) => source.name))];
    const more = dependencies.length > 0 ? ', and each installed dependency by its name' : '';
    throw new InputError(`No docs source is named "${name.slice(0, 100)}". There are: ${listed(names, 20)}${more}.`);
  }

  /** `snapshots` spares a second look at a workspace that this request has just checked. */
  async dependencies(snapshots?: readonly SourceSnapshot[]): Promise<Dependencies> {
    const { indexes, dependenciesOf } = this.state;
    const all: Dependencies[] = [];
    for (const workspace of this.workspaces) {
      const checked = snapshots?.find(({ source }) => source.name === workspace.name);
      all.push(dependenciesOf(checked ?? (await indexes.of(workspace).files.snapshot(this.job))));
    }
    return joinDependencies(all);
  }

  /** Runs the agent's help commands unless they are cached. Resolves to why that failed, as a phrase. */
  async cacheHelp(): Promise<string | undefined> {
    const { program, job, state } = this;
    if (!program || program.hasHelp) return undefined;
    if (!state.helpFailures.has(program.key)) {
      await program.cacheHelp(job).catch((error: unknown) => {
        job.signal.throwIfAborted();
        const isSlow = error instanceof Error && error.name === 'AbortError';
        const cause = isSlow ? `took over ${counted(LIMITS.helpSeconds, 'second')}` : `failed: ${messageOf(error)}`;
        state.helpFailures.set(program.key, `the agent’s help, since running it ${cause}`);
      });
    }
    return state.helpFailures.get(program.key);
  }
}
