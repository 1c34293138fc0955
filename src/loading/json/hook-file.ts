import path from 'node:path';
import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { nearestNames } from '../../text/nearest';
import { finding, type Finding } from '../findings/finding';
import { replaceInLine, type ParsedJsonFile } from './json-file';

export interface HookRules {
  readonly events: readonly string[];
  /** Whether the agent would run this entry of an event's list. */
  readonly runs: (hook: Readonly<Record<string, unknown>>) => boolean;
  /** Its names for the events that it calls differently from most agents, by their usual names. */
  readonly renamed?: Readonly<Record<string, string>>;
  /** A hook counts only inside a matcher group: `{ "hooks": [ … ] }`. */
  readonly needsGroups?: boolean;
}

const OTHER_INPUT =
  'Under another event name a hook may get other input, or run twice. Check its script, then use the light bulb.';

const MAX_EVENTS = 100;
const GROUPED_HOOK = 'Give the event a list such as [{ "hooks": [{ "type": "command", "command": "…" }] }].';

/** The hook is sound where its author works, so it must not fail their CI on Linux. */
const FOR_OTHER_SYSTEM = {
  fix: 'Its command is for another operating system. Give it both "bash" and "powershell", or one "command" for all.',
  isTentative: true,
};

/** The events that most agents have. */
const SHARED_EVENTS = 'SessionStart UserPromptSubmit PreToolUse PostToolUse PreCompact SubagentStart SubagentStop Stop';

export function isSettingsFile({ file }: { readonly file: string }): boolean {
  return path.basename(file).startsWith('settings.');
}

/** Whether a JSON file defines hooks, unlike most settings files and the data that lies beside hook scripts. */
export function holdsHooks(file: ParsedJsonFile): boolean {
  if (isSettingsFile(file)) return file.text.includes('"hooks"') && (Boolean(file.error) || eventsOf(file).length > 0);
  return Boolean(file.error) || /"(hooks|command|bash)"/.test(file.text);
}

export function eventsOf({ value }: ParsedJsonFile): [event: string, hooks: unknown][] {
  return isRecord(value) && isRecord(value.hooks) ? Object.entries(value.hooks) : [];
}

/** The entries of an event's list, out of the matcher groups that some formats put them in. */
function hooksIn(list: unknown, needsGroups = false): Record<string, unknown>[] {
  if (!Array.isArray(list)) return [];
  return list
    .flatMap((item: unknown) =>
      isRecord(item) && Array.isArray(item.hooks) ? (item.hooks as unknown[]) : [needsGroups ? {} : item],
    )
    .filter(isRecord);
}

export function hasCommand(hook: Readonly<Record<string, unknown>>, platform: NodeJS.Platform): boolean {
  const own = platform === 'win32' ? ['windows', 'powershell'] : [platform === 'darwin' ? 'osx' : 'linux', 'bash'];
  const isCommand = hook.type === undefined || hook.type === 'command';
  return isCommand && ['command', ...own].some((key) => typeof hook[key] === 'string' && hook[key] !== '');
}

function commandForAnySystem({ bash, powershell, windows, linux, osx }: Readonly<Record<string, unknown>>): unknown {
  return bash ?? powershell ?? windows ?? linux ?? osx;
}

export function allHooksOff(file: ParsedJsonFile): Finding | undefined {
  if (!isRecord(file.value) || file.value.disableAllHooks !== true) return undefined;
  const details = { line: file.lineOf(['disableAllHooks']), deliberate: true };
  return finding('switched-off', {
    message: 'It is switched off by its disableAllHooks.',
    fix: 'Remove disableAllHooks.',
    ...details,
  });
}

/** The findings on a file's events. They block the file only if none of its hooks would run. */
export function eventFindings(file: ParsedJsonFile, { events, runs, renamed = {}, needsGroups }: HookRules): Finding[] {
  const written = eventsOf(file).filter(([, list]) => !Array.isArray(list) || list.length > 0);
  if (written.length === 0) {
    const isOnPurpose = isRecord(file.value) && isRecord(file.value.hooks);
    const fix = 'Put each event, with its list of commands, under the key "hooks".';
    return [finding('wrong-top-key', { message: 'It has no events under "hooks".', fix, deliberate: isOnPurpose })];
  }
  if (written.length > MAX_EVENTS) {
    return [
      finding('unreadable-file', {
        data: { reason: `has more than ${MAX_EVENTS} events` },
        fix: 'Remove those that do not exist.',
      }),
    ];
  }
  const anyRuns = written.some(([event, list]) => events.includes(event) && hooksIn(list, needsGroups).some(runs));
  const effect = anyRuns ? 'degrades' : 'blocks';
  return written.flatMap(([event, list]) => {
    const line = file.lineOf(['hooks', event]);
    const shown = oneLine(event, 60);
    if (events.includes(event)) {
      const hooks = hooksIn(list, needsGroups);
      const idle = hooks.filter((hook) => !runs(hook));
      if (hooks.length > 0 && idle.length === 0) return [];
      const isForOtherSystem =
        !needsGroups && idle.length > 0 && idle.every((hook) => runs({ ...hook, command: commandForAnySystem(hook) }));
      const particulars = isForOtherSystem ? FOR_OTHER_SYSTEM : { fix: needsGroups ? GROUPED_HOOK : undefined };
      return [finding('invalid-hook', { data: { event: shown }, effect, line, ...particulars })];
    }
    const usual = SHARED_EVENTS.split(' ')
      .map((name) => renamed[name] ?? name)
      .filter((name) => events.includes(name));
    const meant = Object.entries(renamed).find(([name]) => name === event)?.[1];
    const [near] = meant ? [meant] : nearestNames(event, usual, 1).filter(({ length }) => event.length - length < 4);
    const fix = near ? `Rename it to ${near}.` : `Use one of ${usual.join(', ')}.`;
    const rename = near ? replaceInLine(file.text, line, `"${event}"`, `"${near}"`) : undefined;
    const isAnotherAgents = meant !== undefined || near?.toLowerCase() === event.toLowerCase();
    const quickFix = rename && { ...rename, caution: isAnotherAgents ? OTHER_INPUT : undefined };
    return [finding('unknown-event', { data: { event: shown }, fix, effect, line, quickFix })];
  });
}
