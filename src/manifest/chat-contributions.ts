import type { JSONPath } from 'jsonc-parser';
import path from 'node:path';
import * as z from 'zod';
import { isCapability } from '../capabilities/vocabulary';
import { readJsonc } from '../files/jsonc';
import type { Extension } from '../installation/installation';
import { isRecord } from '../is-record';
import { describeIssue, type LocatedProblem } from '../problem';

/** The editor forgives a mistake in an optional field, so it costs only that field here too. */
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const text = z.string().min(1, 'is empty');

const toolSchema = z.object({
  name: text.regex(/^[\w-]+$/, 'may hold only letters, digits, _ and -'),
  displayName: text,
  modelDescription: text,
  toolReferenceName: optional(z.string()),
  canBeReferencedInPrompt: optional(z.boolean()),
  when: optional(z.string()),
  tags: z.array(z.string()).catch([]),
  inputSchema: optional(z.custom<object>(isRecord)),
});

const slashCommandSchema = z.object({ name: text, description: z.string().catch(''), when: optional(z.string()) });

const participantSchema = z.object({
  id: text,
  name: text,
  fullName: optional(z.string()),
  description: z.string().catch(''),
  isDefault: z.boolean().catch(false),
  when: optional(z.string()),
  locations: z.array(z.string()).catch(['panel']),
  commands: z.array(slashCommandSchema).default([]),
});

const providerSchema = z.object({ id: text, label: text, when: optional(z.string()) });

type Located<Schema extends z.ZodType> = z.output<Schema> & { readonly line: number };

export type DeclaredTool = Located<typeof toolSchema>;

/** What one extension's `package.json` adds to chat. */
export interface Contributions {
  readonly extension: Extension;
  readonly file: string;
  readonly tools: readonly DeclaredTool[];
  readonly participants: readonly Located<typeof participantSchema>[];
  readonly providers: readonly Located<typeof providerSchema>[];
  readonly problems: readonly LocatedProblem[];
}

const CHAT_POINTS = ['languageModelTools', 'chatParticipants', 'mcpServerDefinitionProviders', 'selfKnowledge'];

export async function readContributions(extension: Extension): Promise<Contributions> {
  const file = path.join(extension.path, 'package.json');
  const { contributes } = extension.packageJson;
  const points = isRecord(contributes) ? contributes : {};
  const problems: LocatedProblem[] = [];
  const document = CHAT_POINTS.some((point) => point in points) ? await readJsonc(file) : undefined;
  const lineOf = (at: JSONPath): number => document?.lineOf(['contributes', ...at]) ?? 1;
  const report = (at: JSONPath, message: string): void => {
    const fix = `Update the extension ${extension.id}, or tell its publisher.`;
    problems.push({ file, line: lineOf(at), code: 'invalid-contribution', severity: 'warning', message, fix });
  };

  function read<Schema extends z.ZodObject>(point: string, schema: Schema): Located<Schema>[] {
    const items = points[point] ?? [];
    if (!Array.isArray(items)) report([point], `${point} is left out: it must be an array.`);
    return (Array.isArray(items) ? items : []).flatMap((item: unknown, index) => {
      const { data, error } = schema.safeParse(item);
      if (error) report([point, index], `This entry of ${point} is left out: ${describeIssue(error)}.`);
      return data ? [{ ...data, line: lineOf([point, index]) }] : [];
    });
  }

  for (const [tool, { capabilities }] of Object.entries(extension.declaration.tools)) {
    for (const name of capabilities.filter((candidate) => !isCapability(candidate))) {
      report(['selfKnowledge', 'tools', tool, 'capabilities'], `${name} is not in the vocabulary of capabilities.`);
    }
  }
  return {
    extension,
    file,
    tools: read('languageModelTools', toolSchema),
    participants: read('chatParticipants', participantSchema),
    providers: read('mcpServerDefinitionProviders', providerSchema),
    problems,
  };
}
