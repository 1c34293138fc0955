import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import type { Installation, Places, ToolInfo } from '../../installation/installation';
import { readExtensions } from '../../installation/read-extensions';
import { resolveSettings, type WrittenSetting } from '../../installation/resolve-settings';
import { editorLogs } from './logs';
import { isBuiltin, profileFolder, referenceNameOf } from './undocumented';

/** Reads the editor as it is now. */
export async function readInstallation(context: vscode.ExtensionContext): Promise<Installation> {
  const configuration = vscode.workspace.getConfiguration();
  const places = placesOf(context);
  const tools = vscode.lm.tools.map(toolInfo);
  const [own, installed] = await Promise.all([
    resolveSettings((id) => writtenSetting(configuration, id, context), places),
    installedExtensions(),
  ]);
  return {
    app: {
      surface: 'editor',
      editor: {
        name: vscode.env.appName,
        version: vscode.version,
        remote: vscode.env.remoteName,
        isInBrowser: vscode.env.uiKind === vscode.UIKind.Web,
      },
      version,
      platform: process.platform,
    },
    places,
    trusted: vscode.workspace.isTrusted,
    env: process.env,
    settings: own.settings,
    editorSetting: (id) => configuration.get(id),
    editorLogs: editorLogs(context),
    tools,
    toolView: 'registry',
    extensions: installed.extensions,
    problems: [...own.problems, ...installed.problems],
    blindSpots: blindSpots(places),
  };
}

function placesOf(context: vscode.ExtensionContext): Places {
  const storage = context.globalStorageUri.fsPath;
  return {
    roots: (vscode.workspace.workspaceFolders ?? [])
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => ({ name, path: uri.fsPath })),
    home: homedir(),
    profile: profileFolder(context),
    product: context.extensionPath,
    cache: path.join(storage, 'cache'),
    storage,
  };
}

function toolInfo(tool: vscode.LanguageModelToolInformation): ToolInfo {
  // The editor passes on whatever another extension wrote, whatever the typings say.
  const { description, tags }: { description: unknown; tags: unknown } = tool;
  return {
    name: tool.name,
    description: typeof description === 'string' ? description : '',
    inputSchema: tool.inputSchema,
    tags: Array.isArray(tags) ? tags.filter((tag) => typeof tag === 'string') : [],
    referenceName: referenceNameOf(tool),
  };
}

function writtenSetting(
  configuration: vscode.WorkspaceConfiguration,
  id: string,
  context: vscode.ExtensionContext,
): WrittenSetting | undefined {
  const value = configuration.get(id);
  if (configuration.inspect(id)?.workspaceValue === undefined) {
    return { value, file: path.join(profileFolder(context), 'settings.json'), byWorkspace: false };
  }
  const { workspaceFile, workspaceFolders } = vscode.workspace;
  const file = workspaceFile?.fsPath ?? path.join(workspaceFolders?.[0]?.uri.fsPath ?? '', '.vscode', 'settings.json');
  return { value, file, byWorkspace: true };
}

function installedExtensions(): ReturnType<typeof readExtensions> {
  const loaded = vscode.extensions.all.map((extension) => ({
    path: extension.extensionPath,
    packageJson: extension.packageJSON as unknown,
    builtin: isBuiltin(extension),
  }));
  // An extension under development lies among other projects; a folder of installed ones has an index.
  const stores = new Map(loaded.map(({ path: folder, builtin }) => [path.dirname(folder), builtin]));
  return readExtensions(
    loaded,
    [...stores]
      .map(([store, builtin]) => ({ path: store, builtin }))
      .filter((store) => store.builtin || existsSync(path.join(store.path, 'extensions.json'))),
  );
}

function blindSpots({ roots }: Places): string[] {
  const folders = vscode.workspace.workspaceFolders?.length ?? 0;
  const spots: [applies: boolean, sentence: string][] = [
    [folders === 0, 'No folder is open, so there are no workspace docs, skills or servers.'],
    [
      roots.length < folders,
      'A virtual workspace folder is not on disk, so its docs, skills and servers are not read.',
    ],
    [
      vscode.env.remoteName !== undefined && vscode.env.uiKind === vscode.UIKind.Desktop,
      'In this remote window, the files and extensions of the local machine cannot be seen.',
    ],
  ];
  return spots.filter(([applies]) => applies).map(([, sentence]) => sentence);
}
