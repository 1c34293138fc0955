import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../is-record';
import type { InspectedSetting, SettingInfo } from './workbench';

/** A setting's values as they may be shown. */
export interface SettingValue {
  readonly value: unknown;
  readonly default: unknown;
  /** `policy or remote` is what remains when no scope that an extension can see explains the value. */
  readonly setBy: 'default' | 'user' | 'workspace' | 'policy or remote';
  /** Where another value holds: a workspace folder or a language. */
  readonly overrides: readonly { readonly scope: string; readonly value: unknown }[];
}

const MASK = '(masked)';

const SECRET_NAME =
  /secret|passw|passphrase|pwd|credential|token(?!iz|color|type)|key(?!s|board|bind|word|map|code|frame)|keys$|auth(?!or\b|ors)|bearer|cookie|header|env(?:iron|\b|_|s\b|var)|connection|dsn|licen[cs]e|private|cert|signature|webhook|proxy|args|argument|\bpat\b|session_?id/i;
/** Credentials or a query in a URL, an assignment, a flag with a value, or a long run of mixed letters and digits. */
const SECRET_TEXT =
  /:\/\/\S*[@?#]|\S:\S+@|\w\s*=\s*\S|(?:^|\s)--?\w\S*\s+\S|bearer\s|basic\s|-----BEGIN|secret|passw|token|(?=[\w+/-]{0,64}\d)(?=[\w+/-]{0,64}[a-z])[\w+/-]{20,}/i;
const COUNT_NAME = /tokens|max|limit|budget|size|timeout|delay|interval|port/i;
const MAX_DEPTH = 6;
const MAX_ITEMS = 50;
const MAX_TEXT_LENGTH = 500;

export function settingValue(setting: SettingInfo, inspected: InspectedSetting): SettingValue {
  const isSecret = SECRET_NAME.test(setting.id) || /api.key|password|secret|access.token/i.test(setting.description);
  const isCount = (value: unknown): boolean => typeof value === 'number' && COUNT_NAME.test(setting.id);
  const show = (value: unknown): unknown => (isCount(value) ? value : masked(value, isSecret, setting.choices, 0));
  const overridesIn = (label: string, values: Readonly<Record<string, unknown>> = {}) =>
    Object.entries(values).map(([name, value]) => ({ scope: `${label} ${name}`, value: show(value) }));
  return {
    value: show(inspected.effective),
    default: show(inspected.default),
    setBy: scopeOf(inspected),
    overrides: [...overridesIn('folder', inspected.folders), ...overridesIn('language', inspected.languages)],
  };
}

/** Objects are merged across scopes. Any other value is taken whole, unless its scope is ignored or overruled. */
function scopeOf(inspected: InspectedSetting): SettingValue['setBy'] {
  const { effective } = inspected;
  const explains = (value: unknown): boolean =>
    isDeepStrictEqual(value, effective) || (isRecord(value) && isRecord(effective));
  const written = (['workspace', 'user'] as const).filter((scope) => inspected[scope] !== undefined);
  return [...written, 'default' as const].find((scope) => explains(inspected[scope])) ?? 'policy or remote';
}

/** Switches and the setting's own choices cannot be secrets. Other values are judged by their name and their look. */
function masked(value: unknown, isSecret: boolean, choices: readonly string[], depth: number): unknown {
  if (typeof value === 'number') return isSecret && Math.abs(value) >= 1000 ? MASK : value;
  if (typeof value === 'string') {
    if (value === '' || choices.includes(JSON.stringify(value))) return value;
    return isSecret || value.length > MAX_TEXT_LENGTH || SECRET_TEXT.test(value) ? MASK : value;
  }
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_DEPTH) return MASK;
  const entries = Object.entries(value as Record<string, unknown>).slice(0, MAX_ITEMS);
  const rest = Object.keys(value).length - entries.length;
  // In a list of arguments or a pair of name and value, one item says that another is a secret.
  const namesSecret = entries.some(
    ([, item]) => typeof item === 'string' && SECRET_NAME.test(item.slice(0, MAX_TEXT_LENGTH)),
  );
  const shown = entries.map(([key, item]) => {
    const name = SECRET_TEXT.test(key.slice(0, MAX_TEXT_LENGTH)) && !/^[a-z_.-]+$/i.test(key) ? MASK : key;
    return [name, masked(item, isSecret || namesSecret || SECRET_NAME.test(key), choices, depth + 1)] as const;
  });
  if (rest > 0) shown.push(['…', `${rest} more`]);
  return Array.isArray(value) ? shown.map(([, item]) => item) : Object.fromEntries(shown);
}
