import { forEachChild, parse, type Command, type Redirect, type SyntaxNode } from 'unbash';
import { InputError } from '../problem';

/** A command line in the syntax of Bash, taken apart as far as approval rules look into it. */
export interface ShellLine {
  readonly text: string;
  readonly tree: SyntaxNode;
  /** Every command in it, in the order written: also those in `$(…)`, loops and subshells. */
  readonly commands: readonly SimpleCommand[];
  /** The files that it writes by redirection, as in `> out.txt`. Includes `/dev/null`, and not `2>&1`. */
  readonly writes: readonly string[];
  /** The files that it reads by redirection, as in `< in.txt`. */
  readonly reads: readonly string[];
  /** What it uses beyond literal words joined by `&&`, `||`, `;` and `|`. */
  readonly features: ReadonlySet<ShellFeature>;
}

export interface SimpleCommand {
  /** As written, with its assignments and without the redirections that follow it. */
  readonly text: string;
  /** The same with the spaces between its words as they were typed. */
  readonly typed: string;
  /** The program and its arguments, without quotes. Variables and substitutions stay as written. */
  readonly words: readonly string[];
  /** The `NAME=value` words before the program. */
  readonly assignments: readonly string[];
  /** The files that its own redirections write. */
  readonly writes: readonly string[];
}

export type ShellFeature =
  'assignment' | 'background' | 'compound' | 'glob' | 'redirection' | 'substitution' | 'syntax error' | 'variable';

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 200;

const NODES_OF_FEATURE: Partial<Record<ShellFeature, readonly SyntaxNode['type'][]>> = {
  assignment: ['Assignment'],
  compound: ['CompoundList', 'TestCommand', 'ArithmeticCommand', 'Function', 'Coproc'],
  glob: ['Glob', 'ExtendedGlob', 'BraceExpansion'],
  redirection: ['Redirect', 'HereDoc', 'HereString'],
  substitution: ['CommandExpansion', 'ProcessSubstitution', 'ArithmeticCommandExpansion'],
  variable: ['SimpleExpansion', 'ParameterExpansion', 'ArithmeticExpansion'],
};

/** Throws an `InputError` for a line past the limit. Nothing is run or expanded. */
export function parseShellLine(text: string): ShellLine {
  if (text.length > MAX_LENGTH) {
    throw new InputError(`The command is longer than the limit of ${MAX_LENGTH.toLocaleString('en-US')} characters.`);
  }
  const commands: SimpleCommand[] = [];
  const writes: string[] = [];
  const reads: string[] = [];
  const features = new Set<ShellFeature>();
  const visit = (node: SyntaxNode, depth: number, outerSource: string): void => {
    // A script in backticks counts its positions in a text of its own.
    const source = (node.type === 'Script' && node.source) || outerSource;
    if (depth > MAX_DEPTH) throw new InputError('The command is nested too deeply to be read.');
    for (const [feature, types] of Object.entries(NODES_OF_FEATURE)) {
      if (types.includes(node.type)) features.add(feature as ShellFeature);
    }
    if (node.type === 'Script' && node.errors?.length) features.add('syntax error');
    if (node.type === 'Statement' && node.background) features.add('background');
    if (node.type === 'Redirect') writes.push(...fileWrittenBy(node));
    if (node.type === 'Redirect' && node.operator === '<' && node.target) reads.push(node.target.value);
    if (node.type === 'Command' && node.name) commands.push(simpleCommand(node, node.name, source));
    forEachChild(node, (child) => {
      visit(child, depth + 1, source);
    });
  };
  const tree = parse(text);
  visit(tree, 0, text);
  return { text: text.trim(), tree, commands, writes, reads, features };
}

function simpleCommand(
  { pos, prefix, args, redirects }: Command,
  name: NonNullable<Command['name']>,
  source: string,
): SimpleCommand {
  const assignments = prefix.flatMap((part) => (part.type === 'Assignment' ? part.text : []));
  return {
    text: [...assignments, name.text, ...args.map((arg) => arg.text)].join(' '),
    typed: source.slice(pos, (args.at(-1) ?? name).end),
    words: [name.value, ...args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))],
    assignments,
    writes: redirects.flatMap((redirect) => (redirect.type === 'Redirect' ? fileWrittenBy(redirect) : [])),
  };
}

function fileWrittenBy({ operator, target }: Redirect): string[] {
  const copiesDescriptor = operator === '>&' && /^(\d+|-)$/.test(target?.value ?? '');
  return target && operator.includes('>') && !copiesDescriptor ? [target.value] : [];
}
