import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { name, publisher } from '../../package.json';
import { rosterFor } from '../../src/agents/roster';
import { declarationSchema } from '../../src/installation/declaration';
import type { Extension, Installation } from '../../src/installation/installation';
import { settingsSchema } from '../../src/installation/settings';
import { checkCustomizations } from '../../src/loading/check-customizations';
import { readSession } from '../../src/session/read-session';
import type { ChatOrigin } from '../../src/session/session';

export const productId = `${publisher}.${name}`;
export const projectRoot = path.resolve(__dirname, '../..');

/** Paths with their content; an object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

const scratchFolders: string[] = [];
process.once('exit', () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

export function writeFiles(folder: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** A new folder with these files, removed when the tests end. */
export function scratch(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'self-knowledge-')));
  scratchFolders.push(folder);
  writeFiles(folder, files);
  return folder;
}

/** An editor's installation with these files in its one workspace folder, and an empty home. */
export function installationOf(files: Files = {}, overrides: Partial<Installation> = {}): Installation {
  const home = scratch();
  return {
    app: {
      surface: 'editor',
      editor: { name: 'Code', version: '1.139.1' },
      version: '1.0.0',
      platform: process.platform,
    },
    places: {
      roots: [{ name: 'project', path: scratch(files) }],
      home,
      profile: path.join(home, 'profile'),
      product: projectRoot,
      cache: path.join(home, 'cache'),
      storage: path.join(home, 'storage'),
    },
    trusted: true,
    env: { PATH: process.env.PATH, PATHEXT: process.env.PATHEXT },
    settings: settingsSchema.parse({}),
    editorSetting: () => undefined,
    tools: [],
    toolView: 'registry',
    extensions: [],
    problems: [],
    blindSpots: [],
    ...overrides,
  };
}

/** An enabled extension on disk. */
export function extensionOf(id: string, packageJson: Record<string, any> = {}, files: Files = {}): Extension {
  return {
    id,
    name: packageJson.displayName ?? id,
    version: '1.0.0',
    description: packageJson.description ?? '',
    path: scratch({ 'package.json': packageJson, ...files }),
    builtin: false,
    enabled: true,
    packageJson,
    declaration: declarationSchema.parse(packageJson.contributes?.selfKnowledge ?? {}),
  };
}

/** The check of an installation, for the default agents or for those named. */
export function customizationsOf(installation: Installation, harnesses?: string[]) {
  return checkCustomizations(installation, rosterFor(installation, { harnesses }));
}

export function sessionOf(chat: ChatOrigin, installation: Installation, signal?: AbortSignal) {
  return readSession({ chat, signal, agent: rosterFor(installation, { chat }).asking }, installation);
}
