import * as vscode from 'vscode';
import { Call, type Caller } from '../../call/call';
import type { Host } from '../../call/host';
import { messageOf } from '../../problem';
import { promptFor } from '../../profile/prompt';
import { joinBlocks, plain, quoted } from '../../text/markdown';
import { findCapability } from '../../tools/find-capability';
import { answer, definitionOf, type Answer } from '../../tools/run/ask';
import { searchDocs } from '../../tools/search-docs';
import { tools } from '../../tools/table';
import type { Report } from '../../tools/tool';
import { answerPerson, type PersonAnswer } from '../../view/person-answer';
import { attachmentsText } from './attachments';
import { historyMessages } from './history';
import { runToolLoop } from './tool-loop';

export interface Turn {
  readonly request: vscode.ChatRequest;
  readonly context: vscode.ChatContext;
  readonly stream: vscode.ChatResponseStream;
  readonly token: vscode.CancellationToken;
  readonly caller: Caller;
}

interface Question {
  readonly tool: Report;
  readonly input: object;
}

/** One tool's answer may take this share of the model's input. */
const BUDGET_SHARE = 1 / 12;

/** Answers through the person's model or, failing that, with the tools' own results. The model's words are streamed. */
export async function answerFreeQuestion(turn: Turn, host: Host): Promise<PersonAnswer> {
  const { request, stream, token } = turn;
  const attached = attachedTools(request);
  const offered = [...tools.map(definitionOf), ...attached];
  const countTokens = (text: string): Thenable<number> => request.model.countTokens(text, token);
  const caller = { ...turn.caller, countTokens, offeredTools: offered.map(({ name }) => name) };
  const budget = { tokens: Math.floor(request.model.maxInputTokens * BUDGET_SHARE), count: countTokens };
  const answered = new Map<string, Question & Pick<Answer, 'citations'>>();

  async function invoke({ name, input }: vscode.LanguageModelToolCallPart): Promise<string> {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) {
      const isAttached = attached.some((candidate) => candidate.name === name);
      return isAttached ? invokeAttached(name, input, turn) : `No tool is named ${plain(name, 80)}.`;
    }
    stream.progress(`${tool.title}…`);
    const result = await answer(tool, input, host, caller, budget);
    if (!result.refused) answered.set(result.markdown, { tool, input, citations: result.citations });
    return result.markdown;
  }

  try {
    // At some four characters a token, attachments get a quarter of the model's input.
    const attachments = await attachmentsText(request.references, request.model.maxInputTokens);
    await runToolLoop({
      model: request.model,
      messages: [
        vscode.LanguageModelChatMessage.User(promptFor(await Call.start(host, caller))),
        ...historyMessages(turn.context),
        vscode.LanguageModelChatMessage.User(joinBlocks(attachments, request.prompt)),
      ],
      tools: offered.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      token,
      onText: (text) => {
        stream.markdown(text);
      },
      invoke,
    });
    return { markdown: '', citations: [...answered.values()].flatMap(({ citations }) => citations) };
  } catch (error) {
    caller.signal.throwIfAborted();
    const questions = answered.size > 0 ? [...answered.values()] : searchesFor(request.prompt);
    const found = await Promise.all(questions.map(({ tool, input }) => answerPerson(tool, input, host, turn.caller)));
    const notice = `**The model did not answer** (${quoted(messageOf(error), 200)}). This is what the tools found:`;
    return {
      markdown: `\n\n${joinBlocks(notice, ...found.map(({ markdown }) => markdown))}`,
      citations: found.flatMap(({ citations = [] }) => citations),
    };
  }
}

function searchesFor(text: string): Question[] {
  return [
    { tool: findCapability, input: { need: text } },
    { tool: searchDocs, input: { query: text, limit: 3 } },
  ];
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
