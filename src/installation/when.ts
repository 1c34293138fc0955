/** True, false, or null where it depends on something that only the editor's window knows. */
export type Truth = boolean | null;

export interface WhenContext {
  readonly setting: (id: string) => unknown;
  /** The context keys whose values are known. */
  readonly keys: Readonly<Record<string, boolean>>;
}

const TOKEN = /&&|\|\||[=!]==?|[!()]|'[^']*'|[^\s&|=!()]+|\S/g;
const MAX_CLAUSE_LENGTH = 2000;

/** The ids of the settings that a `when` clause reads. */
export function settingsIn(clause: string): string[] {
  return [...new Set(clause.match(/(?<=(?:^|[\s!(&|])config\.)[\w.-]+/g))];
}

/** Evaluates a `when` clause as far as settings and the known keys decide it. */
export function evaluateWhen(clause: string, context: WhenContext): Truth {
  if (clause.length > MAX_CLAUSE_LENGTH) return null;
  const tokens: string[] = clause.match(TOKEN)?.reverse() ?? [];
  const take = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;

  function chain(operator: string, decisive: boolean, operand: () => Truth): Truth {
    const values = [operand()];
    while (take(operator)) values.push(operand());
    if (values.includes(decisive)) return decisive;
    return values.includes(null) ? null : !decisive;
  }
  const either = (): Truth => chain('||', true, () => chain('&&', false, term));

  function term(): Truth {
    if (take('!')) return not(term());
    if (take('(')) {
      const inner = either();
      return take(')') ? inner : null;
    }
    const words: string[] = [];
    while (!['&&', '||', ')', undefined].includes(tokens.at(-1))) words.push(tokens.pop() ?? '');
    return compare(words, context);
  }

  const truth = either();
  return tokens.length === 0 ? truth : null;
}

function compare([key = '', operator, literal, ...rest]: readonly string[], { setting, keys }: WhenContext): Truth {
  const known: Readonly<Record<string, boolean>> = { ...keys, true: true, false: false };
  const isSetting = key.startsWith('config.');
  if (!isSetting && !Object.hasOwn(known, key)) return null;
  const value = isSetting ? setting(key.slice('config.'.length)) : known[key];
  if (operator === undefined) return Boolean(value);
  if (!/^[=!]=/.test(operator) || literal === undefined || rest.length > 0) return null;
  const isEqual = ['true', 'false'].includes(literal)
    ? String(Boolean(value)) === literal
    : String(value) === literal.replace(/^'|'$/g, '');
  return isEqual === operator.startsWith('=');
}

function not(truth: Truth): Truth {
  return truth === null ? null : !truth;
}
