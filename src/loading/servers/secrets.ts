import path from 'node:path';
import { oneLine } from '../../text/markdown';
import { finding, type Finding } from '../findings/finding';
import { REFERENCE, type ConfigValue, type ServerConfig } from './server-file';

const SECRET_NAME =
  /(token|secret|passw(or)?d|pwd|credentials?|authorization|cookie|(api|access|private)key|(?<!project|partition|primary|sort|public)(^|[_-])(pat|auth|key|sig|pass))$/i;
const KNOWN_TOKEN = /\b(gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[a-z]-|AKIA|AIza|eyJ)[\w-]{12}/;
const URL_PASSWORD = /:\/\/[^\s/:@]*:[^\s/@]+@/;
/** Webhooks and hosted servers carry their key as one long step of the path. */
const KEY_IN_PATH = /:\/\/[^\s/]+(?:\/[^\s/?]*){0,8}\/(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{24}/i;
const ASSIGNMENT = /(?:^|[\s?&;"])([\w-]{1,60})"?(?:=|:(?!\/) ?)"?([^&;"]*)/g;
const NOT_A_SECRET = /^(|true|false|none|yes|no|[01]|\$\w+|<.*>|([.~]?|[a-z]:)[\\/].*)$/i;

/** Warns of secrets written straight into the file, by where they are and never by what. */
export function secretFindings({ values, lineOf }: ServerConfig): Finding[] {
  return values
    .filter((value, index) => holdsSecret(value, values[index - 1]))
    .map(({ path: at }) => {
      const [section = '', key] = at;
      const where = typeof key === 'string' ? `${section}.${oneLine(key, 60)}` : String(section);
      return finding('secret-in-file', { data: { place: where }, line: lineOf(...at) });
    });
}

/** Words that tell what a server is, taken only from places and of shapes that a secret does not have. */
export function hintsOf({ config, values }: ServerConfig): string[] {
  const args = values.filter(({ path: [section] }) => section === 'args').map(({ text }) => text);
  const program = typeof config.command === 'string' ? path.win32.basename(programIn(config.command)) : undefined;
  const subject = args.find((arg, at) => !/^(-|(run|exec|dlx|tool|x)$)/.test(arg) && !takesValue(args[at - 1]));
  const isPackage = /^(@[a-z\d-]+\/|[a-z\d./-]*(mcp|server))[a-z\d./_-]*(?=[@:=]|$)/.exec(subject ?? '')?.[0];
  const schemes = values.map(({ text }) => /^(?!https?:)([a-z][a-z\d+]{1,20}):\/\//.exec(text)?.[1]);
  const host = typeof config.url === 'string' && URL.canParse(config.url) ? new URL(config.url).hostname : '';
  const domain = /^[\d.]+$/.test(host) ? host : host.split('.').slice(-2).join('.');
  const isSafe = isPackage && !/secret|token|passw/.test(isPackage) && !KNOWN_TOKEN.test(isPackage);
  return [...new Set([program, isSafe ? isPackage : undefined, domain, ...schemes])].flatMap((hint) =>
    hint ? [hint] : [],
  );
}

/** The program alone, for a command that was written with its arguments or variables. */
export function programIn(command: string): string {
  const words = command
    .slice(0, 1000)
    .replace(/:-[^{}]*\}/g, '}')
    .trim()
    .split(/\s+/);
  return words.find((word) => !word.includes('=')) ?? 'command';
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
