// JSON-RPC 2.0 on lines, as MCP uses it. The official SDK drops a malformed line in silence and ends on a long one.
import * as z from 'zod';
import { MEGABYTE } from '../../files/read-text';
import { isRecord } from '../../is-record';
import { describeIssue, messageOf } from '../../problem';
import { oneLine } from '../../text/markdown';
import { linesOf } from './lines';

export const RPC_CODES = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  unsupportedVersion: -32022,
} as const;

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }
}

export type RpcParams = Readonly<Record<string, unknown>>;

export interface RpcHandlers {
  request(method: string, params: RpcParams, signal: AbortSignal): Promise<object>;
  notification(method: string): void;
}

const MAX_LINE_MEGABYTES = 4;
const REPLY_TIMEOUT_MS = 3000;

const idSchema = z.union([z.string(), z.int()]);
const messageSchema = z.object({ jsonrpc: z.literal('2.0'), id: idSchema.optional(), method: z.string() });

type Id = z.output<typeof idSchema>;

/** One end of a connection. Requests are answered as they finish, in any order. */
export class RpcPeer {
  private readonly running = new Map<Promise<void>, { id: Id; abort: AbortController }>();
  private readonly awaited = new Map<unknown, (result: unknown) => void>();
  private sentRequests = 0;

  constructor(private readonly output: NodeJS.WritableStream) {}

  /** Serves until the input ends, and then finishes what was asked: a script may close its end at once. */
  async serve(input: AsyncIterable<Buffer>, handlers: RpcHandlers): Promise<void> {
    for await (const line of linesOf(input, MAX_LINE_MEGABYTES * MEGABYTE)) {
      if (line === undefined) {
        this.refuse(null, RPC_CODES.invalidRequest, `The line is longer than the limit of ${MAX_LINE_MEGABYTES} MB.`);
      } else if (line.trim()) this.receive(line.trim(), handlers);
    }
    for (const settle of this.awaited.values()) settle(undefined);
    await Promise.all(this.running.keys());
  }

  /** Asks the other end. Resolves to undefined if that fails or does not reply in time. */
  request(method: string): Promise<unknown> {
    const id = `server-${++this.sentRequests}`;
    this.send({ id, method });
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.awaited.get(id)?.(undefined), REPLY_TIMEOUT_MS);
      this.awaited.set(id, (result) => {
        clearTimeout(timer);
        this.awaited.delete(id);
        resolve(result);
      });
    });
  }

  private receive(line: string, handlers: RpcHandlers): void {
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      this.refuse(null, RPC_CODES.parse, 'The line is not JSON.');
      return;
    }
    if (!isRecord(value)) {
      this.refuse(null, RPC_CODES.invalidRequest, 'A message must be one JSON object, and batches are not taken.');
      return;
    }
    if (!('method' in value) && ('result' in value || 'error' in value)) {
      this.awaited.get(value.id)?.(value.result);
      return;
    }
    const { data, error } = messageSchema.safeParse(value);
    const { params = {} } = value;
    if (!data) {
      const id = idSchema.safeParse(value.id).data ?? null;
      this.refuse(id, RPC_CODES.invalidRequest, `Invalid request: ${describeIssue(error)}.`);
    } else if (data.id === undefined) {
      const cancelled = data.method === 'notifications/cancelled' && isRecord(params) ? params.requestId : undefined;
      for (const { id, abort } of this.running.values()) if (id === cancelled) abort.abort();
      handlers.notification(data.method);
    } else if (isRecord(params)) this.answer(data.id, (signal) => handlers.request(data.method, params, signal));
    else
      this.refuse(
        data.id,
        Array.isArray(params) ? RPC_CODES.invalidParams : RPC_CODES.invalidRequest,
        'params must be an object.',
      );
  }

  private answer(id: Id, handle: (signal: AbortSignal) => Promise<object>): void {
    const abort = new AbortController();
    const work: Promise<void> = handle(abort.signal)
      .then(
        (result) => ({ result }),
        (thrown: unknown) => {
          const { code, data } = thrown instanceof RpcError ? thrown : { code: RPC_CODES.internal, data: undefined };
          return { error: { code, message: oneLine(messageOf(thrown), 1000), data } };
        },
      )
      .then((reply) => {
        this.running.delete(work);
        if (!abort.signal.aborted) this.send({ id, ...reply });
      });
    this.running.set(work, { id, abort });
  }

  private refuse(id: Id | null, code: number, message: string): void {
    this.send({ id, error: { code, message } });
  }

  private send(message: object): void {
    this.output.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
