import { realpathSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { decodeText, readBytesSync } from '../../files/read-text';
import { fileSignature, isUnchanged, type FileSignature } from '../../files/signature';
import { isRecord } from '../../is-record';
import { namesIn } from '../files/names-in';
import { LIMITS } from '../limits';

export interface InstalledPackage {
  readonly version: string;
  /** With links resolved, as pnpm and workspaces make them. */
  readonly folder: string;
}

/** What docs search needs of a `package.json`. */
export interface PackageManifest extends InstalledPackage {
  readonly dependencies: readonly string[];
}

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
/** A name that cannot lead out of `node_modules`. Packages of types alone have no docs. */
const PACKAGE_NAME = /^(?!@types\/)(?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;

export function readPackageManifest(file: string): PackageManifest | undefined {
  const bytes = readBytesSync(file, LIMITS.pageBytes);
  const decoded = 'failure' in bytes ? bytes : decodeText(bytes);
  const manifest: unknown = 'text' in decoded ? parse(decoded.text) : undefined;
  if (!isRecord(manifest)) return undefined;
  const names = DEPENDENCY_FIELDS.map((field) => manifest[field])
    .filter(isRecord)
    .flatMap(Object.keys);
  return {
    version: typeof manifest.version === 'string' ? manifest.version.slice(0, 100) : '0.0.0',
    folder: realpathSync.native(path.dirname(file)),
    dependencies: [...new Set(names)].filter((name) => PACKAGE_NAME.test(name)),
  };
}

/** `readPackageManifest`, which gives the same object again for as long as the file is unchanged. */
export function packageManifestReader(): typeof readPackageManifest {
  const known = new Map<string, { signature: FileSignature; manifest?: PackageManifest }>();
  return (file) => {
    let entry = known.get(file);
    if (!entry || !isUnchanged(entry.signature)) {
      known.set(file, (entry = { signature: fileSignature(file), manifest: readPackageManifest(file) }));
    }
    return entry.manifest;
  };
}

/** The package that Node.js would load by this name from a folder. */
export function findPackage(name: string, from: string, read = readPackageManifest): InstalledPackage | undefined {
  const parent = path.dirname(from);
  const found = read(path.join(from, 'node_modules', name, 'package.json'));
  return found ?? (parent === from ? undefined : findPackage(name, parent, read));
}

/**
 * What changes whenever a package manager installs for these projects: each `node_modules` in reach, its scopes, and
 * the state that the manager keeps there, such as `.package-lock.json`.
 */
export function installSignatures(projects: readonly PackageManifest[]): FileSignature[] {
  const folders = new Set(projects.map(({ folder }) => folder));
  for (const folder of folders) folders.add(path.dirname(folder));
  return [...folders].flatMap((folder) => {
    const modules = path.join(folder, 'node_modules');
    const own = fileSignature(modules);
    const inner = namesIn(modules).filter((name) => /^[.@]/.test(name));
    return [own, ...inner.map((name) => fileSignature(path.join(modules, name)))];
  });
}
