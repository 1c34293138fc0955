// The part of Starlark that rules files are written in: calls, assignments and loops, of texts and lists.

export type Value = string | null | readonly Value[];

export interface StarlarkCall {
  readonly name: string;
  /** Positional arguments are keyed by their index. */
  readonly args: ReadonlyMap<string | number, Value>;
  readonly text: string;
  readonly line: number;
}

export interface StarlarkScript {
  /** The calls above `stop`. */
  readonly calls: readonly StarlarkCall[];
  /** Where reading ended early: at a mistake, or at Starlark that would have to be run, such as a function. */
  readonly stop?: { readonly line: number; readonly isMistake: boolean };
}

const TOKEN = /#.*|r?(?:"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*')|\w+|[^ \t\n]/g;
const STRING = /^(r?)("""|'''|"|')([^]*)\2$/;
/** Tokens of Starlark that is valid, but not all of which is read here. */
const NEEDS_RUNNING = /^(def|for|if|lambda|load|f|True|False|\d+|[{.%*+;\\])$/;
const MAX_DEPTH = 20;
const MAX_INDENT = 100;
/** Nested loops and sums of variables can grow without bounds. */
const MAX_STEPS = 200_000;

class Stop extends Error {}

export function readScript(text: string): StarlarkScript {
  let [line, lineStart, counted] = [1, 0, 0];
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => {
    const passed = text.slice(counted, index).split('\n');
    line += passed.length - 1;
    if (passed.length > 1) lineStart = index - (passed.at(-1)?.length ?? 0);
    counted = index;
    return { token, index, line, column: index - lineStart };
  }).filter(({ token }) => !token.startsWith('#'));
  const variables = new Map<string, Value>([['None', null]]);
  const calls: StarlarkCall[] = [];
  let [at, steps] = [0, 0];

  const skip = (token: string): boolean => tokens[at]?.token === token && ++at > 0;
  const expect = (token: string): void => {
    if (!skip(token)) throw new Stop();
  };
  const untilClosed = (closer: string, item: () => void): void => {
    while (!skip(closer)) {
      item();
      if (tokens[at]?.token !== closer) expect(',');
    }
  };
  const spend = (count: number): void => {
    if ((steps += count) > MAX_STEPS) throw new Stop();
  };
  function value(depth: number): Value {
    let sum = term(depth);
    while (skip('+')) {
      const next = term(depth);
      if (sum === null || next === null || typeof sum !== typeof next) throw new Stop();
      sum = typeof sum === 'string' ? sum + (next as string) : sum.concat(next);
      spend(sum.length);
    }
    return sum;
  }
  function term(depth: number): Value {
    spend(1);
    if (depth > MAX_DEPTH) throw new Stop();
    if (skip('[')) {
      const items: Value[] = [];
      untilClosed(']', () => items.push(value(depth + 1)));
      return items;
    }
    const token = tokens[at]?.token ?? '';
    const [, raw, , content] = STRING.exec(token) ?? [];
    const found = content === undefined ? variables.get(token) : raw ? content : content.replace(/\\(["'\\])/g, '$1');
    if (found === undefined) throw new Stop();
    at += 1;
    return found;
  }

  function loop(column: number): void {
    const name = tokens[at++]?.token ?? '';
    expect('in');
    const items = value(0);
    expect(':');
    const [start, first] = [at, tokens[at]];
    if (typeof items === 'string' || !items?.length || !first || first.column <= column || column > MAX_INDENT)
      throw new Stop();
    for (const item of items) {
      at = start;
      variables.set(name, item);
      block(first.column);
    }
  }
  function block(indent: number): void {
    for (let first = tokens[at]; first && first.column >= indent; first = tokens[at]) {
      if (first.column > indent) throw new Stop();
      spend(1);
      at += 1;
      if (first.token === 'for') loop(indent);
      else if (skip('=')) variables.set(first.token, value(0));
      else if (!STRING.test(first.token)) {
        expect('(');
        const args = new Map<string | number, Value>();
        untilClosed(')', () => {
          const key = tokens[at + 1]?.token === '=' ? tokens[(at += 2) - 2]?.token : undefined;
          args.set(key ?? args.size, value(0));
        });
        const written = text.slice(first.index, (tokens[at - 1]?.index ?? 0) + 1);
        calls.push({ name: first.token, args, line: first.line, text: written });
      }
    }
  }

  try {
    block(0);
    return { calls };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const isMistake =
      steps <= MAX_STEPS &&
      !tokens.some(
        ({ token }, index) =>
          NEEDS_RUNNING.test(token) ||
          // A call or a tuple stands where a value is read.
          (token === '(' && /^[=[(,]$/.test(tokens[index - 2]?.token ?? '')),
      );
    return { calls, stop: { line: (tokens[at] ?? tokens.at(-1))?.line ?? 1, isMistake } };
  }
}
