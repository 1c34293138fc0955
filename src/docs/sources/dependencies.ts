import path from 'node:path';
import { isInside } from '../../files/paths';
import { fold } from '../../text/tokenizer';
import type { SourceSnapshot } from '../files/source-cache';
import { findPackage, packageManifestReader, type InstalledPackage, type PackageManifest } from './node-packages';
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

const README_ENDINGS = ['md', 'markdown', 'mdx', 'rst', 'adoc'];
const NODE_DOCS = [...README_ENDINGS.map((ending) => `README.${ending}`), 'docs', 'doc', 'documentation', 'dist/docs'];
const MAX_NAME_WORDS = 5;
const MAX_QUERY_WORDS = 200;

/** Lists the direct dependencies of every `package.json` in a workspace, and the packages of its Python environments. */
export function dependencyReader(): (workspace: SourceSnapshot) => Dependency[] {
  const read = packageManifestReader();
  const keys = new WeakMap<PackageManifest, string[]>();
  return ({ source: workspace, scan }) => {
    const ofNode = scan.packageFiles.flatMap((file) => {
      const manifest = read(file);
      if (!manifest) return [];
      if (!keys.has(manifest)) keys.set(manifest, manifest.dependencies.map(keyOf));
      return manifest.dependencies.map((name, index) => ({
        name,
        key: keys.get(manifest)?.[index] ?? '',
        source() {
          const found = findPackage(name, manifest.folder, read);
          const isOwn =
            found && isInside(scan.realRoot, found.folder) && !found.folder.includes(`${path.sep}node_modules`);
          return found && !isOwn ? librarySource(name, found, NODE_DOCS, workspace) : undefined;
        },
      }));
    });
    const ofPython = scan.environments.flatMap(pythonPackages).map((found) => ({
      name: found.name,
      key: keyOf(found.name),
      source: () => librarySource(found.name, found, ['METADATA'], workspace),
    }));
    return [...ofNode, ...ofPython];
  };
}

/** The installed ones among these, each version once. */
export function sourcesOf(dependencies: readonly Dependency[]): DocsSource[] {
  const sources = dependencies.flatMap((dependency) => dependency.source() ?? []);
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
