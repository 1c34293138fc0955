import { isDeepStrictEqual } from 'node:util';

/** Gives the last result again for as long as the input has the same content. */
export function rememberLast<Input, Result>(compute: (input: Input) => Result): (input: Input) => Result {
  let last: { input: Input; result: Result } | undefined;
  return (input) => {
    // The newer input is kept, since the next one is likelier to share its parts, which compare at no cost.
    last = { input, result: last && isDeepStrictEqual(last.input, input) ? last.result : compute(input) };
    return last.result;
  };
}
