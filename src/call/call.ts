import { checkCustomizations } from '../loading/check-customizations';
import type { AgentId } from '../loading/customizations';
import type { Installation } from '../installation/installation';
import { once } from '../once';
import { harnessOf, readSession } from '../session/read-session';
import type { ChatOrigin } from '../session/session';
import type { Host } from './host';

/** What is known of whoever asks. */
export interface Caller {
  readonly signal: AbortSignal;
  /** The names of the tools that the calling model was given, where the surface knows them. */
  readonly offeredTools?: readonly string[];
  /** How many results a person or script asked for, where the tool has no input for it. */
  readonly limit?: number;
  /** Absent when no chat is asking. */
  readonly chat?: ChatOrigin;
  /** The calling model's own token counter. */
  readonly countTokens?: (text: string) => number | PromiseLike<number>;
}

/** One question's view of the installation. Each part is derived on first use, and dropped with the call. */
export class Call {
  private constructor(
    readonly host: Host,
    readonly caller: Caller,
    readonly installation: Installation,
  ) {}

  readonly session = once(() =>
    readSession(this.caller.chat ?? { via: 'no-chat' }, this.installation, this.caller.signal),
  );
  readonly customizations = once(() => checkCustomizations(this.installation));
  readonly manifest = once(async () => this.host.manifestOf(this.installation, await this.customizations()));
  readonly catalogs = once(() => this.host.catalogsOf(this.installation));
  /** Undefined outside the editor. */
  readonly workbench = once(async () => this.host.readWorkbench?.(this.installation));

  /** The harness that asks, where it is one whose rules are known. */
  get harness(): AgentId | undefined {
    return this.caller.chat && harnessOf(this.caller.chat, this.installation);
  }

  /** The harness that asks, or else the one that this surface mostly serves. */
  get likelyHarness(): AgentId {
    return this.harness ?? (this.installation.app.surface === 'editor' ? 'local' : 'copilot');
  }

  static async start(host: Host, caller: Caller): Promise<Call> {
    caller.signal.throwIfAborted();
    return new Call(host, caller, await host.readInstallation());
  }
}
