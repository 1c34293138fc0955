import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import { keyMeantBy, misspeltKey } from '../content/keys';
import type { HookSummary } from '../customizations';
import type { Finding } from '../findings/finding';
import { eventsOf } from '../json/hook-file';
import type { ParsedJsonFile } from '../json/json-file';
import { scriptsOfLine } from './scripts';

/** One hook of a file, as it is written. Its command may hold a secret. */
export interface HookEntry {
  readonly event: string;
  readonly matcher?: string;
  readonly matcherLine: number;
  /** The command line for this platform. */
  readonly command?: string;
  readonly cwd?: string;
  readonly line: number;
  /** The findings for its misspelt keys. */
  readonly slips: readonly Finding[];
}

export type MatchedHook = HookEntry & { readonly matcher: string };

const MAX_SHOWN_LENGTH = 200;
const KEYS = ['matcher', 'command'];

/** Every hook under the key `hooks`, whether it stands alone in its event's list or in a group with a matcher. */
export function hookEntries(file: ParsedJsonFile, platform: NodeJS.Platform): HookEntry[] {
  const own = platform === 'win32' ? ['windows', 'powershell'] : [platform === 'darwin' ? 'osx' : 'linux', 'bash'];
  return eventsOf(file).flatMap(([event, list]) =>
    recordsIn(list).flatMap(([index, item]) => {
      const at = ['hooks', event, index];
      const hooks = Array.isArray(item.hooks) ? recordsIn(item.hooks) : [[undefined, item] as const];
      return hooks.map(([inner, hook]) => {
        const key = [...own, 'command'].find((each) => typeof hook[each] === 'string') ?? 'command';
        return {
          event,
          matcher: textIn(item.matcher),
          matcherLine: file.lineOf([...at, 'matcher']),
          command: textIn(hook[key]),
          slips: Object.keys(item).flatMap((written) => {
            const meant = keyMeantBy(written, KEYS, Object.keys(item));
            return meant ? [misspeltKey(file.text, file.lineOf([...at, written]), written, meant)] : [];
          }),
          cwd: textIn(hook.cwd),
          line: file.lineOf(inner === undefined ? [...at, key] : [...at, 'hooks', inner, key]),
        };
      });
    }),
  );
}

export function hookSummary({ event, matcher, command, line }: Omit<HookEntry, 'slips'>): HookSummary {
  const shown = (text: string): string => oneLine(maskSecrets(text), MAX_SHOWN_LENGTH);
  return {
    event: shown(event),
    matcher: matcher && shown(matcher),
    command: command && shown(command),
    scripts: scriptsOfLine(command ?? '').map((script) => shown(script.path)),
    line,
  };
}

function recordsIn(list: unknown): (readonly [number, Record<string, unknown>])[] {
  return Array.isArray(list)
    ? list.flatMap((item: unknown, index) => (isRecord(item) ? [[index, item] as const] : []))
    : [];
}

function textIn(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
