import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { scratch, writeFiles, type Files } from '../installation';

export interface EditorOptions {
  /** The workspace folder's files. With `roots`, each path starts with a root's name. */
  files?: Files;
  /** Opens these subfolders as a multi-root workspace. */
  roots?: string[];
  /** `none` opens an empty window. `virtual` opens the files under a scheme that is not `file`. */
  folder?: 'none' | 'virtual';
  untrusted?: boolean;
  /** Files in the person's home. */
  home?: Files;
  /** Files in the editor's profile, such as `mcp.json` or `keybindings.json`. */
  profile?: Files;
  /** User settings. */
  settings?: Record<string, unknown>;
  env?: Record<string, string>;
  /** Extensions to install beside the product: each the name of a folder in `test/fixtures`, or its files. */
  extensions?: (string | Files)[];
  /** The ids of installed extensions that the editor must not load. */
  disabled?: string[];
  /** Enables Copilot Chat on the scripted model. Without it there is no Copilot, and the editor starts sooner. */
  copilot?: boolean;
}

export const MODELS = [
  { id: 'loopback', name: 'Loopback', maxInputTokens: 128_000, maxOutputTokens: 4_000 },
  { id: 'loopback-large', name: 'Loopback Large', maxInputTokens: 192_000, maxOutputTokens: 8_000 },
] as const;

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'files.simpleDialog.enable': true,
};

/** One person's scratch folders. */
export function createFolders() {
  const root = scratch();
  const [workspace, home, userData, extensions] = ['project', 'home', 'data', 'extensions'].map((name) =>
    path.join(root, name),
  );
  return { root, workspace, home, userData, extensions, profile: path.join(userData, 'User') };
}

/** Fills the folders, and says what the window is to open. */
export function writeProfile(folders: ReturnType<typeof createFolders>, options: EditorOptions, modelUrl: string) {
  const { disabled, roots, folder } = options;
  const allowed = disabled && {
    'extensions.allowed': Object.fromEntries([['*', true], ...disabled.map((id) => [id, false])]),
  };
  const models = MODELS.map((model) => ({
    ...model,
    url: `${modelUrl}/chat/completions`,
    toolCalling: true,
    vision: false,
  }));
  const provider = { name: 'Scripted', vendor: 'customendpoint', apiType: 'chat-completions', models };
  for (const name of [folders.home, ...(roots ?? ['']).map((root) => path.join(folders.workspace, root))]) {
    mkdirSync(name, { recursive: true });
  }
  writeFiles(folders.workspace, options.files ?? {});
  writeFiles(folders.home, options.home ?? {});
  writeFiles(folders.profile, {
    'settings.json': { ...QUIET_SETTINGS, ...allowed, ...options.settings },
    ...(options.copilot && { 'chatLanguageModels.json': [provider] }),
    ...options.profile,
  });
  if (folder === 'none') return undefined;
  if (!roots)
    return { kind: 'folder', location: folder === 'virtual' ? 'virtual:/project' : folders.workspace } as const;
  writeFiles(folders.workspace, { 'project.code-workspace': { folders: roots.map((root) => ({ path: root })) } });
  return { kind: 'workspace', location: path.join(folders.workspace, 'project.code-workspace') } as const;
}
