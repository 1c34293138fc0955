import path from 'node:path';
import { isInside } from '../../files/paths';
import { isUnchanged, type FileSignature } from '../../files/signature';
import { isSameList } from '../../is-same-list';
import { fold } from '../../text/tokenizer';
import type { ScanResult } from '../files/scan';
import type { SourceSnapshot } from '../files/source-cache';
import {
  findPackage,
  installSignatures,
  packageManifestReader,
  type readPackageManifest,
  type InstalledPackage,
  type PackageManifest,
} from './node-packages';
import { pythonPackages } from './python-packages';
import { WEIGHTS, type DocsSource } from './source';

/** A library that the project depends on. Finding its files is put off, since most queries concern none. */
export interface Dependency {
  readonly name: string;
  /** The name without punctuation, for finding it in a query. */
  readonly key: string;
  /** Undefined if it is not installed, or is a package of the workspace itself. */
  source(): DocsSource | undefined;
}

export interface Dependencies {
  readonly all: readonly Dependency[];
  /** The sources of all that are installed. Until a package manager runs, only those named `inUse` are checked again. */
  installed(inUse: ReadonlySet<string>): readonly DocsSource[];
}

const README_ENDINGS = ['md', 'markdown', 'mdx', 'rst', 'adoc'];
const NODE_DOCS = [...README_ENDINGS.map((ending) => `README.${ending}`), 'docs', 'doc', 'documentation', 'dist/docs'];
const MAX_NAME_WORDS = 5;
const MAX_QUERY_WORDS = 200;

/** Lists the direct dependencies of every `package.json` in a workspace, and the packages of its Python environments. */
export function dependencyReader(): (workspace: SourceSnapshot) => Dependencies {
  const read = packageManifestReader();
  const known = new WeakMap<ScanResult, Dependencies & { readonly manifests: readonly PackageManifest[] }>();
  return (workspace) => {
    const { scan } = workspace;
    const manifests = scan.packageFiles.flatMap((file) => read(file) ?? []);
    let ofNode = known.get(scan);
    if (!ofNode || !isSameList(ofNode.manifests, manifests)) {
      known.set(scan, (ofNode = { manifests, ...nodeDependencies(manifests, workspace, read) }));
    }
    const ofPython = scan.environments.flatMap(pythonPackages).map((found) => ({
      name: found.name,
      key: keyOf(found.name),
      source: () => librarySource(found.name, found, ['METADATA'], workspace.source),
    }));
    return joinDependencies([ofNode, { all: ofPython, installed: () => sourcesOf(ofPython) }]);
  };
}

function nodeDependencies(
  manifests: readonly PackageManifest[],
  { source: workspace, scan }: SourceSnapshot,
  read: typeof readPackageManifest,
): Dependencies {
  const all = manifests.flatMap(({ dependencies, folder }) =>
    dependencies.map((name) => ({
      name,
      key: keyOf(name),
      source() {
        const found = findPackage(name, folder, read);
        const isOwn =
          found && isInside(scan.realRoot, found.folder) && !found.folder.includes(`${path.sep}node_modules`);
        return found && !isOwn ? librarySource(name, found, NODE_DOCS, workspace) : undefined;
      },
    })),
  );
  let signatures: readonly FileSignature[] | undefined;
  let sources: DocsSource[] = [];
  const hasOtherVersion = ({ title, folder, origin }: DocsSource): boolean =>
    origin !== `${title} ${read(path.join(folder, 'package.json'))?.version ?? ''}`;
  return {
    all,
    installed(inUse) {
      if (!signatures?.every(isUnchanged) || sources.filter(({ name }) => inUse.has(name)).some(hasOtherVersion)) {
        signatures = installSignatures(manifests);
        sources = sourcesOf(all);
      }
      return sources;
    },
  };
}

export function joinDependencies(parts: readonly Dependencies[]): Dependencies {
  const [first, second] = parts.filter(({ all }) => all.length > 0);
  if (first && !second) return first;
  return {
    all: parts.flatMap(({ all }) => all),
    installed: (inUse) => distinct(parts.flatMap((part) => part.installed(inUse))),
  };
}

/** The installed ones among these, each version once. */
export function sourcesOf(dependencies: readonly Dependency[]): DocsSource[] {
  return distinct(dependencies.flatMap((dependency) => dependency.source() ?? []));
}

function distinct(sources: readonly DocsSource[]): DocsSource[] {
  return [...new Map(sources.map((source) => [source.name, source])).values()];
}

/** The dependencies that a text names, as "harbor router" does `@harbor/router`, and "Next.js" does `next`. */
export function namedIn(text: string, dependencies: readonly Dependency[]): Dependency[] {
  const words = (fold(text).match(/[a-z\d]+/g) ?? []).slice(0, MAX_QUERY_WORDS);
  const keys = new Set(
    words.flatMap((_, first) =>
      Array.from({ length: MAX_NAME_WORDS }, (_, more) => keyOf(words.slice(first, first + more + 1).join(''))),
    ),
  );
  return dependencies.filter(({ key }) => keys.has(key));
}

function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/(?<=..)js$/, '');
}

function librarySource(
  name: string,
  { version, folder }: InstalledPackage,
  include: readonly string[],
  { exclude }: DocsSource,
): DocsSource {
  return {
    // A source's name is part of an id, where `/` would begin the path.
    name: `${name}@${version}`.toLowerCase().replace(/[^\w.@-]/g, '+'),
    kind: 'library',
    title: name,
    origin: `${name} ${version}`,
    weight: WEIGHTS.thirdParty,
    folder,
    include,
    exclude,
  };
}
