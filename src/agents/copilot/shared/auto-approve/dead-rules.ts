import type { DeadRule } from '../../../../approvals/approval';
import { entryText, isRegexKey, keyFor, type TerminalRule } from './rules';

export function deadTerminalRules(rules: readonly TerminalRule[]): DeadRule[] {
  return rules.flatMap((rule) => {
    const fault = rule.written && faultOf(rule, rules);
    if (!rule.written || !fault) return [];
    const { text, file, line } = rule.written;
    return [{ file, line, message: `The rule ${text} ${fault.cause}.`, fix: fault.fix }];
  });
}

function faultOf(rule: TerminalRule, all: readonly TerminalRule[]): { cause: string; fix: string } | undefined {
  const { key, approves, pattern, matchesWholeLine } = rule;
  if (approves === undefined) return { cause: 'is ignored', fix: 'Give it true, false or null, without quotes.' };
  if (!pattern) {
    const cause = 'is ignored: its pattern is not valid, or matches the empty text';
    return { cause, fix: 'Correct the regular expression. For every command, write /.*/.' };
  }
  if (isRegexKey(key)) return undefined;
  const unquoted = key.replace(/"[^"]*"|'[^']*'/g, '');
  const fixAs = (better: string): string => `Write ${entryText(better, approves)}.`;
  if (key.startsWith('^'))
    return { cause: 'never matches: only a key between slashes is a pattern', fix: fixAs(`/${key}/`) };
  if (!matchesWholeLine && /&&|[|;]/.test(unquoted)) {
    const fix = `Give each command a rule of its own, or write ${entryText(keyFor(key), { approve: approves, matchCommandLine: true })}.`;
    return { cause: 'never matches: each command of a line is matched by itself', fix };
  }
  if (key.endsWith('*')) {
    const start = key.replace(/[ :.]*\*+$/, '');
    return {
      cause: 'never matches: a star is no wildcard here, and a key matches a command’s start anyway',
      fix: fixAs(start || '/.*/'),
    };
  }
  if (/([)"']| \.+)$/.test(key)) {
    return { cause: 'does not match that command: a key must end in a letter or digit', fix: fixAs(keyFor(key)) };
  }
  if (!approves) return undefined;
  if (/^\w+=/.test(key)) {
    return {
      cause: 'never applies: a command that sets a variable always asks',
      fix: 'Remove it, or set the variable in a script.',
    };
  }
  const stronger = all.find((other) => other.approves === false && !isRegexKey(other.key) && other.pattern?.test(key));
  if (!stronger || (stronger.matchesWholeLine && !matchesWholeLine)) return undefined;
  const cause = `never applies: ${stronger.written ? 'the rule' : 'the default'} ${entryText(stronger.key, false)} wins over it`;
  return { cause, fix: `Set ${entryText(stronger.key, null)}, after which other such commands still ask.` };
}
