import path from 'node:path';
import { oneLine } from '../../text/markdown';
import { KNOWN_TOKEN, MASK, maskSecrets, SECRET_NAME } from '../../text/secrets';
import { finding, type Finding } from '../findings/finding';
import { REFERENCE, type ConfigValue, type ServerConfig } from './server-file';

const URL_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/;
/** Webhooks and hosted servers carry their key as one long step of the path. */
const KEY_IN_PATH = /:\/\/[^\s/]+(?:\/[^\s/?]*){0,8}\/(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{24}/i;
const ASSIGNMENT = /(?:^|[\s?&;"])([\w-]{1,60})"?(?:=|:(?!\/) ?)"?([^&;"]*)/g;
/** Programs whose first plain argument names a package, a module or a script. */
const LAUNCHER =
  /^(npx|pnp[xm]|bunx?|yarn|npm|node|deno|uvx?|pipx|python[\d.]*|py|docker|podman|dnx|go)(\.(exe|cmd))?$/i;
const NOT_A_SECRET = /^(|true|false|none|yes|no|[01]|\$\w+|<.*>|([.~]?|[a-z]:)[\\/].*)$/i;

/** Warns of secrets written straight into the file, by where they are and never by what. */
export function secretFindings({ values, references, lineOf }: ServerConfig): Finding[] {
  const pasted = references.filter(({ shownName }) => shownName === MASK).map(({ path: at }) => at);
  return values
    .filter((value, index) => pasted.includes(value.path) || holdsSecret(value, values[index - 1]))
    .map(({ path: at }) => {
      const [section = '', key] = at;
      const where = typeof key === 'string' ? `${section}.${oneLine(maskSecrets(key), 60)}` : String(section);
      return finding('secret-in-file', { data: { place: where }, line: lineOf(...at) });
    });
}

/** Words that tell what a server is, taken only from places and of shapes that a secret does not have. */
export function hintsOf({ config, values }: ServerConfig): string[] {
  const args = values.filter(({ path: [section] }) => section === 'args').map(({ text }) => text);
  const program = typeof config.command === 'string' ? path.win32.basename(programIn(config.command) ?? '') : '';
  const subject = args.find((arg, at) => !/^(-|(run|exec|dlx|tool|x)$)/.test(arg) && !takesValue(args[at - 1]));
  const isPackage = /^(@[a-z\d-]+\/|[a-z\d./-]*(mcp|server))[a-z\d./_-]*(?=[@:=]|$)/.exec(subject ?? '')?.[0];
  const schemes = values.map(({ text }) => /^(?!https?:)([a-z][a-z\d+]{1,20}):\/\//.exec(text)?.[1]);
  const url = config.url ?? config.httpUrl;
  const host = typeof url === 'string' && URL.canParse(url) ? new URL(url).hostname : '';
  const domain = /^[\d.]+$/.test(host) ? host : host.split('.').slice(-2).join('.');
  const isSafe =
    isPackage &&
    LAUNCHER.test(program) &&
    !/secret|token|passw|^mcp_(?!server)/.test(isPackage) &&
    maskSecrets(isPackage) === isPackage;
  return [...new Set([program, isSafe ? isPackage : undefined, domain, ...schemes])].flatMap((hint) =>
    hint ? [hint] : [],
  );
}

/** The first word of a command, if that is plainly a program's name or path. */
export function programIn(command: string): string | undefined {
  const [word = ''] = command
    .slice(0, 1000)
    .replace(/:-[^{}]*\}/g, '}')
    .trim()
    .split(/\s+/, 1);
  const isPath = /^([A-Za-z]:)?(\$\{(env:)?\w+\}|[\w~$%.+\\/-]|(?<=[\\/])@)+$/.test(word);
  return isPath && maskSecrets(word) === word ? word : undefined;
}

function takesValue(flag: string | undefined): boolean {
  return flag !== undefined && /^-(?!(y|-yes|i|it|m|-rm|-from|-package|-init)$)[^=]*$/.test(flag);
}

function holdsSecret({ path: [section, key], text }: ConfigValue, before: ConfigValue | undefined): boolean {
  const literal = text.replace(REFERENCE, (_, _prefix, _name, fallback?: string) => fallback?.slice(2) ?? '');
  const flag = section === 'args' && before?.text.startsWith('-') && !text.startsWith('-') ? before.text : '';
  const assigned = [...literal.matchAll(ASSIGNMENT)].map(([, name = '', value = '']) => [name, value] as const);
  const named = [[typeof key === 'string' ? key : flag, literal] as const, ...assigned];
  return (
    KNOWN_TOKEN.test(literal) ||
    URL_PASSWORD.test(literal) ||
    KEY_IN_PATH.test(literal) ||
    named.some(
      ([name, value]) =>
        SECRET_NAME.test(name) && !NOT_A_SECRET.test(value.replace(/^(bearer|basic|token)\b/i, '').trim()),
    )
  );
}
