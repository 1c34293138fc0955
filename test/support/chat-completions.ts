import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ModelRequest, Protocol, ToolCall } from './model';

const COMPLETION_TOKENS = 7;

/** OpenAI's chat completions. */
export const chatCompletions: Protocol = {
  read: (body) => ({
    messages: body.messages.map((message: any) => ({ role: message.role, text: textOf(message) })),
    tools: (body.tools ?? []).map((tool: any) => tool.function?.name ?? tool.custom?.name),
  }),
  send,
};

function textOf({ content }: any): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');
}

function send(response: ServerResponse, { body, promptTokens }: ModelRequest, reply: string | ToolCall[]) {
  const isText = typeof reply === 'string';
  const message = { role: 'assistant', ...(isText ? { content: reply } : { tool_calls: reply.map(toWire) }) };
  const finish_reason = isText ? 'stop' : 'tool_calls';
  const head = { id: randomUUID(), created: 0, model: body.model };
  const usage = {
    prompt_tokens: promptTokens,
    completion_tokens: COMPLETION_TOKENS,
    total_tokens: promptTokens + COMPLETION_TOKENS,
  };
  if (!body.stream) {
    const completion = { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(completion));
    return;
  }
  const events = [
    { choices: [{ index: 0, delta: message, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason }], usage },
  ].map((chunk) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end([...events, '[DONE]'].map((event) => `data: ${event}\n\n`).join(''));
}

function toWire({ name, input = {} }: ToolCall, index: number) {
  return { index, id: `call_${randomUUID()}`, type: 'function', function: { name, arguments: JSON.stringify(input) } };
}
