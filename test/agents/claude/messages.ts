import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Message, ModelRequest, Protocol, ToolCall } from '../../support/model';

/** Anthropic's Messages API. */
export const messagesApi: Protocol = {
  read(body, url) {
    if (!/\/messages(\?|$)/.test(url)) return undefined;
    return {
      messages: [{ role: 'system', text: textOf(body.system) }, ...body.messages.flatMap(messagesOf)],
      tools: (body.tools ?? []).filter((tool: any) => !tool.defer_loading).map((tool: any) => tool.name),
    };
  },
  send,
};

function messagesOf({ role, content }: any): Message[] {
  const results = Array.isArray(content) ? content.filter(({ type }) => type === 'tool_result') : [];
  if (results.length === 0) return [{ role, text: textOf(content) }];
  return [
    ...results.map((result): Message => ({ role: 'tool', text: textOf(result.content) })),
    { role: 'system', text: textOf(content) },
  ];
}

function textOf(content: any): string {
  return Array.isArray(content) ? content.map((block) => block.text ?? '').join('\n') : (content ?? '');
}

function send(response: ServerResponse, { body, promptTokens }: ModelRequest, reply: string | ToolCall[]) {
  const isText = typeof reply === 'string';
  const blocks = isText
    ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply } }]
    : reply.map(({ name, input = {} }) => ({
        start: { type: 'tool_use', id: `toolu_${randomUUID()}`, name, input: {} },
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      }));
  const usage = { input_tokens: promptTokens, output_tokens: 1 };
  const message = { id: randomUUID(), type: 'message', role: 'assistant', model: body.model, content: [], usage };
  const events = [
    { type: 'message_start', message },
    ...blocks.flatMap(({ start, delta }, index) => [
      { type: 'content_block_start', index, content_block: start },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage: { output_tokens: 7 } },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}
