import type { Chore } from '../chores';
import type { ProjectFiles } from '../project-files';

/** A command line for each chore. `NAME` stands for what the need supplies, such as a package. */
export type ChoreCommands = Readonly<Partial<Record<Chore, string>>>;

/** The commands that one language's own tools offer in a project, whether or not it has scripts for them. */
export interface Toolchain {
  /** Absent for tools that serve any language. */
  readonly language?: Language;
  /** The subproject that it belongs to. */
  readonly package?: string;
  readonly commands: ChoreCommands;
  readonly services?: readonly Service[];
  readonly dependencies?: {
    /** The packages that the project declares, in lower case. */
    readonly names: ReadonlySet<string>;
    /** The commands that move one of them to its newest version, and to `VERSION`. */
    readonly update: string;
    readonly pin?: string;
  };
}

/** A service of a Compose file. Its image is named without registry and tag. */
export interface Service {
  readonly name: string;
  readonly image: string;
}

/** The words by which a need says which language of a project it is about. */
export const LANGUAGE_WORDS = {
  node: 'javascript typescript js ts node npm vue react',
  python: 'python pip django flask',
  rust: 'rust crate crates',
  go: 'golang',
  jvm: 'java kotlin',
  dotnet: 'csharp nuget',
  ruby: 'ruby gem gems rails rspec',
  php: 'php laravel',
  elixir: 'elixir phoenix',
  c: 'cpp cmake',
  dart: 'dart flutter',
  swift: 'swift',
} as const;

export type Language = keyof typeof LANGUAGE_WORDS;

/** The package manager whose lock file the project has, or else the project that it lies in. */
export function lockedBy<Manager>(
  locks: Readonly<Record<string, Manager>>,
  project: ProjectFiles,
): Manager | undefined {
  const own = Object.entries(locks).find(([file]) => project.has(file))?.[1];
  return own ?? (project.parent && lockedBy(locks, project.parent));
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
