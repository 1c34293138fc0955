import * as vscode from 'vscode';
import type { Answer } from '../../tools/run/ask';

const MAX_ROUNDS = 8;
const MAX_CALLS_PER_ROUND = 8;

export interface ToolLoop {
  readonly model: vscode.LanguageModelChat;
  readonly messages: readonly vscode.LanguageModelChatMessage[];
  readonly tools: vscode.LanguageModelChatTool[];
  readonly token: vscode.CancellationToken;
  onText(text: string): void;
  invoke(call: vscode.LanguageModelToolCallPart): Promise<Answer['markdown']>;
}

/** Lets the model call tools until it answers. Throws if it fails, says nothing, or does not stop. */
export async function runToolLoop(loop: ToolLoop): Promise<void> {
  const messages = [...loop.messages];
  const options = { tools: loop.tools, justification: 'To answer your question to @self.' };
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const response = await loop.model.sendRequest(messages, options, loop.token);
    const calls: vscode.LanguageModelToolCallPart[] = [];
    let text = '';
    for await (const part of response.stream) {
      if (part instanceof vscode.LanguageModelToolCallPart) calls.push(part);
      else if (part instanceof vscode.LanguageModelTextPart) {
        text += part.value;
        loop.onText(part.value);
      }
    }
    if (calls.length === 0) {
      if (text.trim() === '') throw new Error('It gave an empty answer.');
      return;
    }

    if (text) loop.onText('\n\n');
    const results: vscode.LanguageModelToolResultPart[] = [];
    for (const [index, call] of calls.entries()) {
      const result = index < MAX_CALLS_PER_ROUND ? await loop.invoke(call) : 'Not run: too many calls at once.';
      results.push(new vscode.LanguageModelToolResultPart(call.callId, [new vscode.LanguageModelTextPart(result)]));
    }
    messages.push(
      vscode.LanguageModelChatMessage.Assistant(text ? [new vscode.LanguageModelTextPart(text), ...calls] : calls),
      vscode.LanguageModelChatMessage.User(results),
    );
  }
  throw new Error(`It was still calling tools after ${MAX_ROUNDS} rounds.`);
}
