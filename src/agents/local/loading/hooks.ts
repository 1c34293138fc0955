import type { TextFile } from '../../../loading/disk';
import { type Finding, finding } from '../../../loading/findings/finding';
import type { MatchedHook } from '../../../loading/hooks/entries';
import { isToolEvent, shownMatcher } from '../../../loading/hooks/matchers';
import { allHooksOff, eventFindings, hasCommand, holdsHooks, isSettingsFile } from '../../../loading/json/hook-file';
import { asJson, jsoncFault } from '../../../loading/json/json-file';
import type { LoadResult } from '../../../loading/rules';

const EVENTS = [
  ...['SessionStart', 'SessionEnd', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PreCompact'],
  ...['SubagentStart', 'SubagentStop', 'Stop', 'ErrorOccurred'],
];
const COPILOT_ALIASES = [
  ...['sessionStart', 'sessionEnd', 'userPromptSubmitted', 'preToolUse', 'postToolUse'],
  ...['agentStop', 'subagentStop', 'errorOccurred'],
];

export function judgeHooks(text: TextFile, platform: NodeJS.Platform): LoadResult | undefined {
  const file = asJson(text);
  if (!holdsHooks(file)) return undefined;
  const isClaudes = isSettingsFile(file);
  const fault = jsoncFault(file) ?? (isClaudes ? allHooksOff(file) : undefined);
  const events = isClaudes ? EVENTS : [...EVENTS, ...COPILOT_ALIASES];
  const findings = fault ? [fault] : eventFindings(file, { events, runs: (hook) => hasCommand(hook, platform) });
  return { delivery: 'on-event', findings };
}

export function judgeMatcher(hook: MatchedHook): Finding | undefined {
  if (!isToolEvent(hook.event) || /^\.?\*$/.test(hook.matcher)) return undefined;
  return finding('ignored-matcher', { data: { matcher: shownMatcher(hook) }, line: hook.matcherLine });
}
