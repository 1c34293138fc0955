import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { posixRelative } from '../../../src/files/paths';
import { projectRoot, scratch, type Files } from '../installation';

/** Packs an extension, given as the name of a folder in `test/fixtures` or as its files, and gives the package's path. */
export function packFixture(extension: string | Files) {
  const folder =
    typeof extension === 'string' ? path.join(projectRoot, 'test/fixtures', extension) : scratch(extension);
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [`extension/${posixRelative(folder, file)}`, readFileSync(file)]);
  return path.join(scratch({ 'fixture.vsix': zipSync(Object.fromEntries(entries)) }), 'fixture.vsix');
}
