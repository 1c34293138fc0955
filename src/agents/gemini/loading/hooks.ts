import { isRecord } from '../../../is-record';
import type { TextFile } from '../../../loading/disk';
import { isBlocked, switchedOff, type Finding } from '../../../loading/findings/finding';
import type { MatchedHook } from '../../../loading/hooks/entries';
import { deadMatcher, isToolEvent } from '../../../loading/hooks/matchers';
import { eventFindings, eventsOf, isSettingsFile, type HookRules } from '../../../loading/json/hook-file';
import { asJson, strictJsonFault } from '../../../loading/json/json-file';
import type { LoadResult } from '../../../loading/rules';
import { joinedSetting, setting, type GeminiSettings } from '../settings';
import { BUILT_IN_TOOLS } from '../tools';

const RULES: HookRules = {
  events: [
    ...['SessionStart', 'SessionEnd', 'BeforeAgent', 'AfterAgent', 'BeforeModel', 'AfterModel'],
    ...['BeforeToolSelection', 'BeforeTool', 'AfterTool', 'PreCompress', 'Notification'],
  ],
  renamed: {
    UserPromptSubmit: 'BeforeAgent',
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    PreCompact: 'PreCompress',
    Stop: 'AfterAgent',
  },
  needsGroups: true,
  runs: ({ type, command }) => type === 'command' && typeof command === 'string' && command !== '',
};

/** Older settings kept their switches among the events. */
const NOT_EVENTS = ['enabled', 'disabled', 'notifications'];

const BY_OTHER_NAME = {
  Bash: 'run_shell_command',
  Read: 'read_file',
  Write: 'write_file',
  Edit: 'replace',
  Grep: 'grep_search',
  Glob: 'glob',
  WebFetch: 'web_fetch',
  WebSearch: 'google_web_search',
};

/** A matcher may fit any part of a tool's name. */
export function judgeMatcher(hook: MatchedHook): Finding | undefined {
  const tools = BUILT_IN_TOOLS.map(({ name }) => name);
  const fits = hook.matcher.split('|').some((part) => part === '*' || tools.some((name) => name.includes(part)));
  return isToolEvent(hook.event) && !fits ? deadMatcher(hook, tools, BY_OTHER_NAME) : undefined;
}

export function judgeHooks(text: TextFile, settings: GeminiSettings): LoadResult | undefined {
  const parsed = asJson(text);
  const events = eventsOf(parsed).filter(([event]) => !NOT_EVENTS.includes(event));
  if (isSettingsFile(parsed) && events.length === 0) return undefined;
  const fault = isSettingsFile(parsed) ? undefined : strictJsonFault(parsed);
  if (fault) return { findings: [fault] };
  if (setting(settings, ({ hooksConfig }) => hooksConfig?.enabled) === false) {
    return { findings: [switchedOff('hooksConfig.enabled in settings.json')] };
  }
  const file =
    events.length > 0 && isRecord(parsed.value) ? { ...parsed, value: { hooks: Object.fromEntries(events) } } : parsed;
  const findings = eventFindings(file, RULES);
  const disabled: unknown[] = joinedSetting(settings, ({ hooksConfig }) => hooksConfig?.disabled);
  const runs: HookRules['runs'] = (hook) => RULES.runs(hook) && !disabled.includes(hook.name ?? hook.command);
  const areAllOff = !isBlocked(findings) && isBlocked(eventFindings(file, { ...RULES, runs }));
  const off = switchedOff('hooksConfig.disabled in settings.json', 'Type /hooks enable with its name.');
  return { delivery: 'on-event', findings: areAllOff ? [off] : findings };
}
