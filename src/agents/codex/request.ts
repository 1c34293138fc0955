// What a chat's record shows of the requests: the tools that they define, and the size of the prompt.
import * as z from 'zod';
import type { RecordedTool, RequestSize } from '../../session/session';
import { BUILT_IN_TOOLS } from './tools';

const size = z.int().nonnegative().catch(0);
const definition = z.object({ name: z.string(), description: z.string().catch(''), parameters: size, format: size });
const namespace = z.object({ name: z.string(), tools: z.array(definition) });
const payload = z.object({
  type: z.string().catch(''),
  base_instructions: size,
  content: size,
  tools: z.array(namespace).optional().catch(undefined),
  usage: z.object({ input_tokens: size }).optional().catch(undefined),
});
const rowSchema = z.object({ type: z.string(), payload });

const namespaceOf = (tool: string): string => tool.slice(0, tool.indexOf('__'));

export const REQUEST_KEYS = [
  ...[payload, definition].flatMap(({ shape }) => Object.keys(shape)),
  ...BUILT_IN_TOOLS.filter(({ isDeferred }) => isDeferred).map(({ name }) => namespaceOf(name)),
];
/** Of these texts, only the size is read. */
export const MEASURED = ['base_instructions', 'content', 'parameters', 'format'];
/** The keys and punctuation around a tool's definition. */
const DEFINITION_BYTES = 70;

export class RecordedRequest {
  private readonly defined = new Map<string, RecordedTool[]>();
  private baseBytes = 0;
  private messageBytes = 0;
  private hasTurn = false;
  private firstTokens?: number;

  get size(): RequestSize {
    // Where the record defines the tools, it also repeats the base instructions as a message.
    const promptBytes = this.messageBytes + (this.defined.size > 0 ? 0 : this.baseBytes);
    return { firstTokens: this.firstTokens, promptBytes: this.baseBytes > 0 ? promptBytes : undefined };
  }

  /** Codex's own tools, with the deferred ones of these namespaces. Undefined where the record defines none. */
  tools(namespaces: Readonly<Record<string, unknown>> = {}): RecordedTool[] | undefined {
    if (this.defined.size === 0) return undefined;
    const deferred = BUILT_IN_TOOLS.filter(
      ({ name, isDeferred }) => isDeferred && typeof namespaces[namespaceOf(name)] === 'string',
    );
    return [...[...this.defined.values()].flat(), ...deferred.map(({ name }) => ({ name, isDeferred: true }))];
  }

  apply(line: unknown): void {
    const { data: row } = rowSchema.safeParse(line);
    if (!row) return;
    const { type, base_instructions: base, content, tools = [], usage } = row.payload;
    if (row.type === 'session_meta') this.baseBytes = base;
    // The person's first message follows the first turn's context.
    this.hasTurn ||= row.type === 'turn_context';
    if (type === 'message' && !this.hasTurn) this.messageBytes += content;
    if (usage?.input_tokens) this.firstTokens ??= usage.input_tokens;
    if (type !== 'additional_tools') return;
    for (const group of tools) {
      for (const tool of group.tools) this.defined.set(`${group.name}.${tool.name}`, toolsIn(tool, group.name));
    }
  }
}

/** The description of `exec` defines the tools that its JavaScript can call, each under a heading. */
function toolsIn(
  { name, description, parameters, format }: z.output<typeof definition>,
  group: string,
): RecordedTool[] {
  const sizeOf = (text: string): number => Buffer.byteLength(JSON.stringify(text));
  const [own = '', ...nested] = name === 'exec' ? description.split(/^### `(?=\w+`)/m) : [description];
  const isPlain = group === 'functions' || BUILT_IN_TOOLS.some((tool) => tool.name === name);
  return [
    { name: isPlain ? name : `${group}.${name}`, bytes: sizeOf(own) + parameters + format + DEFINITION_BYTES },
    ...nested.map((text) => ({ name: text.slice(0, text.indexOf('`')), bytes: sizeOf(text) })),
  ].map((tool) => ({ ...tool, isDeferred: false, server: /^mcp__(.+?)(?:__|\.)/.exec(tool.name)?.[1] }));
}
