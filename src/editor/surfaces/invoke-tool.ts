import * as vscode from 'vscode';
import { chatWaitingFor } from '../../agents/waiting-chat';
import { answer } from '../../tools/run/ask';
import { tools } from '../../tools/table';
import { withSignal } from '../cancellation';
import type { Services } from '../services';
import { chatOf, chatOfToolCall } from '../read/undocumented';

export function invokeTool(
  name: string,
  { input, toolInvocationToken, tokenizationOptions }: vscode.LanguageModelToolInvocationOptions<object>,
  token: vscode.CancellationToken,
  { host, context, log }: Services,
): Promise<vscode.LanguageModelToolResult> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`package.json contributes ${name}, which is not in the table of tools.`);
  const budget = tokenizationOptions && {
    tokens: tokenizationOptions.tokenBudget,
    count: (text: string) => tokenizationOptions.countTokens(text, token),
  };
  return withSignal(token, async (signal) => {
    const started = performance.now();
    const chat =
      chatOfToolCall(toolInvocationToken, context) ??
      (await chatWaitingFor(name, chatOf(undefined, context), () => host.readInstallation(), signal));
    const caller = { signal, chat, countTokens: budget?.count };
    const { markdown } = await answer(tool, input, host, caller, budget);
    // Inputs and answers stay out of the log: they may hold the person's words.
    log.info(`${name} answered in ${Math.round(performance.now() - started)} ms`);
    return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(markdown)]);
  });
}
