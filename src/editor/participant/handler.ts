import type * as vscode from 'vscode';
import { answerSlashCommand, followUpsAfter } from '../../chat/slash-commands';
import { withWrappingQuotes } from '../../text/markdown';
import type { Host } from '../../call/host';
import type { Citation } from '../../tools/tool';
import { locationOf } from '../actions';
import { withSignal } from '../cancellation';
import type { Services } from '../services';
import { chatOfRequest } from '../read/undocumented';
import { answerFreeQuestion, type Turn } from './free-question';

const MAX_CITATIONS = 8;

export function chatHandler({ host, context: extension }: Services): vscode.ChatRequestHandler {
  return (request, context, stream, token) =>
    withSignal(token, async (signal) => {
      const caller = { signal, chat: chatOfRequest(request, extension) };
      cite(await respond({ request, context, stream, token, caller }, host), stream);
      return { metadata: { followUps: followUpsAfter(request.command, request.prompt) } };
    });
}

async function respond(turn: Turn, host: Host): Promise<readonly Citation[]> {
  const { command, prompt } = turn.request;
  if (command === undefined && prompt.trim() !== '') return answerFreeQuestion(turn, host);
  const { markdown, citations } = await answerSlashCommand(command ?? 'help', prompt, host, turn.caller);
  turn.stream.markdown(withWrappingQuotes(markdown));
  return citations;
}

function cite(citations: readonly Citation[], stream: vscode.ChatResponseStream): void {
  const distinct = new Map(citations.map((citation) => [`${citation.file}:${citation.line}`, citation]));
  for (const [index, citation] of [...distinct.values()].slice(0, MAX_CITATIONS).entries()) {
    stream.markdown(index === 0 ? '\n\nRead from: ' : ' ');
    // The editor puts the title into Markdown as it is, and without one it would put the file's name there.
    stream.anchor(locationOf(citation), citation.label.replace(/[^\p{L}\p{N}.]+/gu, ' ').trim() || 'file');
  }
}
