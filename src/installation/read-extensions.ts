import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { readJsonc } from '../files/jsonc';
import { isRecord } from '../is-record';
import { describeIssue, type LocatedProblem } from '../problem';
import { declarationSchema } from './declaration';
import type { Extension } from './installation';
import { localize } from './localize';

/** An extension's folder and the `package.json` in it. */
export interface ExtensionFolder {
  readonly path: string;
  readonly packageJson: unknown;
  readonly builtin: boolean;
}

const packageSchema = z.object({
  publisher: z.string().catch('undefined_publisher'),
  name: z.string(),
  version: z.string().catch(''),
  displayName: z.string().optional().catch(undefined),
  description: z.string().catch(''),
  contributes: z.record(z.string(), z.unknown()).catch({}),
});

const NOTHING_DECLARED = declarationSchema.parse({});

/** The loaded extensions, then those that lie in `stores` without being loaded. */
export async function readExtensions(
  loaded: readonly ExtensionFolder[],
  stores: readonly Omit<ExtensionFolder, 'packageJson'>[],
): Promise<{ extensions: Extension[]; problems: LocatedProblem[] }> {
  const problems: LocatedProblem[] = [];
  const byId = new Map<string, Extension>();

  async function add(folder: ExtensionFolder, enabled: boolean): Promise<void> {
    const { data } = packageSchema.safeParse(folder.packageJson);
    if (!data || !isRecord(folder.packageJson)) return;
    const id = `${data.publisher}.${data.name}`;
    // Themes and grammars may be loaded in another process, so only a built-in with tools counts as off.
    if (byId.has(id.toLowerCase()) || (folder.builtin && !enabled && !data.contributes.languageModelTools)) return;
    const declared = declarationSchema.optional().safeParse(data.contributes.selfKnowledge);
    if (declared.error) problems.push(await declarationProblem(folder.path, declared.error));
    byId.set(id.toLowerCase(), {
      id,
      name: data.displayName ?? data.name,
      version: data.version,
      description: data.description,
      path: folder.path,
      builtin: folder.builtin,
      enabled,
      packageJson: folder.packageJson,
      declaration: declared.data ?? NOTHING_DECLARED,
    });
  }

  for (const folder of loaded) await add(folder, true);
  const loadedPaths = new Set(loaded.map((folder) => folder.path));
  for (const { path: store, builtin } of stores) {
    const folders = (await installedIn(store)).filter((folder) => !loadedPaths.has(folder));
    for (const read of await Promise.all(folders.map(readPackage))) {
      problems.push(...read.problems);
      await add({ path: read.folder, packageJson: read.packageJson, builtin }, false);
    }
  }
  return { extensions: [...byId.values()], problems };
}

/** Newest versions first. An uninstalled extension stays on disk until a restart, listed in `.obsolete`. */
async function installedIn(store: string): Promise<string[]> {
  const [names, { value: obsolete }] = await Promise.all([
    readdir(store).catch(() => []),
    readJsonc(path.join(store, '.obsolete')),
  ]);
  return names
    .filter((name) => !name.startsWith('.') && !(isRecord(obsolete) && obsolete[name]))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .reverse()
    .map((name) => path.join(store, name));
}

async function readPackage(
  folder: string,
): Promise<{ folder: string; packageJson: unknown; problems: readonly LocatedProblem[] }> {
  const { value, problems } = await readJsonc(path.join(folder, 'package.json'));
  const { value: translations } = await readJsonc(path.join(folder, 'package.nls.json'));
  return { folder, packageJson: isRecord(translations) ? translated(value, translations) : value, problems };
}

function translated(value: unknown, translations: Record<string, unknown>): unknown {
  if (Array.isArray(value)) return value.map((item) => translated(item, translations));
  if (isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, translated(item, translations)]));
  }
  return typeof value === 'string' ? localize(value, translations) : value;
}

async function declarationProblem(folder: string, error: z.ZodError): Promise<LocatedProblem> {
  const file = path.join(folder, 'package.json');
  const within = error.issues[0]?.path.filter((key) => typeof key !== 'symbol') ?? [];
  return {
    file,
    line: (await readJsonc(file)).lineOf(['contributes', 'selfKnowledge', ...within]),
    code: 'invalid-declaration',
    severity: 'warning',
    message: `contributes.selfKnowledge is ignored: ${describeIssue(error)}.`,
    fix: 'Update the extension, or tell its author.',
  };
}
