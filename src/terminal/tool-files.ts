import * as z from 'zod';
import { readJsonc } from '../files/jsonc';
import { fileSignature, isUnchanged, type FileSignature } from '../files/signature';
import type { ToolInfo } from '../installation/installation';
import { isRecord } from '../is-record';
import { describeIssue, InputError, type LocatedProblem } from '../problem';

interface GivenTools {
  readonly tools: readonly ToolInfo[];
  readonly problems: readonly LocatedProblem[];
}

const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

const toolSchema = z.object({
  name: z.string().min(1),
  description: optional(z.string()).transform((text) => text ?? ''),
  inputSchema: optional(z.custom<object>(isRecord, 'is not an object')),
  tags: optional(z.array(z.string())).transform((tags) => tags ?? []),
  referenceName: optional(z.string()),
  server: optional(z.string()),
});

/** Reads the `--tools` files, and gives the same arrays again for as long as none of them changes. */
export function toolFilesReader(files: readonly string[]): () => Promise<GivenTools> {
  let last: { signatures: FileSignature[]; given: GivenTools } | undefined;
  return async () => {
    if (!last?.signatures.every(isUnchanged)) {
      const signatures = files.map(fileSignature);
      const all = await Promise.all(files.map(readToolFile));
      const given = { tools: all.flatMap(({ tools }) => tools), problems: all.flatMap(({ problems }) => problems) };
      last = { signatures, given };
    }
    return last.given;
  };
}

async function readToolFile(file: string): Promise<GivenTools> {
  const {
    exists,
    value,
    problems: [unreadable],
    lineOf,
  } = await readJsonc(file);
  if (!exists) throw new InputError(`${file}: The --tools file does not exist.`);
  if (unreadable) throw new InputError(`${file}:${unreadable.line}: ${unreadable.message}`);
  const list = findList(value, []);
  if (!list)
    throw new InputError(`${file}:1: Expected an array of tools, a tools/list result or an exported manifest.`);

  const tools: ToolInfo[] = [];
  const problems: LocatedProblem[] = [];
  for (const [index, item] of list.items.entries()) {
    const { data, error } = toolSchema.safeParse(item);
    if (data) tools.push(data);
    else {
      const message = `This tool is left out: ${describeIssue(error)}.`;
      const fix = 'Give it a name and a description, both as text.';
      problems.push({
        file,
        line: lineOf([...list.path, index]),
        code: 'invalid-tool',
        severity: 'warning',
        message,
        fix,
      });
    }
  }
  return { tools, problems };
}

/** The list stands alone, under `tools`, or in a JSON-RPC response's `result`. */
function findList(value: unknown, path: string[]): { items: unknown[]; path: string[] } | undefined {
  if (Array.isArray(value)) return { items: value, path };
  if (!isRecord(value)) return undefined;
  return findList(value.tools, [...path, 'tools']) ?? findList(value.result, [...path, 'result']);
}
