import * as vscode from 'vscode';
import { Call, type Caller } from '../../call/call';
import type { Host } from '../../call/host';
import { messageOf } from '../../problem';
import { promptFor } from '../../profile/prompt';
import { joinBlocks, plain, quoted, withWrappingQuotes } from '../../text/markdown';
import { findCapability } from '../../tools/find-capability';
import { answer, definitionOf, type Answer } from '../../tools/run/ask';
import { searchDocs } from '../../tools/search-docs';
import { tools } from '../../tools/table';
import type { Citation } from '../../tools/tool';
import { historyMessages } from './history';
import { runToolLoop } from './tool-loop';

export interface Turn {
  readonly request: vscode.ChatRequest;
  readonly context: vscode.ChatContext;
  readonly stream: vscode.ChatResponseStream;
  readonly token: vscode.CancellationToken;
  readonly caller: Caller;
}

/** One tool's answer may take this share of the model's input. */
const BUDGET_SHARE = 1 / 12;

/** Answers through the person's model or, failing that, with the tools' own results. Resolves to the places read. */
export async function answerFreeQuestion(turn: Turn, host: Host): Promise<Citation[]> {
  const { request, stream, token } = turn;
  const attached = attachedTools(request);
  const offered = [...tools.map(definitionOf), ...attached];
  const countTokens = (text: string): Thenable<number> => request.model.countTokens(text, token);
  const caller = { ...turn.caller, countTokens, offeredTools: offered.map(({ name }) => name) };
  const budget = { tokens: Math.floor(request.model.maxInputTokens * BUDGET_SHARE), count: countTokens };
  const answers = new Map<string, Answer>();

  async function invoke({ name, input }: vscode.LanguageModelToolCallPart): Promise<string> {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) {
      const isAttached = attached.some((candidate) => candidate.name === name);
      return isAttached ? invokeAttached(name, input, turn) : `No tool is named ${plain(name, 80)}.`;
    }
    stream.progress(`${tool.title}…`);
    const result = await answer(tool, input, host, caller, budget);
    if (!result.refused) answers.set(result.markdown, result);
    return result.markdown;
  }

  try {
    await runToolLoop({
      model: request.model,
      messages: [
        vscode.LanguageModelChatMessage.User(promptFor(await Call.start(host, caller))),
        ...historyMessages(turn.context),
        vscode.LanguageModelChatMessage.User(request.prompt),
      ],
      tools: offered.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      token,
      onText: (text) => {
        stream.markdown(text);
      },
      invoke,
    });
    return [...answers.values()].flatMap(({ citations }) => citations);
  } catch (error) {
    caller.signal.throwIfAborted();
    const found = answers.size > 0 ? [...answers.values()] : await lookUp(request.prompt, host, turn.caller);
    const notice = `**The model did not answer** (${quoted(messageOf(error), 200)}). This is what the tools found:`;
    stream.markdown(`\n\n${joinBlocks(notice, ...found.map(({ markdown }) => withWrappingQuotes(markdown)))}`);
    return found.flatMap(({ citations }) => citations);
  }
}

function lookUp(question: string, host: Host, caller: Caller): Promise<Answer[]> {
  return Promise.all([
    answer(findCapability, { need: question }, host, caller),
    answer(searchDocs, { query: question, limit: 3 }, host, caller),
  ]);
}

/** Other tools that the person named with `#`. */
function attachedTools({ toolReferences }: vscode.ChatRequest): vscode.LanguageModelToolInformation[] {
  return vscode.lm.tools.filter(
    ({ name }) =>
      toolReferences.some((reference) => reference.name === name) && !tools.some((own) => own.name === name),
  );
}

async function invokeAttached(name: string, input: object, { request, token }: Turn): Promise<string> {
  try {
    const options = { input, toolInvocationToken: request.toolInvocationToken };
    const { content } = await vscode.lm.invokeTool(name, options, token);
    return content.map(textOf).join('\n');
  } catch (error) {
    return `The tool failed: ${quoted(messageOf(error), 300)}`;
  }
}

/** Copilot's own tools answer with a tree of prompt elements, which a model reads well enough as JSON. */
function textOf(part: unknown): string {
  if (part instanceof vscode.LanguageModelTextPart) return part.value;
  return part instanceof vscode.LanguageModelPromptTsxPart ? JSON.stringify(part.value) : '';
}
