// The part of Starlark that rules files are written in: calls and assignments, of texts and lists.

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
  /** Where reading ended early: at a mistake, or at Starlark that would have to be run, such as a loop. */
  readonly stop?: { readonly line: number; readonly isMistake: boolean };
}

const TOKEN = /#.*|r?(?:"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*')|\w+|[^ \t\n]/g;
const STRING = /^(r?)("""|'''|"|')([^]*)\2$/;
const NEEDS_RUNNING = /^(def|for|if|lambda|load|f|True|False|\d+|[{.%*;\\])$/;
const MAX_DEPTH = 20;

class Stop extends Error {}

export function readScript(text: string): StarlarkScript {
  let [line, counted] = [1, 0];
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => {
    line += text.slice(counted, index).split('\n').length - 1;
    counted = index;
    return { token, index, line };
  }).filter(({ token }) => !token.startsWith('#'));
  const variables = new Map<string, Value>([['None', null]]);
  const calls: StarlarkCall[] = [];
  let at = 0;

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
  function value(depth: number): Value {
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

  try {
    for (let first = tokens[at]; first; first = tokens[at]) {
      const isDocstring = STRING.test(first.token);
      at += 1;
      if (isDocstring) continue;
      if (skip('=')) {
        variables.set(first.token, value(0));
        continue;
      }
      expect('(');
      const args = new Map<string | number, Value>();
      untilClosed(')', () => {
        const key = tokens[at + 1]?.token === '=' ? tokens[(at += 2) - 2]?.token : undefined;
        args.set(key ?? args.size, value(0));
      });
      calls.push({
        name: first.token,
        args,
        line: first.line,
        text: text.slice(first.index, (tokens[at - 1]?.index ?? 0) + 1),
      });
    }
    return { calls };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const isMistake = !tokens.some(
      ({ token }, index) =>
        NEEDS_RUNNING.test(token) ||
        token === '+' ||
        (token === '(' && /^[=[(,]$/.test(tokens[index - 2]?.token ?? '')),
    );
    return { calls, stop: { line: (tokens[at] ?? tokens.at(-1))?.line ?? 1, isMistake } };
  }
}
