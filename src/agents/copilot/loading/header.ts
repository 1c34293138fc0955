// How Copilot reads the front matter of skills and agents: as strict YAML with typed fields. One fault drops the file.
import type * as z from 'zod';
import type { TextFile } from '../../../loading/disk';
import { isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import {
  fieldOf,
  itemsOf,
  readFrontMatter,
  type Field,
  type FrontMatter,
} from '../../../loading/markdown/front-matter';
import {
  addDescription,
  closeFrontMatter,
  removeField,
  rewriteAsYaml,
  setField,
} from '../../../loading/markdown/repairs';
import { missingFrontMatter } from '../../../loading/markdown/shared-findings';
import { parseStrictYaml } from '../../../loading/markdown/strict-yaml';
import type { QuickFix } from '../../../problem';

export interface Header {
  readonly data: Readonly<Record<string, unknown>>;
  readonly fields: readonly Field[];
}

/** The type of each field that has one. A schema's description completes “… must be”. */
export type FieldTypes = Readonly<Record<string, z.ZodType>>;

export function readHeader(file: TextFile): Header | Finding {
  if (isUtf16(file)) return wrongEncoding(file);
  const frontMatter = readFrontMatter(file.text);
  if (!frontMatter) return missingFrontMatter(file);
  if (file.hadBareReturns) {
    return finding('wrong-encoding', {
      message: 'Its lines end with a carriage return alone.',
      fix: 'Save it with LF or CRLF line ends.',
    });
  }
  const { closedAt, lines, fields } = frontMatter;
  if (closedAt === undefined) {
    return finding('unclosed-front-matter', { quickFix: closeFrontMatter(frontMatter) });
  }
  const source = lines.slice(1).join('\n');
  const parsed = parseStrictYaml(source);
  if ('error' in parsed) return yamlFinding(parsed, frontMatter);
  // Copilot cuts the text before its last line end, so a block of text that comes last ends without one.
  const last = fields.at(-1)?.key ?? '';
  const value = parsed.data[last];
  return { data: typeof value === 'string' ? { ...parsed.data, [last]: value.trimEnd() } : parsed.data, fields };
}

export function wrongTypes(file: TextFile, { data, fields }: Header, types: FieldTypes): Finding[] {
  return Object.entries(types).flatMap(([key, type]) => {
    if (!Object.hasOwn(data, key) || type.safeParse(data[key]).success) return [];
    const field = fieldOf(fields, key);
    const expected = type.description ?? 'of another type';
    const isEmpty = data[key] === null;
    const actual = isEmpty ? 'is empty' : `is read as ${typeName(data[key])}`;
    const isRightKind = expected.startsWith(typeName(data[key]));
    const cause = isRightKind ? `Its ${key} is not ${expected}.` : `Its ${key} ${actual}, and must be ${expected}.`;
    const emptyFix = key === 'description' ? addDescription(file.text) : field && removeField(field);
    const quickFix = isEmpty ? emptyFix : field && retype(field, type);
    const fix = quickFix?.title ?? `Make ${key} ${expected}`;
    return [
      finding('wrong-type', {
        message: cause,
        fix: `${fix}.`,
        line: field?.from,
        quickFix,
        editorReports: editorRejects(key, data[key]),
      }),
    ];
  });
}

function yamlFinding(fault: { error: string; line: number; code?: string }, frontMatter: FrontMatter): Finding {
  const line = fault.line + 1;
  if (fault.code === 'PAST_LIMIT') {
    const cause = `Its front matter ${fault.error}, which is past the limit of this check.`;
    return finding('unreadable-file', { message: cause, fix: 'Make the front matter simpler.' });
  }
  if (fault.code === 'DUPLICATE_KEY') {
    return finding('duplicate-key', { line, editorReports: true });
  }
  return finding('invalid-yaml', { data: { cause: fault.error }, line, quickFix: rewriteAsYaml(frontMatter) });
}

function retype(field: Field, type: z.ZodType): QuickFix | undefined {
  const { key, value, raw } = field;
  const truth =
    typeof value === 'string' && /^(true|yes|on|1|false|no|off|0)$/i.test(value) && /^(t|y|on|1)/i.test(value);
  const readings: [value: unknown, title: string, isMeant: boolean][] = [
    [truth, `Write ${key} as ${String(truth)}, without quotes`, truth || /^(false|no|off|0)$/i.test(String(value))],
    [
      raw.replace(/^- /, ''),
      `Put the value of ${key} in quotes`,
      !Array.isArray(value) || !type.safeParse(value).success,
    ],
    [itemsOf(value), `Write ${key} as a list of texts`, value !== undefined],
  ];
  const [meant, title] = readings.find(([reading, , isMeant]) => isMeant && type.safeParse(reading).success) ?? [];
  return title ? setField(field, meant, title) : undefined;
}

/** The editor's validator reads every scalar as a text, so it sees fewer faults. */
function editorRejects(key: string, value: unknown): boolean {
  if (key === 'user-invocable' || key === 'disable-model-invocation') return true;
  return ['name', 'description', 'argument-hint'].includes(key) && typeof value === 'object';
}

function typeName(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'boolean') return String(value);
  return { string: 'a text', number: 'a number' }[typeof value as string] ?? 'a mapping';
}
