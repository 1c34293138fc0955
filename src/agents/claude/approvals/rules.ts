// The rules under `permissions` in Claude Code's settings, as far as they bear on shell commands.
import path from 'node:path';
import ignore from 'ignore';
import type { DeadRule, WrittenRule } from '../../../approvals/approval';
import { isInside, posixRelative } from '../../../files/paths';
import type { Project } from '../project';
import type { SettingsFile } from '../settings';

const LISTS = ['deny', 'ask', 'allow'] as const;

export interface Rule extends Required<WrittenRule> {
  readonly list: (typeof LISTS)[number];
  readonly level: SettingsFile['level'];
  readonly tool: string;
  /** What stands in the brackets. Undefined for a rule on the whole tool. */
  readonly pattern: string | undefined;
}

export function rulesOf({ settings }: Project): Rule[] {
  return settings.flatMap(({ json, level, values }) =>
    LISTS.flatMap((list) =>
      (values.permissions?.[list] ?? []).flatMap((text, index) => {
        if (typeof text !== 'string') return [];
        const [, tool = text, inner] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
        const line = json.lineOf(['permissions', list, index]);
        // Only a rule that restricts may name every tool at once.
        const named = tool === '*' && list !== 'allow' ? 'Bash' : tool;
        const pattern = inner === '*' ? undefined : inner?.replace(/\\([()])/g, '$1');
        return { text, file: json.file, line, list, level, tool: named, pattern };
      }),
    ),
  );
}

/** `x:*` and `x *` match whole words at the start, and another `*` anything. Without a `*`, even the spaces must agree. */
export function matchesCommand(written: string, typed: string): boolean {
  if (!written.includes('*')) return written === typed;
  const [pattern = '', command = ''] = [written, typed].map((each) => each.replace(/(\s|\\\n)+/g, ' '));
  const prefix = /^(.+):\*$/s.exec(pattern)?.[1] ?? /^([^*]+) \*$/.exec(pattern)?.[1];
  if (prefix !== undefined) return command === prefix || command.startsWith(`${prefix} `);
  const parts = pattern.split('*').map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, '\\$&'));
  return !pattern.includes(':*') && new RegExp(`^${parts.join('.*')}$`, 's').test(command);
}

/** A `Read` or `Edit` rule is a gitignore pattern from `//` (the root), `~/`, `/` (its file's project) or the start folder. */
export function matchesPath({ pattern, file, level }: Rule, target: string, folder: string, home: string): boolean {
  if (pattern === undefined) return false;
  const [, lead = '', rest = ''] = /^(\/\/|~\/|\/|\.\/|)(.*)/s.exec(pattern) ?? [];
  const ownBase = level === 'user' ? path.dirname(file) : folder;
  const base = { '//': path.parse(target).root, '~/': home, '/': ownBase }[lead] ?? folder;
  const isAnchored = lead !== '' && lead !== './';
  // `secrets/**` covers the folder itself too.
  const matcher = ignore().add((isAnchored ? `/${rest}` : rest).replace(/(?<=.)\/\*\*$/, ''));
  return base !== target && isInside(base, target) && matcher.ignores(posixRelative(base, target));
}

export function deadRule({ text, tool, pattern, file, line }: Rule): DeadRule | undefined {
  const dead = (why: string, fix: string): DeadRule => ({
    file,
    line,
    message: `The rule ${text} never matches: ${why}.`,
    fix,
  });
  if (tool !== 'Bash') {
    if (/^(bash|shell)\s*(\(|$)/i.test(tool))
      return dead('it must start with “Bash(” and end with “)”', 'Write it as Bash(npm test *).');
    const isCommand = /^[a-z]/.test(tool) && !tool.startsWith('mcp__') && pattern === undefined;
    return isCommand ? dead('it names no tool', `Write it as Bash(${text} *).`) : undefined;
  }
  if (pattern === undefined) return undefined;
  if (/^(:\*)?$/.test(pattern)) return dead('it names no command', 'Write Bash to mean every command.');
  if (/:\*./s.test(pattern) || /\*.*:\*$/s.test(pattern)) {
    return dead('“:*” counts only at the end, and as the only wildcard', 'Write a space and * in its place.');
  }
  if (/^\^|\.\*|\S\|\S/.test(pattern) && !/^[^^|]*[\w/*]\.\*/.test(pattern)) {
    return dead(
      'it is no regular expression, and only * has a meaning',
      'Write one rule for each command, with * for the rest.',
    );
  }
  return /^\s|\s(:\*)?$/.test(pattern) ? dead('a space at either end counts', 'Remove the space.') : undefined;
}
