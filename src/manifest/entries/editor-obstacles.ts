import type { Extension } from '../../installation/installation';
import type { Requirement } from '../../installation/requirements';
import { evaluateWhen, settingsIn, type Truth } from '../../installation/when';
import { isRecord } from '../../is-record';
import type { Obstacle } from '../manifest';

/** The state of the editor, as far as it turns entries off. */
export interface Switches {
  readonly trusted: boolean;
  readonly isInBrowser: boolean;
  /** The values of `CHAT_SWITCHES` and of the settings that `when` clauses read. */
  readonly settings: Readonly<Record<string, unknown>>;
}

const NO_AI = 'chat.disableAIFeatures';
const AGENT_MODE = 'chat.agent.enabled';
const EXTENSION_TOOLS = 'chat.extensionTools.enabled';
export const CHAT_SWITCHES: readonly string[] = [NO_AI, AGENT_MODE, EXTENSION_TOOLS];

const TRUST_FIX = 'Run “Workspaces: Manage Workspace Trust” and trust the folder.';

export function extensionObstacle(extension: Extension, { trusted, settings }: Switches): Obstacle | undefined {
  if (extension.enabled) return undefined;
  if (!trusted && needsTrust(extension)) {
    return { reason: `The workspace is not trusted, and the extension ${extension.id} needs trust.`, fix: TRUST_FIX };
  }
  if (extension.builtin && settings[NO_AI] === true) return switchedOff('AI features are', NO_AI, false);
  const search = extension.builtin ? `@builtin ${extension.id}` : `@id:${extension.id}`;
  return {
    reason: `The extension ${extension.id} is installed, but disabled or not yet loaded.`,
    fix: `Search the Extensions view for ${search} and choose Enable, or reload the window.`,
  };
}

export function chatObstacle({ settings }: Switches): Obstacle | undefined {
  return settings[NO_AI] === true ? switchedOff('AI features are', NO_AI, false) : undefined;
}

/** What keeps every tool of an installed extension from chat. */
export function extensionToolsObstacle({ settings }: Switches): Obstacle | undefined {
  if (settings[EXTENSION_TOOLS] === false) return switchedOff('Extension tools are', EXTENSION_TOOLS, true);
  return settings[AGENT_MODE] === false ? switchedOff('Agent mode is', AGENT_MODE, true) : undefined;
}

/** Null where the clause depends on a context key, which only the editor's window can read. */
export function whenHolds(clause: string | undefined, { trusted, isInBrowser, settings }: Switches): Truth {
  const keys = { isWorkspaceTrusted: trusted, isWeb: isInBrowser };
  return !clause || evaluateWhen(clause, { setting: (id) => settings[id], keys });
}

export function whenObstacle(clause: string | undefined, switches: Switches): Obstacle | undefined {
  const { settings, isInBrowser } = switches;
  const mayHoldWith = (changed: Partial<Switches>): boolean => whenHolds(clause, { ...switches, ...changed }) !== false;
  if (!clause || mayHoldWith({})) return undefined;
  const reason = `Its condition is false: ${clause}.`;
  if (mayHoldWith({ trusted: true })) return { reason: 'The workspace is not trusted.', fix: TRUST_FIX };
  if (isInBrowser && mayHoldWith({ isInBrowser: false })) {
    return { reason: 'An editor in a browser does not offer it.', fix: 'Use the desktop editor.' };
  }
  const ids = settingsIn(clause);
  const flip = ids.find(
    (id) =>
      mayHoldWith({ settings: { ...settings, [id]: !settings[id] } }) && typeof (settings[id] ?? false) === 'boolean',
  );
  if (flip) return { reason, fix: `Set ${flip} to ${String(!settings[flip])}.` };
  return {
    reason,
    fix: ids.length > 0 ? `Change ${ids.join(' and ')} so that it holds.` : 'Only its publisher can change that.',
  };
}

export function needObstacle(needs: readonly Requirement[]): Obstacle | undefined {
  const unmet = needs.filter(({ set }) => set === false).map(describeUnmet);
  if (unmet.length === 0) return undefined;
  return { reason: unmet.map(({ reason }) => reason).join(' '), fix: unmet.map(({ fix }) => fix).join(' ') };
}

function describeUnmet({ kind, name }: Requirement): Obstacle {
  switch (kind) {
    case 'env':
      return { reason: `The variable ${name} is not set.`, fix: `Set ${name}, then restart the editor or agent.` };
    case 'command':
      return { reason: `The program ${name} is not found.`, fix: `Install ${name}, or put it on the PATH.` };
    case 'envFile':
      return { reason: `The env file ${name} is missing.`, fix: `Create ${name}.` };
    case 'input':
      return { reason: `Nothing defines the input ${name}.`, fix: `Add ${name} to “inputs” in the same file.` };
  }
}

function switchedOff(subject: string, setting: string, wanted: boolean): Obstacle {
  return { reason: `${subject} switched off by ${setting}.`, fix: `Set ${setting} to ${String(wanted)}.` };
}

/** An extension with code needs trust unless it says otherwise. */
function needsTrust({ packageJson: { capabilities, main } }: Extension): boolean {
  const declared = isRecord(capabilities) ? capabilities.untrustedWorkspaces : undefined;
  return main !== undefined && !(isRecord(declared) && declared.supported);
}
