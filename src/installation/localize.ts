import { isRecord } from '../is-record';

/** Fills in a `%key%` placeholder from an extension's `package.nls.json`, as the editor does for those that it loads. */
export function localize(written: string, messages: unknown): string {
  const key = /^%(.+)%$/.exec(written)?.[1];
  const found = key !== undefined && isRecord(messages) ? messages[key] : undefined;
  const message = isRecord(found) ? found.message : found;
  return typeof message === 'string' ? message : written;
}
