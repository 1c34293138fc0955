import { finding, type Finding } from '../../../loading/findings/finding';
import type { MatchedHook } from '../../../loading/hooks/entries';
import { deadMatcher, isToolEvent } from '../../../loading/hooks/matchers';

/** Copilot's tools, by the names that Claude Code has for them. An event in PascalCase takes either name. */
const BY_CLAUDE_NAME = {
  Bash: 'bash',
  Read: 'view',
  Write: 'create',
  Edit: 'edit',
  Grep: 'grep',
  Glob: 'glob',
  WebFetch: 'web_fetch',
  Task: 'task',
};
const BY_LOCAL_NAME = {
  run_in_terminal: 'bash',
  read_file: 'view',
  create_file: 'create',
  replace_string_in_file: 'edit',
  shell: 'bash',
};
const TOOLS = [...Object.values(BY_CLAUDE_NAME), 'powershell', 'apply_patch', 'rg'];

export function judgeMatcher(hook: MatchedHook): Finding | undefined {
  if (!isToolEvent(hook.event)) return undefined;
  if (/^[A-Z]/.test(hook.event)) {
    return hook.matcher === '*'
      ? undefined
      : deadMatcher(hook, [...Object.keys(BY_CLAUDE_NAME), ...TOOLS], BY_LOCAL_NAME);
  }
  if (hook.matcher !== '*') return deadMatcher(hook, TOOLS, { ...BY_CLAUDE_NAME, ...BY_LOCAL_NAME });
  const data = { matcher: '*', cause: `${hook.event} takes a regular expression` };
  return finding('dead-matcher', { data, fix: 'Remove the matcher, or write .* for it.', line: hook.matcherLine });
}
