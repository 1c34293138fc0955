import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './loopback';

export interface ToolCall {
  name: string;
  input?: object;
}

/** One answer of the model: words, tool calls, or an HTTP failure. */
export type Reply = string | ToolCall | ToolCall[] | { status: number };
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface ModelRequest {
  /** The chat completions request, as it was sent. */
  body: any;
  /** The text of all its messages. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** The usage that the model reported for it. */
  promptTokens: number;
}

/** What the model saw between one message of the person and the next. */
export interface Turn {
  requests: ModelRequest[];
  /** What the tools answered, in the order of the calls. */
  results: string[];
}

export const COMPLETION_TOKENS = 7;

/** A language model on loopback that speaks chat completions, follows scripts and records what it is sent. */
export class ScriptedModel {
  /** Every request, including a harness's side jobs, such as naming the chat. */
  readonly requests: ModelRequest[] = [];
  url = '';
  private readonly scripts: { query: string; steps: Step[]; turn: Turn }[] = [];
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch((error) => response.writeHead(400).end(String(error)));
  });

  async start() {
    this.url = `http://127.0.0.1:${await listen(this.server)}/v1`;
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  /** Answers the message that holds `query` with each step in turn, and then "Done.". The turn fills as it runs. */
  script(query: string, steps: Step[] = []): Turn {
    const turn = { requests: [], results: [] };
    this.scripts.unshift({ query, steps, turn });
    return turn;
  }

  private async answer(incoming: IncomingMessage, response: ServerResponse) {
    const body: any = await json(incoming);
    const request = {
      body,
      prompt: body.messages.map(textOf).join('\n'),
      tools: (body.tools ?? []).map((tool: any) => tool.function?.name ?? tool.custom?.name),
      promptTokens: Math.ceil(JSON.stringify(body).length / 4),
    };
    this.requests.push(request);
    const step = this.nextStep(request) ?? 'Done.';
    send(response, request, typeof step === 'function' ? await step(request) : step);
  }

  private nextStep(request: ModelRequest) {
    // Side jobs quote the person's message too, but offer no tools.
    if (request.tools.length === 0) return undefined;
    const messages: any[] = request.body.messages;
    for (const { query, steps, turn } of this.scripts) {
      const start = messages.findLastIndex((message) => message.role === 'user' && textOf(message).includes(query));
      if (start === -1) continue;
      const since = (role: string) => messages.slice(start).filter((message) => message.role === role);
      turn.requests.push(request);
      turn.results = since('tool').map(textOf);
      return steps[since('assistant').length];
    }
    return undefined;
  }
}

function textOf({ content }: any): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');
}

function send(response: ServerResponse, { body, promptTokens }: ModelRequest, reply: Reply) {
  if (typeof reply === 'object' && 'status' in reply) {
    response.writeHead(reply.status).end(JSON.stringify({ error: { message: 'The scripted model failed.' } }));
    return;
  }
  const isText = typeof reply === 'string';
  const message = { role: 'assistant', ...(isText ? { content: reply } : { tool_calls: [reply].flat().map(toWire) }) };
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
