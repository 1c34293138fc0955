import { rosterFor, type Asker, type Roster } from '../agents/roster';
import type { Approval } from '../approvals/approval';
import { decideApproval } from '../approvals/decide';
import type { Installation } from '../installation/installation';
import { checkCustomizations } from '../loading/check-customizations';
import { Disk } from '../loading/disk';
import { readLastRuns } from '../logs/last-runs';
import { readBuiltInTools } from '../manifest/entries/built-in-entries';
import { withoutProviders } from '../manifest/entries/server-entries';
import { withRecordedTools } from '../manifest/recorded-tools';
import { withRunFailures } from '../manifest/run-failures';
import { once } from '../once';
import { readSession } from '../session/read-session';
import { withRecordedLoads } from '../session/recorded-loads';
import type { Host } from './host';

/** What is known of whoever asks. */
export interface Caller extends Asker {
  readonly signal: AbortSignal;
  /** The names of the tools that the calling model was given, where the surface knows them. */
  readonly offeredTools?: readonly string[];
  /** How many results a person or script asked for, where the tool has no input for it. */
  readonly limit?: number;
  /** The calling model's own token counter. */
  readonly countTokens?: (text: string) => number | PromiseLike<number>;
}

/** One question's view of the installation. Each part is derived on first use, and dropped with the call. */
export class Call {
  readonly roster: Roster;

  private constructor(
    readonly host: Host,
    readonly caller: Caller,
    readonly installation: Installation,
  ) {
    this.roster = rosterFor(installation, caller);
  }

  readonly session = once(() => readSession({ ...this.caller, agent: this.roster.asking }, this.installation));
  /** What the loading rules predict. */
  private readonly ruled = once(() => checkCustomizations(this.installation, this.roster));
  /** What the calling chat's record lists as loaded, where its agent keeps such a list. */
  private readonly recorded = once(async () => {
    const { asking: agent } = this.roster;
    const loaded = agent?.session?.listsLoaded && (await this.session()).loaded;
    return loaded ? { agent, loaded } : undefined;
  });
  readonly customizations = once(async () => {
    const [ruled, recorded] = await Promise.all([this.ruled(), this.recorded()]);
    return recorded ? withRecordedLoads(ruled, recorded.loaded, recorded.agent) : ruled;
  });
  /** Undefined where the caller's list of tools is its whole view, and has no terminal. */
  readonly shell = once(async () => {
    const { toolView, tools } = this.installation;
    return toolView === 'given' && !this.host.hasTerminal(tools) ? undefined : this.host.shellOf(this.installation);
  });
  readonly builtInTools = once(() => readBuiltInTools(this.roster, this.installation, this.session));
  /** The manifest without what happened at run time, which is no change to the installation. */
  readonly configuredManifest = once(async () =>
    this.host.manifestOf(
      this.installation,
      await this.ruled(),
      this.roster,
      await this.shell(),
      await readBuiltInTools(this.roster, this.installation),
    ),
  );
  readonly lastRuns = once(async () =>
    readLastRuns(this.roster, await this.ruled(), this.installation, this.caller.chat),
  );
  readonly manifest = once(async () => {
    const [customizations, recorded, shell] = await Promise.all([this.customizations(), this.recorded(), this.shell()]);
    const derived = this.host.manifestOf(
      this.installation,
      customizations,
      this.roster,
      shell,
      await this.builtInTools(),
    );
    const manifest = withoutProviders(withRunFailures(...(await Promise.all([derived, this.lastRuns()]))));
    return recorded ? withRecordedTools(manifest, recorded.loaded, recorded.agent) : manifest;
  });
  /** Apart from the manifest, since it takes longer to derive and few answers show it. */
  readonly manifestHash = once(async () => this.host.hashOf((await this.manifest()).entries));
  readonly catalogs = once(() => this.host.catalogsOf(this.installation, this.roster));
  /** Undefined outside the editor. */
  readonly workbench = once(async () => this.host.readWorkbench?.(this.installation));

  readonly approvalPolicy = once(async () => {
    const { subject, asking } = this.roster;
    const session = asking && this.caller.chat && (await this.session());
    return subject?.approvals?.({ installation: this.installation, disk: new Disk(), session });
  });

  /** Whether the agent that "you" means runs a shell command line without asking. The rules are read once a call. */
  async approval(command: string): Promise<Approval> {
    return decideApproval(command, await this.approvalPolicy());
  }

  /** The same moment for these agents, whoever asks. */
  forAgents(harnesses: readonly string[]): Call {
    return new Call(this.host, { signal: this.caller.signal, harnesses }, this.installation);
  }

  static async start(host: Host, caller: Caller): Promise<Call> {
    caller.signal.throwIfAborted();
    return new Call(host, caller, await host.readInstallation());
  }
}
