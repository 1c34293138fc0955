import { createHash } from 'node:crypto';
import stringify from 'safe-stable-stringify';
import * as z from 'zod';
import { compact } from '../../../compact';
import type { TextFile } from '../../../loading/disk';
import { finding, isBlocked, switchedOff, type Finding } from '../../../loading/findings/finding';
import { eventFindings, eventsOf } from '../../../loading/json/hook-file';
import { asJson, strictJsonFault, tomlFault, type ParsedJsonFile } from '../../../loading/json/json-file';
import type { LoadResult } from '../../../loading/rules';
import type { CodexConfig } from '../config';

const EVENTS = [
  ...['SessionStart', 'SessionEnd', 'UserPromptSubmit', 'PreToolUse', 'PermissionRequest', 'PostToolUse'],
  ...['PreCompact', 'PostCompact', 'SubagentStart', 'SubagentStop', 'Stop', 'Interrupt'],
];
const WITHOUT_MATCHER = ['UserPromptSubmit', 'Stop', 'Interrupt'];

const commandHook = z.object({
  type: z.literal('command'),
  command: z.string().regex(/\S/),
  timeout: z.int().default(600),
  async: z.boolean().default(false),
  statusMessage: z.string().optional(),
});
const groupsSchema = z.array(z.object({ matcher: z.string().nullish(), hooks: z.array(z.unknown()).default([]) }));

const REVIEW = 'Type /hooks in Codex, and trust it there.';

/** `key` is what the records of trust call the file: its path, or for a plugin's file `plugin@marketplace:path`. */
export function judgeHooks(text: TextFile, { values }: CodexConfig, key = text.file): LoadResult | undefined {
  const parsed = asJson(text);
  const isConfig = parsed.file.endsWith('.toml');
  // In config.toml, `hooks.state` holds those records.
  const events = eventsOf(parsed).filter(([event]) => event !== 'state');
  if (isConfig && events.length === 0) return undefined;
  const file = isConfig ? { ...parsed, value: { hooks: Object.fromEntries(events) } } : parsed;
  const fault =
    (isConfig ? tomlFault(file) : strictJsonFault(file)) ??
    (values.features.hooks === false
      ? switchedOff('hooks = false under [features]', 'Remove that line from config.toml.')
      : undefined);
  if (fault) return { findings: [fault] };
  const runs = (hook: Readonly<Record<string, unknown>>): boolean =>
    hook.type === 'mcp_tool' || commandHook.safeParse(hook).success;
  const findings = eventFindings(file, { events: EVENTS, runs, needsGroups: true });
  return {
    delivery: 'on-event',
    findings: isBlocked(findings) ? findings : [...findings, ...unreviewed(file, key, values)],
  };
}

/** A hook runs only while `hooks.state` has the hash of its present definition. */
function unreviewed(file: ParsedJsonFile, key: string, { hooks: records }: CodexConfig['values']): Finding[] {
  const verdicts = eventsOf(file).flatMap(([event, list]) => {
    const groups = EVENTS.includes(event) ? (groupsSchema.safeParse(list).data ?? []) : [];
    const eventName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return groups.flatMap(({ matcher, hooks }, group) =>
      hooks.map((hook, index) => {
        const line = file.lineOf(['hooks', event, group, 'hooks', index]);
        const { enabled, trusted_hash: trusted } = records?.state[`${key}:${eventName}:${group}:${index}`] ?? {};
        if (enabled === false) return { ...switchedOff('its entry in hooks.state', 'Turn it on with /hooks.'), line };
        if (!trusted) return finding('not-reviewed', { fix: REVIEW, line });
        const definition = {
          event_name: eventName,
          matcher: WITHOUT_MATCHER.includes(event) ? undefined : (matcher ?? undefined),
          hooks: [commandHook.safeParse(hook).data],
        };
        if (trusted.includes(createHash('sha256').update(stringify(definition)).digest('hex'))) return undefined;
        // Codex also hashes fields and defaults that are not known here, so another hash proves no change.
        const message = 'It seems to have changed since it was trusted, and then does not run.';
        return finding('not-reviewed', { effect: 'obscures', message, fix: REVIEW, line });
      }),
    );
  });
  const findings = compact(...verdicts);
  const anyRuns = findings.length < verdicts.length;
  return findings.map((each) => (anyRuns ? { ...each, effect: 'degrades' } : each));
}
