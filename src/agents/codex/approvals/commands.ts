// How Codex classes a command line before it looks at any rule.
import path from 'node:path';
import { parseShellLine, type ShellLine } from '../../../approvals/shell-line';

const PLAIN_QUOTES = /'[^']*'|"(?:[^"$`\\]|\\[^"$`\\\n])*"/g;
const NOT_LITERAL = /[\\~^#*?[\]{}$`"]|\|&|(?<!\S)=|(?:^|[;&|\n])\s*(?:!|time)\s/;
const MAX_WRAPPERS = 8;

/** Codex holds a line against its rules only if it is literal words joined by `&&`, `||`, `;` and `|`. */
export function isLiteral({ text, features, commands }: ShellLine): boolean {
  const hasQuotedProgram = commands.some((command) => /^\S*['"]/.test(command.text));
  const unquoted = text.replace(PLAIN_QUOTES, 'x').replaceAll('\\\n', ' ');
  return features.size === 0 && !hasQuotedProgram && !NOT_LITERAL.test(unquoted);
}

/** A forced `rm`, the one command that Codex takes for dangerous, also behind `sudo`, `env`, `trap` or a shell. */
export function isForcedRemove([program = '', ...args]: readonly string[], depth = 0): boolean {
  if (depth > MAX_WRAPPERS) return true;
  const inScript = (script = ''): boolean =>
    parseShellLine(script).commands.some(({ words }) => isForcedRemove(words, depth + 1));
  switch (path.posix.basename(program)) {
    case 'rm':
      return args
        .slice(0, args.includes('--') ? args.indexOf('--') : undefined)
        .some((arg) => /^(--force$|-[^-]*f)/.test(arg));
    case 'sudo':
      return isForcedRemove(args, depth + 1);
    case 'env':
      return isForcedRemove(args.slice(args.findIndex((arg) => !/^(-i?$|--$|\w+=)/.test(arg))), depth + 1);
    case 'trap':
      return inScript(args[0]);
    case 'bash':
    case 'zsh':
    case 'sh':
      return args.length === 2 && /^-l?c$/.test(args[0] ?? '') && inScript(args[1]);
    default:
      return false;
  }
}
