import type * as vscode from 'vscode';
import { actionSchema, type Page } from '../action';
import type { SelfKnowledgeApi } from '../api';
import { Call } from '../call/call';
import { createHost } from '../call/host';
import type { CommandName, ViewName } from '../contributions/ids';
import { DocsClient } from '../docs/worker/client';
import { messageOf } from '../problem';
import { plain } from '../text/markdown';
import type { ViewContent } from '../view/node';
import { pageHtml } from '../view/page-html';
import { answerPage, pageText } from '../view/pages';
import type { PersonAnswer } from '../view/person-answer';
import { views } from '../view/views';
import { perform } from './actions';
import { withSignal } from './cancellation';
import { proposeAgents } from './commands/choose-agents';
import { commandHandlers, type CommandHandler } from './commands/handlers';
import { chatHandler } from './participant/handler';
import { readInstallation } from './read/read-installation';
import { chatOfToolCall } from './read/undocumented';
import { workbenchReader } from './read/workbench';
import { indexingProgress } from './surfaces/indexing-progress';
import { invokeTool } from './surfaces/invoke-tool';
import { ProblemsPanel } from './surfaces/problems-panel';

/** The working half of every surface that `registerSurfaces` announces. */
export interface Runtime {
  readonly api: Omit<SelfKnowledgeApi, 'version'>;
  readonly commands: Record<CommandName, CommandHandler>;
  readonly problems: ProblemsPanel;
  readonly handleChat: vscode.ChatRequestHandler;
  invokeTool(
    name: string,
    options: vscode.LanguageModelToolInvocationOptions<object>,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult>;
  view(name: ViewName): Promise<ViewContent>;
  pageHtml(page: Page): Promise<string>;
  pageText(uri: vscode.Uri, token: vscode.CancellationToken): Promise<string>;
  followLink(action: unknown): Promise<void>;
}

export function startRuntime(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Runtime {
  const host = createHost(
    { readInstallation: () => readInstallation(context), readWorkbench: workbenchReader() },
    new DocsClient({ onProgress: indexingProgress() }),
  );
  const { signal } = new AbortController();
  const startCall = (): Promise<Call> => Call.start(host, { signal });
  const services = { host, context, log, startCall };
  const problems = new ProblemsPanel(services);
  context.subscriptions.push(host, problems);

  return {
    api: {
      async manifest() {
        const call = await startCall();
        const [hash, { entries, gaps }] = await Promise.all([call.manifestHash(), call.manifest()]);
        // The manifest is cached, and another extension must not be able to change it.
        return structuredClone({ hash, entries, gaps });
      },
      async session({ toolInvocationToken }) {
        return (await Call.start(host, { signal, chat: chatOfToolCall(toolInvocationToken, context) })).session();
      },
    },
    commands: commandHandlers(services),
    problems,
    handleChat: chatHandler(services),
    invokeTool: (name, options, token) => invokeTool(name, options, token, services),
    async view(name) {
      const call = await startCall();
      void proposeAgents(call, context.globalState);
      return views[name](call);
    },
    async pageHtml(page) {
      const failed = (error: unknown): PersonAnswer => {
        log.error(`The page ${page.report}: ${messageOf(error)}`);
        return { markdown: `This could not be read: ${plain(messageOf(error))}` };
      };
      return pageHtml(await answerPage(page, host, { signal }).catch(failed));
    },
    pageText: (uri, token) => withSignal(token, (signal) => pageText(uri.query, host, { signal })),
    followLink: (action) => perform(actionSchema.parse(action)),
  };
}
