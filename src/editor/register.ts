import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import type { Page } from '../action';
import { mayBeCustomization } from '../agents/watched-paths';
import type { FollowUp } from '../chat/slash-commands';
import {
  commandId,
  COMMANDS,
  PARTICIPANT_IDS,
  PERFORM_COMMAND,
  SHOW_PAGE_COMMAND,
  type CommandName,
  type ViewName,
} from '../contributions/ids';
import { messageOf } from '../problem';
import type { ViewContent } from '../view/node';
import { notify } from './notify';
import type { Runtime } from './runtime';
import { Pages } from './surfaces/pages';
import { Sidebar } from './surfaces/sidebar';

type LazyRuntime = () => Promise<Runtime>;

/** Announces every surface to the editor. Each one loads the runtime when it is first used. */
export function registerSurfaces(
  context: vscode.ExtensionContext,
  runtime: LazyRuntime,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const loadView = async (name: ViewName): Promise<ViewContent> => {
    const loaded = await runtime();
    loaded.problems.start();
    return loaded.view(name);
  };
  const refresh = (): void => {
    sidebar.refresh();
    pages.refresh();
  };
  const icon = vscode.Uri.joinPath(context.extensionUri, 'media', 'icon.png');
  const sidebar = new Sidebar(loadView, refresh, log);
  const pages = new Pages(runtime, icon);
  return vscode.Disposable.from(
    sidebar,
    pages,
    ...registerTools(runtime, log),
    ...registerCommands(runtime, refresh, log),
    ...registerParticipants(runtime, icon),
    vscode.commands.registerCommand(SHOW_PAGE_COMMAND, (page: Page) => pages.show(page)),
    vscode.commands.registerCommand(PERFORM_COMMAND, async (action: unknown) => (await runtime()).followLink(action)),
    checkOnFirstLook(runtime),
  );
}

function registerTools(runtime: LazyRuntime, log: vscode.LogOutputChannel): vscode.Disposable[] {
  return contributes.languageModelTools.flatMap(({ name, displayName, modelDescription }) => {
    // The first extension to declare a name keeps it, but registering here would still capture its calls.
    if (vscode.lm.tools.some((tool) => tool.name === name && tool.description !== modelDescription)) {
      log.warn(`Another extension has taken the tool name ${name}. @self and the commands still give its answers.`);
      return [];
    }
    return vscode.lm.registerTool<object>(name, {
      prepareInvocation: () => ({ invocationMessage: displayName }),
      invoke: async (options, token) => (await runtime()).invokeTool(name, options, token),
    });
  });
}

function registerCommands(
  runtime: LazyRuntime,
  refresh: () => void,
  log: vscode.LogOutputChannel,
): vscode.Disposable[] {
  return (Object.keys(COMMANDS) as CommandName[]).map((name) =>
    vscode.commands.registerCommand(commandId(name), async (argument?: unknown) => {
      try {
        await (await runtime()).commands[name](argument);
        refresh();
      } catch (error) {
        log.error(`${commandId(name)}: ${messageOf(error)}`);
        notify('error', `${COMMANDS[name].title}: ${messageOf(error)}`);
      }
    }),
  );
}

function registerParticipants(runtime: LazyRuntime, icon: vscode.Uri): vscode.ChatParticipant[] {
  return Object.values(PARTICIPANT_IDS).map((id) => {
    const participant = vscode.chat.createChatParticipant(id, async (...turn) => (await runtime()).handleChat(...turn));
    participant.iconPath = icon;
    participant.followupProvider = {
      provideFollowups: ({ metadata }) => metadata?.followUps as FollowUp[] | undefined,
    };
    return participant;
  });
}

/** The Problems panel starts when the person first looks at a customization file. Copilot opens some unseen. */
function checkOnFirstLook(runtime: LazyRuntime): vscode.Disposable {
  const consider = async (editors: readonly vscode.TextEditor[]): Promise<void> => {
    if (editors.some(({ document }) => mayBeCustomization(document.uri.path))) (await runtime()).problems.start();
  };
  void consider(vscode.window.visibleTextEditors);
  return vscode.window.onDidChangeVisibleTextEditors(consider);
}
