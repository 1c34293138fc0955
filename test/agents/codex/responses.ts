import { randomUUID } from 'node:crypto';
import type { Message, Protocol, ToolCall } from '../../support/model';

const OUTPUT_TOKENS = 7;
const ROLES = { developer: 'system', user: 'user', assistant: 'assistant' };

/**
 * OpenAI's Responses API as Codex's default model uses it. That model calls tools from JavaScript, so each scripted call
 * becomes one `exec` that prints the tool's text. A call named `exec` gives its own JavaScript as `{ source }`. An older
 * model is offered plain functions, and calls those.
 */
export const responses: Protocol = {
  read: (body, url) =>
    url.endsWith('/responses') ? { messages: messagesIn(body.input), tools: toolsIn(body) } : undefined,
  send(response, { promptTokens, body }, reply) {
    const id = randomUUID();
    const items =
      typeof reply === 'string'
        ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: reply }] }]
        : reply.map((call) => ({
            call_id: randomUUID(),
            ...(body.tools?.some(({ type, name }: any) => type === 'function' && name === call.name)
              ? { type: 'function_call', name: call.name, arguments: JSON.stringify(call.input ?? {}) }
              : { type: 'custom_tool_call', name: 'exec', input: sourceOf(call) }),
          }));
    const usage = {
      input_tokens: promptTokens,
      output_tokens: OUTPUT_TOKENS,
      total_tokens: promptTokens + OUTPUT_TOKENS,
    };
    const events = [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  },
};

function sourceOf({ name, input = {} }: ToolCall): string {
  if (name === 'exec') return (input as { source: string }).source;
  return `const result = await tools.${name}(${JSON.stringify(input)}); text(result?.content?.[0]?.text ?? result);`;
}

function messagesIn(input: any[]): Message[] {
  const textOf = (content: any) => (Array.isArray(content) ? content.map(({ text = '' }) => text).join('\n') : content);
  return input.flatMap((item, index): Message[] => {
    if (item.type === 'message') return [{ role: ROLES[item.role], text: textOf(item.content) }];
    if (/_call_output$/.test(item.type)) {
      return [{ role: 'tool', text: textOf(item.output).replace(/^Script completed\n.*\nOutput:\n+/, '') }];
    }
    const startsReply = /^(custom_tool|function)_call$/.test(item.type) && input[index - 1].type !== item.type;
    return startsReply ? [{ role: 'assistant', text: '' }] : [];
  });
}

/** The tools in the request, and those that the description of `exec` declares. */
function toolsIn({ tools = [], input }: any): string[] {
  const offered = [...tools, ...input.flatMap((item: any) => item.tools ?? [])].flatMap((tool) => tool.tools ?? tool);
  return offered.flatMap(({ name, type, description }) => [
    name ?? type,
    ...(name === 'exec'
      ? Array.from<string[]>(description.matchAll(/^### `(\w+)`/gm)).map(([, nested]) => nested)
      : []),
  ]);
}
