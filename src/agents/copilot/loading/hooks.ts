import { isRecord } from '../../../is-record';
import type { TextFile } from '../../../loading/disk';
import { finding, type Finding } from '../../../loading/findings/finding';
import {
  allHooksOff,
  eventFindings,
  eventsOf,
  hasCommand,
  holdsHooks,
  isSettingsFile,
} from '../../../loading/json/hook-file';
import { asJson, jsoncFault, strictJsonFault, type ParsedJsonFile } from '../../../loading/json/json-file';
import type { LoadResult } from '../../../loading/rules';

const TWO_CASE_EVENTS = [
  ...['sessionStart', 'sessionEnd', 'preToolUse', 'preMcpToolCall', 'postToolUse', 'postToolUseFailure'],
  ...['errorOccurred', 'subagentStart', 'subagentStop', 'preCompact', 'permissionRequest', 'notification'],
];

export const HOOK_EVENTS = [
  ...TWO_CASE_EVENTS.flatMap((event) => [event, event.charAt(0).toUpperCase() + event.slice(1)]),
  ...['userPromptSubmitted', 'UserPromptSubmit', 'userPromptTransformed', 'agentStop', 'Stop'],
];

export function judgeHooks(text: TextFile, platform: NodeJS.Platform): LoadResult | undefined {
  const file = asJson(text);
  if (!holdsHooks(file)) return undefined;
  const fault =
    (isSettingsFile(file) ? jsoncFault(file) : strictJsonFault(file)) ?? allHooksOff(file) ?? misshapen(file);
  const runs = (hook: Readonly<Record<string, unknown>>): boolean =>
    ['undefined', 'number'].includes(typeof hook.timeoutSec) &&
    (hasCommand(hook, platform) || hook.type === 'http' || hook.type === 'prompt' || typeof hook.exec === 'string');
  return { delivery: 'on-event', findings: fault ? [fault] : eventFindings(file, { events: HOOK_EVENTS, runs }) };
}

/** Faults that drop the whole file, however sound its other events are. */
function misshapen(file: ParsedJsonFile): Finding | undefined {
  const version = isRecord(file.value) && !isSettingsFile(file) ? file.value.version : undefined;
  if (version !== undefined && version !== 1) {
    const line = file.lineOf(['version']);
    return finding('invalid-hook', { message: 'Its version is not the number 1.', fix: 'Write "version": 1.', line });
  }
  const isOwnEvent = (name: string): boolean => /^[a-z]/.test(name) && HOOK_EVENTS.includes(name);
  const [event] = eventsOf(file).find(([name, list]) => isOwnEvent(name) && !Array.isArray(list)) ?? [];
  if (event === undefined) return undefined;
  const line = file.lineOf(['hooks', event]);
  return finding('invalid-hook', { message: `${event} is not a list.`, fix: 'Put its hooks in [ ].', line });
}
