import { rosterFor, type Asker, type Roster } from '../agents/roster';
import type { Installation } from '../installation/installation';
import { checkCustomizations } from '../loading/check-customizations';
import { once } from '../once';
import { readSession } from '../session/read-session';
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
  readonly customizations = once(() => checkCustomizations(this.installation, this.roster));
  readonly manifest = once(async () =>
    this.host.manifestOf(this.installation, await this.customizations(), this.roster),
  );
  readonly catalogs = once(() => this.host.catalogsOf(this.installation, this.roster));
  /** Undefined outside the editor. */
  readonly workbench = once(async () => this.host.readWorkbench?.(this.installation));

  /** The same moment as the person sees it, whichever agent asks. */
  asPerson(): Call {
    const { chat, harnesses, signal } = this.caller;
    return (chat ?? harnesses) ? new Call(this.host, { signal }, this.installation) : this;
  }

  static async start(host: Host, caller: Caller): Promise<Call> {
    caller.signal.throwIfAborted();
    return new Call(host, caller, await host.readInstallation());
  }
}
