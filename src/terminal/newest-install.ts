import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

/** The file beside the launcher that holds the extension's folder as it was when the launcher was written. */
export const RECORDED_INSTALL = 'install-path.txt';

/** An update replaces `publisher.name-1.0.0` with a sibling folder. A checkout has no version in its name, and stays. */
export function newestInstall(recorded: string): string | undefined {
  const store = path.dirname(recorded);
  const withoutVersion = (name: string): string | undefined => /^(.+\..+?)-\d+\.\d+\.\d+/.exec(name)?.[1];
  const id = withoutVersion(path.basename(recorded));
  const siblings = id && existsSync(store) ? readdirSync(store).filter((name) => withoutVersion(name) === id) : [];
  return siblings
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => path.join(store, name))
    .reverse()
    .concat(recorded)
    .find((folder) => existsSync(path.join(folder, 'dist', 'cli.js')));
}
