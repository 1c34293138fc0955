import type { QuickFix } from '../../problem';
import { referenceText } from './variables';
import type { ServerConfig, VariableReference } from './server-file';
import { replaceInLine } from '../json/json-file';

/** Replaces an `${input:…}`, for which the editor asks the person, with an environment variable. */
export function inputToVariable(
  server: ServerConfig,
  input: VariableReference,
): { readonly fix: string; readonly quickFix?: QuickFix } {
  const name = variableFor(server, input);
  const [old, replacement] = [referenceText(input), `\${env:${name}}`];
  return {
    fix: `Set the environment variable ${name} to that value, and write ${replacement} in its place.`,
    quickFix: replaceInLine(server.file.text, server.lineOf(...input.path), old, replacement),
  };
}

/**
 * The variable that the server reads itself, or else one named after the server: a bare `TOKEN` or `USER` may hold
 * something that is not meant for it.
 */
function variableFor({ name: server, values }: ServerConfig, input: VariableReference): string {
  const [section, key] = input.path;
  const isWhole = values.some(({ path, text }) => path === input.path && text === referenceText(input));
  if (section === 'env' && isWhole && typeof key === 'string' && /^[A-Z]\w*_\w+$/.test(key)) return key;
  const [prefix, own] = [server, input.name].map((words) =>
    words
      .replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, '_')
      .toUpperCase()
      .replace(/^(?=\d)/, '_'),
  );
  return own?.startsWith(`${prefix}_`) ? own : `${prefix}_${own}`;
}
