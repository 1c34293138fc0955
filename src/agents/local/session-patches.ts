import * as z from 'zod';

/** The only properties of Local's record that are ever decoded. */
export const LOCAL_KEYS: ReadonlySet<string> = new Set([
  ...['kind', 'k', 'v', 'i', 'version', 'sessionId'],
  ...['requests', 'modelId', 'modelState', 'value', 'promptTokens', 'modelConfiguration', 'contextSize'],
  ...['modeInfo', 'modeInstructions', 'name', 'uri', 'path', 'permissionLevel'],
  ...['inputState', 'mode', 'id', 'selectedModel', 'identifier', 'metadata'],
  ...['maxInputTokens', 'maxOutputTokens', 'maxContextWindowTokens'],
]);

const Kind = { snapshot: 0, set: 1, push: 2, unset: 3 } as const;
const keyPath = z.array(z.union([z.string(), z.int().nonnegative()])).nonempty();
const entrySchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal(Kind.snapshot), v: z.looseObject({}) }),
  z.object({ kind: z.literal([Kind.set, Kind.unset]), k: keyPath, v: z.unknown().optional() }),
  z.object({
    kind: z.literal(Kind.push),
    k: keyPath,
    v: z.array(z.unknown()).default([]),
    i: z.int().nonnegative().optional(),
  }),
]);

/**
 * The chat's state after one more line of its record, which is a snapshot or a patch. After a line that cannot be
 * followed it is undefined until the next snapshot, since later patches would land on the wrong turn.
 */
export function applyLine(state: object | undefined, line: unknown): object | undefined {
  const { data: entry } = entrySchema.safeParse(line);
  if (entry?.kind === Kind.snapshot) return entry.v;
  if (!entry || !state) return undefined;
  if (entry.k.some((key) => typeof key === 'string' && !LOCAL_KEYS.has(key))) return state;

  const key = entry.k.at(-1) ?? '';
  const parent = entry.k.slice(0, -1).reduce<unknown>(childOf, state);
  if (!isContainer(parent) || (Array.isArray(parent) && !(key in parent))) return undefined;
  if (entry.kind === Kind.push) {
    const items = parent[key] ?? [];
    if (!Array.isArray(items)) return undefined;
    parent[key] = items.slice(0, entry.i).concat(entry.v);
  } else {
    parent[key] = entry.v;
  }
  return state;
}

function childOf(parent: unknown, key: string | number): unknown {
  return isContainer(parent) ? parent[key] : undefined;
}

function isContainer(value: unknown): value is Record<string | number, unknown> {
  return typeof value === 'object' && value !== null;
}
