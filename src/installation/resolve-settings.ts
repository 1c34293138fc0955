import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { readJsonc } from '../files/jsonc';
import { isInside } from '../files/paths';
import { describeIssue, type LocatedProblem } from '../problem';
import type { Places } from './installation';
import { SETTINGS_PREFIX, settingsSchema, type Settings } from './settings';

/** A value that somebody set, and where. */
export interface WrittenSetting {
  readonly value: unknown;
  readonly file: string;
  readonly byWorkspace: boolean;
}

type Key = keyof Settings;

/** Validates each setting on its own, so that a bad one costs only itself, and resolves the paths among them. */
export async function resolveSettings(
  lookUp: (id: string) => WrittenSetting | undefined,
  places: Places,
): Promise<{ settings: Settings; problems: LocatedProblem[] }> {
  const problems: LocatedProblem[] = [];
  const accepted = new Map<Key, WrittenSetting>();

  async function reject(key: Key, file: string, code: string, cause: string, fix: string): Promise<void> {
    const id = `${SETTINGS_PREFIX}.${key}`;
    const line = (await readJsonc(file)).lineOf([id], ['settings', id]);
    problems.push({ file, line, code, severity: 'warning', message: `${id} is ignored: ${cause}.`, fix });
  }

  async function allowedPaths(key: Key, entries: readonly string[]): Promise<string[]> {
    const written = accepted.get(key);
    const allowed: string[] = [];
    for (const entry of entries.filter(Boolean)) {
      const file = absolutePath(entry, places);
      if (written?.byWorkspace && !(await isInWorkspace(file, places))) {
        const fix = 'Move the file into the workspace, or set this in your user settings.';
        await reject(key, written.file, 'setting-outside-workspace', `${entry} is outside the workspace`, fix);
      } else allowed.push(file);
    }
    return allowed;
  }

  /** The guide is shown whole, so neither its name nor a link may lead to a file of secrets such as `.env`. */
  async function markdownOnly([file]: readonly string[]): Promise<string[]> {
    const written = accepted.get('guide');
    if (!file || !written) return [];
    if ([file, await withoutLinks(file)].every((each) => /\.(mdx?|markdown)$/i.test(each))) return [file];
    const cause = 'the file that it names or links to is not Markdown';
    await reject('guide', written.file, 'invalid-setting', cause, 'Name a file that ends in .md.');
    return [];
  }

  for (const key of settingsSchema.keyof().options) {
    const written = lookUp(`${SETTINGS_PREFIX}.${key}`);
    if (!written) continue;
    const { error } = settingsSchema.shape[key].safeParse(written.value);
    if (error) await reject(key, written.file, 'invalid-setting', describeIssue(error), 'Correct or remove the value.');
    else accepted.set(key, written);
  }

  const settings = settingsSchema.parse(Object.fromEntries([...accepted].map(([key, { value }]) => [key, value])));
  const [guide = ''] = await markdownOnly(await allowedPaths('guide', [settings.guide]));
  const folders = await allowedPaths('docs.folders', settings['docs.folders']);
  const catalogs = await allowedPaths('catalogs', settings.catalogs);
  return { settings: { ...settings, guide, 'docs.folders': folders, catalogs }, problems };
}

/** A relative path belongs to the first workspace folder that has it. */
function absolutePath(entry: string, { roots, home }: Places): string {
  // Settings are shared between platforms, so either slash separates.
  const written = entry.replaceAll('\\', '/').replace(/^\$\{workspaceFolder\}\/?/, '');
  if (/^~(\/|$)/.test(written)) return path.join(home, written.slice(1));
  const candidates = roots.map((root) => path.resolve(root.path, written));
  return candidates.find((file) => existsSync(file)) ?? candidates[0] ?? path.resolve(home, written);
}

async function isInWorkspace(file: string, { roots }: Places): Promise<boolean> {
  const real = await withoutLinks(file);
  const realRoots = await Promise.all(roots.map((root) => withoutLinks(root.path)));
  return realRoots.some((root) => isInside(root, real));
}

/** Like `realpath`, but the file need not exist yet. */
async function withoutLinks(file: string): Promise<string> {
  const parent = path.dirname(file);
  if (parent === file) return file;
  return realpath(file).catch(async () => path.join(await withoutLinks(parent), path.basename(file)));
}
