// Any value in a configuration may be a secret, so one is shown only where its place and its shape say that it is not.
import { isRecord } from '../is-record';
import { MASK, SECRET_NAME } from '../text/secrets';
import { maskedText, outsideVariables, SECRET_SECTION } from './masked-text';

/** Switches, small numbers, and the words that modes and subcommands are made of. */
const SETTING =
  /^(\d{0,5}|((true|false|yes|no|on|off|all|none|allow|deny|read|write|only|un|restricted|safe|full|dev|development|test|staging|prod|production|debug|info|run|exec|dlx|start|serve|stdio|https?|sse)[-_,]?){1,4})$/i;
/** A path, an address, a script or a package. */
const LOCATION =
  /^([.~/\\@]|[a-z]:\\|[a-z][a-z\d+]*:\/\/|\$\{)|^[a-z][\w.-]*\/|\.([cm]?[jt]s|py|sh|jar|json|db)$|mcp\b|server/;
const CREDENTIAL_FLAG = /^--(pw|user|login|headers?|env|dsn|conn[\w-]*|[\w-]*(key|auth|token|secret|pass)[\w-]*)$/i;
const PLAIN_WORDS = /^-{0,2}[A-Z]?[a-z]{0,20}\d{0,1}([-_][a-z]{1,20}\d?){0,4}$|^v?\d{1,5}$/;

/** A server's or a hook's configuration, or a set of rules, without anything that could be a secret. */
export function maskedConfig(value: unknown, key = '', isSecret = false): unknown {
  if (typeof value === 'string') return maskedValue(value, key, isSecret);
  if (typeof value === 'bigint') return MASK;
  if (typeof value === 'number')
    return isSecret || SECRET_NAME.test(key) ? maskedValue(String(value), key, true) : value;
  if (Array.isArray(value)) {
    return key === 'args'
      ? maskedArguments(
          value.map((item) => (typeof item === 'string' || typeof item === 'number' ? String(item) : MASK)),
        )
      : value.map((item) => maskedConfig(item, key, isSecret));
  }
  if (!isRecord(value)) return value;
  const isInSecretSection = isSecret || SECRET_SECTION.test(key);
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [maskedText(name), maskedConfig(item, name, isInSecretSection)]),
  );
}

/** A server's `command` is meant to be a program alone, so whatever follows that is taken for its arguments. */
export function maskedServer(config: Readonly<Record<string, unknown>>): unknown {
  if (typeof config.command !== 'string') return maskedConfig(config);
  const [program = '', ...rest] = config.command.trim().split(/\s+/);
  const words = program.includes('=')
    ? maskedArguments([program, ...rest])
    : [plainWordsOf(program), ...maskedArguments(rest)];
  return maskedConfig({ ...config, command: words.join(' ') });
}

/** A program's arguments: its flags, and the values that are plainly no secret. */
function maskedArguments(words: readonly string[]): string[] {
  return words.map((word, at) => {
    const [, flag, value] = /^(--?[a-z][\w-]*|[A-Z][A-Z_]*(?==))(?:=(.*))?$/is.exec(word) ?? [];
    if (flag === undefined) return maskedArgument(word, words[at - 1] ?? '');
    const name = /^(-.|--[a-z-]+|[A-Z_]+)$/.test(flag) ? maskedText(flag) : MASK;
    return value === undefined ? name : `${name}=${maskedArgument(value, flag)}`;
  });
}

function maskedArgument(text: string, flag: string): string {
  if (SECRET_NAME.test(flag) || CREDENTIAL_FLAG.test(flag) || /^-[kuH]$/.test(flag)) return hidden(text);
  if (SETTING.test(text) || (flag === '-e' && /^[A-Z_]+$/.test(text))) return text;
  return LOCATION.test(text) || /^--[a-z-]+$/.test(flag) ? plainWordsOf(text) : hidden(text);
}

function maskedValue(text: string, key: string, isSecret: boolean): string {
  if (SECRET_NAME.test(key)) return hidden(text);
  if (/^([a-z][a-z\d+]*):\/\//.test(text)) return plainWordsOf(text);
  return !isSecret ? maskedText(text) : SETTING.test(text) ? text : hidden(text);
}

/** All is hidden but the variables. */
function hidden(text: string): string {
  return outsideVariables(text, (part) => (/^(bearer|basic|token)?\s*$/i.test(part) ? part : MASK));
}

/** All is hidden but the variables, the punctuation, and ordinary words. */
function plainWordsOf(text: string): string {
  const isPlain = (run: string): boolean => PLAIN_WORDS.test(run) && !/secret|token|passw/i.test(run);
  return outsideVariables(maskedText(text), (part) => part.replace(/[\w+%-]+/g, (run) => (isPlain(run) ? run : MASK)));
}
