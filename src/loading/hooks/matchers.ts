import { oneLine } from '../../text/markdown';
import { nearestNames } from '../../text/nearest';
import { maskSecrets } from '../../text/secrets';
import { finding, type Finding } from '../findings/finding';
import type { MatchedHook } from './entries';

/** Whether an event is about one tool call, so that its matcher names tools. */
export function isToolEvent(event: string): boolean {
  return /^((pre|post)ToolUse(Failure)?|permissionRequest|(before|after)Tool)$/i.test(event);
}

export function shownMatcher({ matcher }: MatchedHook): string {
  return oneLine(maskSecrets(matcher), 80);
}

/**
 * The finding for a matcher that fits no tool, in an agent that tries it as a regular expression on a tool's name.
 * `tools` are the built-in tools' names, and `renamed` maps other agents' names to them. Any other name may be that of
 * a server's tool, and is left alone.
 */
export function deadMatcher(
  hook: MatchedHook,
  tools: readonly string[],
  renamed: Readonly<Record<string, string>> = {},
): Finding | undefined {
  const { matcher, matcherLine: line } = hook;
  const dead = (cause: string, fix: string, part = matcher): Finding =>
    finding('dead-matcher', { data: { matcher: shownMatcher({ ...hook, matcher: part }), cause }, fix, line });

  const [call = '', called] = /(?<=^|\|)(\w+)\([^|]*\)(?=\||$)/.exec(matcher) ?? [];
  if (called && (tools.includes(called) || Object.hasOwn(renamed, called))) {
    const fix = `Match ${renamed[called] ?? called} alone, and test the arguments in the hook’s script.`;
    return dead('it is tried on the tool’s name, without its arguments', fix, call);
  }
  if (!isRegExp(matcher))
    return dead('it is no valid regular expression', 'Correct it, or remove it to match every tool.');
  if (!/^[\w\s,|]+$/.test(matcher) || matcher.split('|').some((name) => tools.includes(name))) return undefined;
  const names = matcher.split(/[\s,|]+/).filter(Boolean);
  const meant = names.map((name) => toolMeantBy(name, tools, renamed));
  if (meant.includes(undefined)) return undefined;
  const isBadList = names.every((name) => tools.includes(name));
  const cause = isBadList ? 'only a | without spaces parts names' : 'no tool has that exact name';
  return dead(cause, `Write ${[...new Set(meant)].join('|')}.`);
}

function toolMeantBy(
  name: string,
  tools: readonly string[],
  renamed: Readonly<Record<string, string>>,
): string | undefined {
  const [, own] = Object.entries(renamed).find(([other]) => other.toLowerCase() === name.toLowerCase()) ?? [];
  if (own) return own;
  return tools.includes(name)
    ? name
    : nearestNames(name, tools, 1).find(({ length }) => Math.abs(length - name.length) <= 1);
}

function isRegExp(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
