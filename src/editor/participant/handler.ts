import * as vscode from 'vscode';
import type { Host } from '../../call/host';
import { answerSlashCommand, followUpsAfter } from '../../chat/slash-commands';
import { PERFORM_COMMAND } from '../../contributions/ids';
import type { PersonAnswer } from '../../view/person-answer';
import { commandFor, locationOf } from '../actions';
import { withSignal } from '../cancellation';
import { chatOfRequest } from '../read/undocumented';
import type { Services } from '../services';
import { answerFreeQuestion, type Turn } from './free-question';

const MAX_CITATIONS = 8;

export function chatHandler({ host, context: extension }: Services): vscode.ChatRequestHandler {
  return (request, context, stream, token) =>
    withSignal(token, async (signal) => {
      const caller = { signal, chat: chatOfRequest(request, extension) };
      write(await respond({ request, context, stream, token, caller }, host), stream);
      return { metadata: { followUps: followUpsAfter(request.command, request.prompt) } };
    });
}

function respond(turn: Turn, host: Host): Promise<PersonAnswer> {
  const { command, prompt } = turn.request;
  if (command === undefined && prompt.trim() !== '') return answerFreeQuestion(turn, host);
  return answerSlashCommand(command ?? 'help', prompt, host, turn.caller);
}

function write({ markdown, citations = [], buttons = [] }: PersonAnswer, stream: vscode.ChatResponseStream): void {
  const trusted = new vscode.MarkdownString(markdown);
  trusted.isTrusted = { enabledCommands: [PERFORM_COMMAND] };
  stream.markdown(trusted);
  const distinct = new Map(citations.map((citation) => [`${citation.file}:${citation.line}`, citation]));
  for (const [index, citation] of [...distinct.values()].slice(0, MAX_CITATIONS).entries()) {
    stream.markdown(index === 0 ? '\n\nRead from: ' : ' ');
    // The editor puts the title into Markdown as it is, and without one it would put the file's name there.
    stream.anchor(locationOf(citation), citation.label.replace(/[^\p{L}\p{N}.]+/gu, ' ').trim() || 'file');
  }
  for (const { label, action } of buttons) stream.button({ ...commandFor(action), title: label });
}
