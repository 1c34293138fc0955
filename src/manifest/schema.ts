import { isRecord } from '../is-record';

const MAX_DEPTH = 40;
const MAX_CHARACTERS = 200_000;
/** Each value also costs its punctuation, so that a schema of empty values has a size. */
const VALUE_OVERHEAD = 4;

/** Why an input schema is too much to keep, as a phrase. The walk ends at the limit, even on a cycle. */
export function schemaExcess(schema: unknown): string | undefined {
  let room = MAX_CHARACTERS;
  function fits(value: unknown, depth: number): boolean {
    room -= VALUE_OVERHEAD + (typeof value === 'string' ? value.length : 0);
    if (room < 0 || depth > MAX_DEPTH) return false;
    if (Array.isArray(value)) return value.every((item) => fits(item, depth + 1));
    if (!isRecord(value)) return true;
    for (const key in value) {
      room -= key.length;
      if (!fits(value[key], depth + 1)) return false;
    }
    return true;
  }
  if (fits(schema, 0)) return undefined;
  return room < 0
    ? `larger than the limit of ${MAX_CHARACTERS.toLocaleString('en-US')} characters`
    : `nested deeper than the limit of ${MAX_DEPTH} levels`;
}

export interface Input {
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  readonly description: string;
  /** The values that it is limited to. */
  readonly choices: readonly string[];
  /** Whether it has a structure of its own, which only the schema shows. */
  readonly nested: boolean;
}

/** The top-level inputs of a schema that anyone may have written. */
export function inputsOf(schema: object | undefined): Input[] {
  if (!isRecord(schema) || !isRecord(schema.properties)) return [];
  const required = new Set(listOf(schema.required));
  return Object.entries(schema.properties).map(([name, value]) => {
    const property = isRecord(value) ? value : {};
    const items = isRecord(property.items) ? property.items : {};
    return {
      name,
      type: listOf(property.type).join(' or '),
      required: required.has(name),
      description: typeof property.description === 'string' ? property.description : '',
      choices: listOf(property.enum ?? items.enum),
      nested: ['properties', 'anyOf', 'oneOf', 'allOf', '$ref'].some((key) => key in property || key in items),
    };
  });
}

function listOf(value: unknown): string[] {
  return [value].flat().flatMap((item) => (typeof item === 'string' || typeof item === 'number' ? String(item) : []));
}
