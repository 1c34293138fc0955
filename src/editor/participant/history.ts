import * as vscode from 'vscode';
import { withoutAddresses } from '../../text/reader';

const MAX_TURNS = 10;
const MAX_TURN_LENGTH = 2000;

/** The end of the conversation, for what "it" and "that" refer to. Tool results are left out, to be read anew. */
export function historyMessages({ history }: vscode.ChatContext): vscode.LanguageModelChatMessage[] {
  return history.slice(-MAX_TURNS).flatMap((turn) => {
    const isRequest = turn instanceof vscode.ChatRequestTurn;
    const text = (isRequest ? requestText(turn) : responseText(turn)).slice(0, MAX_TURN_LENGTH);
    if (!text) return [];
    return isRequest ? vscode.LanguageModelChatMessage.User(text) : vscode.LanguageModelChatMessage.Assistant(text);
  });
}

function requestText({ command, prompt }: vscode.ChatRequestTurn): string {
  return command ? `/${command} ${prompt}` : prompt;
}

function responseText({ response }: vscode.ChatResponseTurn): string {
  return withoutAddresses(
    response.map((part) => (part instanceof vscode.ChatResponseMarkdownPart ? part.value.value : '')).join(''),
  );
}
