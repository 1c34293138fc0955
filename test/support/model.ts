import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { chatCompletions } from './chat-completions';
import { listen } from './loopback';

export interface ToolCall {
  name: string;
  input?: object;
}

/** One answer of the model: words, tool calls, or an HTTP failure. */
export type Reply = string | ToolCall | ToolCall[] | { status: number };
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface ModelRequest {
  /** The request, as it was sent. */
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

/** One message, whatever the protocol. Each tool's result is a message, and so is each whole reply of the model. */
export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  text: string;
}

/** A model API's wire format. */
export interface Protocol {
  /** Undefined for a request that is no turn, which gets a 404. */
  read(body: any, url: string): { messages: Message[]; tools: string[] } | undefined;
  send(response: ServerResponse, request: ModelRequest, reply: string | ToolCall[]): void;
}

/** A language model on loopback that follows scripts and records what it is sent. */
export class ScriptedModel {
  /** Every request, including a harness's side jobs, such as naming the chat. */
  readonly requests: ModelRequest[] = [];
  url = '';
  private readonly scripts: { query: string; steps: Step[]; turn: Turn }[] = [];
  private readonly server = createServer((request, response) => {
    this.answer(request, response).catch((error) => response.writeHead(400).end(String(error)));
  });

  constructor(private readonly protocol: Protocol = chatCompletions) {}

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
    const read = this.protocol.read(body, incoming.url ?? '');
    if (!read) return void response.writeHead(404).end();
    const request = {
      body,
      prompt: read.messages.map(({ text }) => text).join('\n'),
      tools: read.tools,
      promptTokens: Math.ceil(JSON.stringify(body).length / 4),
    };
    this.requests.push(request);
    const step = this.nextStep(request, read.messages) ?? 'Done.';
    const reply = typeof step === 'function' ? await step(request) : step;
    if (typeof reply === 'object' && 'status' in reply) {
      response.writeHead(reply.status).end(JSON.stringify({ error: { message: 'The scripted model failed.' } }));
    } else this.protocol.send(response, request, typeof reply === 'string' ? reply : [reply].flat());
  }

  private nextStep(request: ModelRequest, messages: Message[]) {
    // Side jobs quote the person's message too, but offer no tools.
    if (request.tools.length === 0) return undefined;
    for (const { query, steps, turn } of this.scripts) {
      const start = messages.findLastIndex((message) => message.role === 'user' && message.text.includes(query));
      if (start === -1) continue;
      const since = (role: string) => messages.slice(start).filter((message) => message.role === role);
      turn.requests.push(request);
      turn.results = since('tool').map(({ text }) => text);
      return steps[since('assistant').length];
    }
    return undefined;
  }
}
