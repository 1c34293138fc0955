import type { Agent } from '../../../src/agents/agent';
import type { Decision } from '../../../src/approvals/approval';
import type { Installation } from '../../../src/installation/installation';
import type { Customizations } from '../../../src/loading/customizations';
import type { Step, Turn } from '../../support/model';
import type { Samples, Scene, SceneFiles } from './scene';

/**
 * Runs one real agent on a scripted model. `test/agents/<id>/driver.ts` exports `useDriver()`, which starts what it
 * needs in the enclosing suite's hooks. An aspect whose optional part is missing adds no test for that agent.
 */
export interface Driver {
  /** Scratch folders. The workspace's parent is scratch too. */
  readonly folders: { readonly workspace: string; readonly home: string; readonly profile?: string };
  /** What the product should know of the agent's surroundings beyond its folders, such as its environment. */
  readonly installation?: Partial<Installation>;
  /** Removes the last scene's files from the home and the profile, and applies the editor's settings. */
  reset(settings: Record<string, unknown>): void | Promise<void>;
  /** Runs one turn with this product's tools at hand. */
  chat(query: string, options?: { steps?: Step[] }): Promise<Turn>;
  /** The name under which the model calls one of this product's tools. */
  toolName(tool: string): string;
  readonly loading?: LoadingDriver;
  readonly approvals?: ApprovalsDriver;
  readonly logs?: LogsDriver;
  readonly guide?: GuideDriver;
  readonly plugin?: PluginDriver;
  readonly session?: SessionDriver;
}

export interface SessionDriver {
  /** Runs one turn with this product's tools at hand, in the mode and at the approval level below. */
  chat(query: string, steps: Step[]): Promise<Turn>;
  readonly mode?: string;
  readonly approval?: string;
  /** The model's id, where the request's body does not hold it. */
  readonly model?: string;
  /** The facts that `about_me` must give, by their labels. */
  readonly exposes: readonly string[];
  /** The slash commands that come with it and that its model is not told of. */
  readonly unsentCommands?: readonly string[];
  /** More files for the scene. A server among them is named `notes`. */
  readonly samples?: Samples;
}

export interface PluginDriver {
  /** Runs one of the commands that install the plugin, less its program, and agrees to what it asks. */
  run(args: string[]): Promise<unknown>;
  /** Runs one turn with only what is installed, in which the plugin's tools need no approval. */
  chat(query: string, steps: Step[]): Promise<Turn>;
  /** The name under which the model calls one of the plugin's tools, if that is not the usual one. */
  toolName?(tool: string): string;
}

export interface GuideDriver {
  /** Runs the agent's executable, and gives what it prints. The aspect runs each of `docs.program.help` with it. */
  run?(args: readonly string[]): Promise<string>;
  /** Text from the real agent, beyond its help, that names what it has: its slash commands, a schema, its bundle. */
  moreText?(): Promise<string>;
  /** Names in the guide that are not the agent's own, such as an example's flag. */
  readonly foreign?: readonly string[];
  /** The guide's bold texts are labels on the agent's screen, and are looked up too. */
  readonly hasLabelsInBold?: boolean;
}

export interface LoadingDriver {
  /** The agents in play for the check; by default this one alone. */
  readonly inPlay?: readonly string[];
  readonly cases: readonly LoadingCase[];
  /** Runs the agent, and gives all the text of customizations that reached its model. */
  observe(claimed: Customizations): Promise<string>;
  /** Adds tests that only this agent has. */
  moreTests?(scene: Scene): void;
}

export interface LoadingCase extends SceneFiles {
  /** Completes "agrees on". */
  readonly title: string;
  /** Guards against a table of samples that has lost its rows. */
  readonly minSamples?: number;
  /** If set, every quick fix is applied afterwards. At least so many files must be fixed, and each must then load. */
  readonly minFixed?: number;
  /** What else must be in the text that reached the model. */
  readonly seen?: readonly RegExp[];
}

export interface ApprovalsDriver {
  readonly cases: readonly ApprovalCase[];
  /** Has the scripted model call the agent's shell tool with each line, and says what the agent did with each. */
  observe(commands: readonly string[]): Promise<readonly Observed[]>;
}

/** `refused` is for an agent that, with nobody to ask, gives no way to tell `ask` from `deny`. */
export type Observed = Exclude<Decision, 'unknown'> | 'refused';

export interface ApprovalCase extends SceneFiles {
  /** Completes "agrees on". */
  readonly title: string;
  /** Lines that are harmless in a scratch folder, since those that are allowed really run. */
  readonly commands: readonly string[];
}

export interface LogsDriver {
  /** The files that define a server named `ledger` as `node SCRIPT`. */
  server?(script: string): SceneFiles;
  /** The files that define a hook that runs `command` during a turn of `run`. */
  hook?(command: string): SceneFiles;
  /** Makes the agent start the server and run the hook, calls `diagnose` in it with each name, and gives the answers. */
  run(names: readonly string[]): Promise<readonly string[]>;
}

/** Adds the tests of one subject for one agent. Each file of `aspects/` exports one as `aspect`. */
export type Aspect = (driver: Driver, agent: Agent) => void;
