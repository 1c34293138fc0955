import path from 'node:path';
import * as vscode from 'vscode';
import { parseJsonc, readJsonc } from '../../files/jsonc';
import type { Installation } from '../../installation/installation';
import { resolveBindings } from '../../workbench/keys';
import { rememberLast } from '../../memo';
import { commandsOfSchema, settingsOfSchema, type InspectedSetting, type Workbench } from '../../workbench/workbench';

const REMOTE_KEYS = 'Custom key bindings could not be read from here, so keys are the defaults.';

/** Reads the editor's commands, keys and settings. The slow part is read again when commands or extensions change. */
export function workbenchReader(): (installation: Installation) => Promise<Workbench> {
  const definitionsFor = rememberLast<readonly string[], Promise<Definitions>>(readDefinitions);
  const bindingsOf = rememberLast(([defaults, own]: readonly unknown[]) => resolveBindings(defaults, own));

  return async ({ places: { profile } }) => {
    const extensions = vscode.extensions.all.map(({ id, extensionPath }) => `${id} ${extensionPath}`);
    const [registered, own] = await Promise.all([
      vscode.commands.getCommands(true),
      profile === undefined ? undefined : readJsonc(path.join(profile, 'keybindings.json')),
    ]);
    const { commands, settings, defaultKeys } = await definitionsFor([...extensions, ...registered]);
    const isOwnUnseen = !own || (!own.exists && vscode.env.remoteName && vscode.env.uiKind === vscode.UIKind.Desktop);
    return {
      commands: commands ?? registered.map((id) => ({ id, title: '' })),
      settings: settings ?? [],
      bindings: bindingsOf([defaultKeys, own?.value]),
      inspect,
      blindSpots: [
        ...(settings ? [] : ['This editor does not give out its list of settings.']),
        ...(Array.isArray(defaultKeys) ? [] : ['This editor does not give out its default key bindings.']),
        ...(isOwnUnseen ? [REMOTE_KEYS] : []),
        ...(own?.problems.map(({ file, line, message }) => `Keys may be wrong. ${file}:${line}: ${message}`) ?? []),
      ],
    };
  };
}

interface Definitions extends Partial<Pick<Workbench, 'commands' | 'settings'>> {
  readonly defaultKeys: unknown;
}

async function readDefinitions(): Promise<Definitions> {
  const [settings, commands, defaultKeys] = await Promise.all([
    readResource('vscode://schemas/settings/default', JSON.parse),
    readResource('vscode://schemas/keybindings', JSON.parse),
    readResource('vscode://defaultsettings/keybindings.json', (text) => parseJsonc(text).value),
  ]);
  return { settings: settingsOfSchema(settings), commands: commandsOfSchema(commands), defaultKeys };
}

/** These resources are undocumented, so any of them may be gone. */
async function readResource(uri: string, parse: (text: string) => unknown): Promise<unknown> {
  try {
    return parse(new TextDecoder().decode(await vscode.workspace.fs.readFile(vscode.Uri.parse(uri))));
  } catch {
    return undefined;
  }
}

function inspect(id: string): InspectedSetting {
  const { getConfiguration, workspaceFolders = [] } = vscode.workspace;
  const values = getConfiguration().inspect(id);
  const folders = (workspaceFolders.length > 1 ? workspaceFolders : []).map(({ name, uri }): Override => {
    return [name, getConfiguration(undefined, uri).inspect(id)?.workspaceFolderValue];
  });
  const languages = (values?.languageIds ?? []).map((languageId): Override => {
    const forLanguage = getConfiguration(undefined, { languageId }).inspect(id);
    const written = forLanguage?.workspaceLanguageValue ?? forLanguage?.globalLanguageValue;
    return [languageId, written ?? forLanguage?.defaultLanguageValue];
  });
  return {
    effective: plainData(getConfiguration().get(id)),
    default: plainData(values?.defaultValue),
    user: plainData(values?.globalValue),
    workspace: plainData(values?.workspaceValue),
    folders: definedOf(folders),
    languages: definedOf(languages),
  };
}

type Override = readonly [string, unknown];

function definedOf(overrides: readonly Override[]): Record<string, unknown> {
  return Object.fromEntries(overrides.filter(([, value]) => value !== undefined));
}

/** The editor hands out proxies and objects without a prototype, which compare as unequal. */
function plainData(value: unknown): unknown {
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
}
