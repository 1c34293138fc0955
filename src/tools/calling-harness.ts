import type { HarnessId } from '../harness/customizations';
import type { Call } from './call';

/** The harness that asks, where it is one whose rules are known. */
export async function callingHarness(call: Call): Promise<HarnessId | undefined> {
  const { value } = (await call.session()).harness;
  return value === 'local' || value === 'copilot' ? value : undefined;
}

/** The harness that asks, or else the one that this surface mostly serves. */
export async function harnessInUse(call: Call): Promise<HarnessId> {
  return (await callingHarness(call)) ?? (call.installation.app.surface === 'editor' ? 'local' : 'copilot');
}
