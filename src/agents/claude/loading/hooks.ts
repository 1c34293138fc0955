import * as z from 'zod';
import { isRecord } from '../../../is-record';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { MatchedHook } from '../../../loading/hooks/entries';
import { deadMatcher, isToolEvent } from '../../../loading/hooks/matchers';
import { eventFindings, eventsOf } from '../../../loading/json/hook-file';
import type { ParsedJsonFile } from '../../../loading/json/json-file';
import type { LoadResult } from '../../../loading/rules';
import { BUILT_IN_TOOLS } from '../tools';

const EVENTS = `SessionStart Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion MessageDisplay PreToolUse
  PermissionRequest PostToolUse PostToolUseFailure PostToolBatch PermissionDenied Notification SubagentStart SubagentStop
  TaskCreated TaskCompleted Stop StopFailure TeammateIdle ConfigChange CwdChanged DirectoryAdded FileChanged
  WorktreeCreate WorktreeRemove PreCompact PostCompact SessionEnd Elicitation ElicitationResult`.split(/\s+/);

/** The events whose hooks can stop a tool. Rather than run without one of these, Claude Code drops the whole file. */
const GUARD_EVENTS = ['PreToolUse', 'PermissionRequest'];

/** The built-in tools, with those that only some set-ups have. */
const MATCHED_TOOLS = [...BUILT_IN_TOOLS.map(({ name }) => name), 'Task', 'Glob', 'Grep', 'PowerShell', 'LSP'];

const FORM = 'Write each entry as { "hooks": [{ "type": "command", "command": "…" }] }, with any "matcher" as a text.';

const hookSchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('command'), command: z.string() }),
    z.object({ type: z.enum(['prompt', 'agent']), prompt: z.string() }),
    z.object({ type: z.literal('http'), url: z.string() }),
    z.object({ type: z.literal('mcp_tool'), server: z.string(), tool: z.string() }),
  ])
  .and(z.object({ timeout: z.number().positive().optional() }));
const groupOf = <Hook extends z.ZodType>(hook: Hook) =>
  z.object({ matcher: z.string().optional(), hooks: z.array(hook) });

export function judgeHooks(file: ParsedJsonFile): LoadResult {
  const groups = eventsOf(file).flatMap(([, list]): unknown[] => (Array.isArray(list) ? list : []));
  const grouped = new Set(groups.flatMap((group) => groupOf(z.unknown()).safeParse(group).data?.hooks ?? []));
  const runs = (hook: unknown): boolean => grouped.has(hook) && hookSchema.safeParse(hook).success;
  const findings = eventFindings(file, { events: EVENTS, runs });
  return {
    delivery: 'on-event',
    findings: findings.map((each) => (each.code === 'invalid-hook' ? { ...each, fix: FORM } : each)),
  };
}

/** Names in a matcher may be parted by commas as well as by `|`, with spaces around either. */
export function judgeMatcher(hook: MatchedHook): Finding | undefined {
  const isSound =
    hook.matcher === '*' || hook.matcher.split(/[,|]/).some((name) => MATCHED_TOOLS.includes(name.trim()));
  return isSound || !isToolEvent(hook.event) ? undefined : deadMatcher(hook, MATCHED_TOOLS);
}

export function brokenGuardHook({ value, lineOf }: ParsedJsonFile): Finding | undefined {
  if (!isRecord(value)) return undefined;
  const outside = GUARD_EVENTS.find((event) => event in value);
  if (outside) {
    const message = `${outside} is not under "hooks", so none of its settings counts.`;
    return finding('wrong-top-key', { message, fix: 'Put it under "hooks".', line: lineOf([outside]) });
  }
  const hooks = isRecord(value.hooks) ? value.hooks : {};
  const broken = GUARD_EVENTS.find((event) => !groupOf(hookSchema).array().optional().safeParse(hooks[event]).success);
  if (!broken) return undefined;
  const message = `${broken} has a hook that is not well formed, so none of its settings counts.`;
  return finding('invalid-hook', { message, fix: FORM, line: lineOf(['hooks', broken]) });
}
