import type { Chore } from '../chores';
import type { ProjectFiles } from '../project-files';

/** A command line for each chore. `NAME` stands for what the need supplies, such as a package. */
export type ChoreCommands = Readonly<Partial<Record<Chore, string>>>;

/** The commands that one language's own tools offer in a project, whether or not it has scripts for them. */
export interface Toolchain {
  /** Absent for tools that serve any language. */
  readonly language?: Language;
  readonly commands: ChoreCommands;
  readonly dependencies?: {
    /** The packages that the project declares, in lower case. */
    readonly names: ReadonlySet<string>;
    /** The commands that move one of them to its newest version, and to `VERSION`. */
    readonly update: string;
    readonly pin?: string;
  };
}

/** The words by which a need says which language of a project it is about. */
export const LANGUAGE_WORDS = {
  node: 'javascript typescript js ts node npm',
  python: 'python pip django flask',
  rust: 'rust crate crates',
  go: 'golang',
  jvm: 'java kotlin',
  dotnet: 'csharp nuget',
  ruby: 'ruby gem gems rails rspec',
  php: 'php laravel',
  elixir: 'elixir phoenix',
} as const;

export type Language = keyof typeof LANGUAGE_WORDS;

/** The package manager whose lock file the project has. */
export function lockedBy<Manager>(
  locks: Readonly<Record<string, Manager>>,
  project: ProjectFiles,
): Manager | undefined {
  return Object.entries(locks).find(([file]) => project.has(file))?.[1];
}

/** The commands of the tools that a project uses, each after `prefix`. Of two tools for one chore, the later wins. */
export function commandsOfUsed(
  byTool: Readonly<Record<string, ChoreCommands>>,
  isUsed: (tool: string) => boolean,
  prefix: string,
): ChoreCommands {
  const used = Object.entries(byTool).flatMap(([tool, commands]) => (isUsed(tool) ? Object.entries(commands) : []));
  return Object.fromEntries(used.map(([chore, command]) => [chore, prefix + command]));
}
