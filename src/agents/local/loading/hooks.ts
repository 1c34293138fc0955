import type { TextFile } from '../../../loading/disk';
import type { LoadResult } from '../../../loading/rules';
import { allHooksOff, eventFindings, hasCommand, holdsHooks, isSettingsFile } from '../../../loading/json/hook-file';
import { asJson, jsoncFault } from '../../../loading/json/json-file';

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
