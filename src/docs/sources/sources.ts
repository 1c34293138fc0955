import path from 'node:path';
import type { Extension, Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { InputError } from '../../problem';
import { listed } from '../../text/markdown';

export type SourceKind = 'manual' | 'guide' | 'workspace' | 'folder' | 'extension';

/** A place that docs are read from. It is plain data, so that it can be sent to the worker. */
export interface DocsSource {
  /** Unique, and the first part of every id in this source. */
  readonly name: string;
  readonly kind: SourceKind;
  /** For people. */
  readonly title: string;
  /** The absolute folder that page paths are relative to. */
  readonly folder: string;
  /** The files and folders in it that are docs. A workspace has READMEs and docs folders at any depth instead. */
  readonly include: readonly string[];
  /** Globs to leave out, in any letter case. */
  readonly exclude: readonly string[];
  /** Globs that the editor hides. */
  readonly hidden: readonly string[];
  /** Routes that its owner declared: topic names with paths relative to `folder`. */
  readonly topics: Readonly<Record<string, string>>;
}

type Draft = Pick<DocsSource, 'name' | 'kind' | 'title' | 'folder'> & Partial<DocsSource>;

const EVERYTHING = ['.'];
const README_AND_DOCS = ['README.md', 'docs'];

/** Every docs source, in the order in which a name without a source is looked up. */
export function docsSources(installation: Installation): DocsSource[] {
  const taken = new Set<string>();
  const uniqueName = (wanted: string): string => {
    const base = wanted.toLowerCase().replace(/[^\p{L}\p{N}._-]+/gu, '-') || 'docs';
    let name = base;
    for (let count = 2; taken.has(name); count += 1) name = `${base}-${count}`;
    taken.add(name);
    return name;
  };
  const exclude = installation.settings['docs.exclude'];
  return drafts(installation).map((draft) => ({
    include: EVERYTHING,
    exclude,
    hidden: [],
    topics: {},
    ...draft,
    name: uniqueName(draft.name),
  }));
}

/** The sources that a name, a kind or a title stands for. */
export function sourcesNamed(wanted: string, sources: readonly DocsSource[]): DocsSource[] {
  const name = wanted.trim().toLowerCase();
  const exact = sources.filter((source) => source.name === name || [source.kind, `${source.kind}s`].includes(name));
  const found = exact.length > 0 ? exact : sources.filter((source) => isAlsoCalled(source, name));
  if (found.length > 0) return found;
  if (name === 'all') return [...sources];
  const names = sources.map((source) => source.name);
  throw new InputError(`No docs source is named "${wanted.slice(0, 100)}". There are: ${listed(names, 20)}.`);
}

function isAlsoCalled(source: DocsSource, name: string): boolean {
  return source.title.toLowerCase() === name || source.name.endsWith(`.${name}`);
}

function drafts({ places, settings, extensions, editorSetting }: Installation): Draft[] {
  if (places.onlyDocs) return [...new Set(places.onlyDocs)].map(folderSource);
  const hidden = switchedOn(editorSetting('files.exclude'));
  return [
    { name: 'manual', kind: 'manual', title: 'Manual', folder: places.product, include: README_AND_DOCS },
    ...(settings.guide ? [guideSource(settings.guide)] : []),
    ...places.roots.map((root): Draft => ({
      name: places.roots.length > 1 ? root.name : 'workspace',
      kind: 'workspace',
      title: root.name,
      folder: root.path,
      include: [],
      hidden,
    })),
    ...[...new Set(settings['docs.folders'])].map(folderSource),
    ...extensions
      .filter((extension) => path.relative(extension.path, places.product) !== '' && hasRealDocs(extension))
      .map(extensionSource),
  ];
}

/** The README of nearly every built-in extension says only that it is built in. */
function hasRealDocs({ builtin, packageJson: { contributes } }: Extension): boolean {
  const points = isRecord(contributes) ? Object.keys(contributes) : [];
  return !builtin || points.some((point) => /^(?:chatParticipants|languageModelTools|selfKnowledge)$/.test(point));
}

function folderSource(folder: string): Draft {
  return { name: path.basename(folder), kind: 'folder', title: path.basename(folder), folder };
}

function guideSource(file: string): Draft {
  return { name: 'guide', kind: 'guide', title: 'Guide', folder: path.dirname(file), include: [path.basename(file)] };
}

function extensionSource({ id, name, path: folder, declaration: { docs, topics } }: Extension): Draft {
  const declared = [...docs, ...Object.values(topics).map((page) => page.replace(/#.*/, ''))];
  const include = [
    ...README_AND_DOCS,
    'doc',
    ...declared.map((entry) => path.posix.join('.', entry.replaceAll('\\', '/'))),
  ];
  return { name: id, kind: 'extension', title: name, folder, include, topics };
}

function switchedOn(globs: unknown): string[] {
  return isRecord(globs) ? Object.keys(globs).filter((glob) => globs[glob] === true) : [];
}
