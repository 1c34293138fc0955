// The shell syntax that Claude Code cannot check before it runs. No rule with a wildcard allows a line that has any.
import { forEachChild, type SyntaxNode } from 'unbash';
import type { ShellLine } from '../../../approvals/shell-line';

const ALWAYS: Partial<Record<SyntaxNode['type'], string>> = {
  AnsiCQuoted: 'a text with escape codes',
  ArithmeticCommand: 'a group in double parentheses',
  BraceExpansion: 'a brace expansion',
  BraceGroup: 'a group in braces',
  Case: 'a case statement',
  Function: 'a function',
  ParameterExpansion: 'a variable',
  ProcessSubstitution: 'a command used as a file',
  Subshell: 'a subshell',
};

/** The shell sets these itself, so they pass as a part of a longer text in double quotes. */
const SHELL_VARIABLE = /^\$(PWD|OLDPWD|USER|LOGNAME|SHELL|PATH|HOSTNAME|TMPDIR|UID|RANDOM|[?$])$/;
/** The usual way to pass a commit message, which Claude Code knows to be plain text. */
const QUOTED_TEXT = /^\$\(cat <<'(\w+)'\n[^]*\n\1\n\s*\)$/;
const RUNS_TEXT = /^(eval|source|\.|exec|trap|alias)$/;

/** The first such syntax in the line, as a phrase that follows “It has”. */
export function uncheckableSyntax({ tree, commands }: ShellLine): string | undefined {
  return commands.filter(({ words }) => words[0] === 'cd').length > 1 ? 'a second cd' : firstIn(tree, tree);
}

function firstIn(node: SyntaxNode, parent: SyntaxNode): string | undefined {
  if (node.type === 'CommandExpansion' && parent.type === 'DoubleQuoted' && QUOTED_TEXT.test(node.text))
    return undefined;
  let found = ALWAYS[node.type] ?? inNode(node, parent);
  forEachChild(node, (child) => {
    found ??= firstIn(child, node);
  });
  return found;
}

function inNode(node: SyntaxNode, parent: SyntaxNode): string | undefined {
  const isInText = parent.type === 'DoubleQuoted' && parent.parts.some(({ type }) => type === 'Literal');
  const when = (holds: boolean | undefined, phrase: string): string | undefined => (holds ? phrase : undefined);
  switch (node.type) {
    case 'SimpleExpansion':
      return when(node.text !== '$HOME' && !(isInText && SHELL_VARIABLE.test(node.text)), 'a variable');
    case 'CommandExpansion':
      return when(
        !isInText || node.script?.commands.some(({ command }) => command.type !== 'Command'),
        'a command substitution',
      );
    case 'Statement':
      return when(node.background, 'a & that sends it to the background');
    case 'HereDoc':
      return when(!node.delimiter?.quoted, 'a here-document whose end marker is not in quotes');
    case 'Command':
      return node.name
        ? when(RUNS_TEXT.test(node.name.value), `the builtin ${node.name.value}`)
        : when(node.prefix.length > 0, 'an assignment to a variable');
    case 'Word':
      return (
        when(/(?<!\\)\\ /.test(node.text.replace(/'[^']*'/g, '')), 'a backslash before a space') ??
        when(/\n\s*#/.test(node.value) && !node.text.includes('<<'), 'a line that starts with # inside quotes') ??
        when(/^~[^/]/.test(node.text), 'a ~ that does not stand for the home folder')
      );
    default:
      return undefined;
  }
}
