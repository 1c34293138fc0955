// Logs and command lines can hold secrets of any shape, so what does not read as words or small numbers is hidden.

export const MASK = '•••';

/** The name of a variable, flag, header or key whose value is a secret. */
export const SECRET_NAME =
  /(token|secret|passw(or)?d|passphrase|pwd|credentials?|authorization|cookie|(api|access|private)key|(?<!project|partition|primary|sort|public)(^|[_-])(pat|auth|key|sig|pass))$/i;

/** The start of a token that a well-known service issues. */
export const KNOWN_TOKEN = /\b(gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_(live|test)_|xox[a-z]-|AKIA|AIza|eyJ)[\w-]{12}/;

const WHOLE_TOKEN = new RegExp(`${KNOWN_TOKEN.source}(\\.?[\\w-])*`, 'g');
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(-----END [A-Z ]{0,40}-----|$)/g;
const URL_LOGIN = /(:\/\/)[^\s/]{1,300}@/g;
const QUERY_VALUE = /([?&][\w.-]{1,60}=)[^\s&"']+/g;
const AFTER_SCHEME = /\b(Bearer|Basic)\s+(?![$%])[^\s"']+/gi;
const VALUE = String.raw`("[^"\n]*"?|'[^'\n]*'?|[^\s"',;&]+)`;
const NAME_THEN_VALUE = /(?<![\w-])([\w-]{1,80})(\\?["']?[ \t]{0,3}(?:=>?|:(?!\/\/))[ \t]{0,3}\\?|[ \t]{1,3}(?!-))/g;
const LOGIN_FLAG = new RegExp(
  String.raw`((?<!\S)(?:-u|--user)[ =](?=\S{1,100}:)|\b(?:mysql|mariadb|sshpass|login)[^\n]{0,200}? -p ?)${VALUE}`,
  'g',
);
/** A slash in Base64 would otherwise cut a key into pieces that are each too short to look random. */
const BASE64 = /(?<![\w+/.-])[A-Za-z\d][A-Za-z\d+/]{29,}={0,2}(?![\w.-])/g;
const HARMLESS_VALUE =
  /^["']?(true|false|null|undefined|production|development|test|\d{1,5}|\$\{?\w+\}?|\*\)?)?["']?\.?$/i;

const MIN_SECRET_LENGTH = 8;

/**
 * Somebody else's text with all that could be a secret replaced by `•••`. `known` are values that must not show
 * whatever they look like, such as those of a server's `env`. A password of plain words that nothing names still shows.
 */
export function maskSecrets(text: string, known: readonly string[] = []): string {
  const withoutKnown = known
    .filter((value) => value.length > 3 && !HARMLESS_VALUE.test(value))
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, MASK), text);
  const withoutLogins = withoutKnown
    .replace(PRIVATE_KEY, MASK)
    .replace(URL_LOGIN, `$1${MASK}@`)
    .replace(QUERY_VALUE, `$1${MASK}`)
    .replace(AFTER_SCHEME, `$1 ${MASK}`)
    .replace(LOGIN_FLAG, `$1${MASK}`);
  const ifWords = (run: string): string => (readsAsWords(run) ? run : MASK);
  return withoutNamedValues(withoutLogins)
    .replace(BASE64, ifWords)
    .replace(/[\w+-]+={0,2}/g, ifWords);
}

/** Hides only what is surely a secret, for text such as docs, whose examples must stay readable. Lines keep their numbers. */
export function maskIssuedTokens(text: string): string {
  return text
    .replace(WHOLE_TOKEN, (token) => (token.split(/[^A-Za-z\d]+/).every(isWord) ? token : MASK))
    .replace(PRIVATE_KEY, (key) => key.replace(/^[ \t]*[A-Za-z\d+/=]{40,}$/gm, MASK));
}

/** Whether a name is made of words and small numbers, as `GITHUB_TOKEN`, `utf8` and `getUserById` are and no key is. */
export function readsAsWords(name: string): boolean {
  return !KNOWN_TOKEN.test(name) && name.split(/[^A-Za-z\d]+/).every(isWord);
}

function isWord(word: string): boolean {
  if (word.length < MIN_SECRET_LENGTH) return true;
  // Up to the length of a time in milliseconds.
  if (/^\d+$/.test(word)) return word.length <= 13;
  const pieces = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = pieces.filter((piece) => /\d/.test(piece));
  return (
    numbers.length <= 1 &&
    numbers.every(({ length }) => length <= 4) &&
    pieces.every(({ length }) => length <= 20) &&
    word.length / pieces.length >= 3
  );
}

/** Hides what follows `password:`, `--token` or any `VARIABLE=`. */
function withoutNamedValues(text: string): string {
  const value = new RegExp(VALUE, 'y');
  let [shown, end] = ['', 0];
  for (const { 0: lead, 1: name = '', 2: separator = '', index } of text.matchAll(NAME_THEN_VALUE)) {
    const isAssigned = separator.trim() !== '' || name.startsWith('-');
    const isVariable = separator === '=' && /^[A-Z][A-Z\d_]+$/.test(name);
    if (index < end || !(isVariable || (isAssigned && SECRET_NAME.test(name)))) continue;
    value.lastIndex = index + lead.length;
    const [written] = value.exec(text) ?? [];
    if (written === undefined || /^(Bearer|Basic)$/i.test(written)) continue;
    if (HARMLESS_VALUE.test(written) && !(SECRET_NAME.test(name) && /\d{3}/.test(written))) continue;
    shown += text.slice(end, index) + lead + MASK;
    end = value.lastIndex;
  }
  return shown + text.slice(end);
}
