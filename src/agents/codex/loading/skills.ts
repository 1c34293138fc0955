import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import type { Disk, TextFile } from '../../../loading/disk';
import { byteOrderMark, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { fieldOf } from '../../../loading/markdown/front-matter';
import { rewriteAsYaml } from '../../../loading/markdown/repairs';
import { missingDescription, requiredFrontMatter } from '../../../loading/markdown/shared-findings';
import { parseStrictYaml } from '../../../loading/markdown/strict-yaml';
import type { FileSource, ListedSkill, LoadResult } from '../../../loading/rules';
import type { CodexConfig } from '../config';

const MAX_NAME_LENGTH = 64;
/** Two percent of the default model's context, less the list's preamble. */
const LIST_BUDGET = 21_000;

const scalar = z
  .union([z.string(), z.number(), z.boolean()], { error: 'a text' })
  .transform((value) => String(value).trim())
  .nullish();
const headerSchema = z.object({
  name: scalar,
  description: scalar,
  metadata: z.object({ 'short-description': scalar }, { error: 'a mapping' }).nullish(),
});
const policySchema = z.object({
  policy: z.object({
    allow_implicit_invocation: z.boolean().optional(),
    products: z.array(z.string().regex(/^(codex|chatgpt|atlas)$/i)).default([]),
  }),
});

const FOR_OTHER_PRODUCTS = switchedOff('policy.products in its agents/openai.yaml', 'Add codex to that list.');
const ONLY_BY_PERSON = finding('model-invocation-off', {
  message: 'Its agents/openai.yaml leaves it to be started by hand with $NAME, so the model is not told of it.',
  fix: 'Remove allow_implicit_invocation there if the model should pick it by itself.',
});
const LINKED = finding('wrong-file-name', {
  message: 'It is a link to a file, and only links to folders are followed.',
  fix: 'Link the skill’s whole folder.',
});

/** Skills lie up to six folders deep, also inside one another. Two with one name are both listed. */
export async function skillSource(
  folder: string,
  origin: Pick<FileSource, 'scope' | 'provider' | 'findings'>,
  { values, skillSwitches }: CodexConfig,
  disk: Disk,
): Promise<FileSource> {
  const files = await disk.find(folder, /^SKILL\.md$/, { depth: 6, enters: (name) => !name.startsWith('.') });
  const faults = new Map(await Promise.all(files.map(async (file) => [file, await faultBeside(file, disk)] as const)));
  return {
    ...origin,
    kind: 'skill',
    folder,
    files: Promise.resolve(files),
    judge(file): LoadResult {
      const header = readHeader(file);
      if ('code' in header) return { findings: [header] };
      const name = compact(origin.scope === 'plugin' && origin.provider, header.name).join(':');
      const rule = skillSwitches.findLast((each) => each.name === name || each.path === file.file);
      const description = values.features.omit_skill_descriptions === false ? `${header.description} ` : '';
      return {
        name,
        slashName: `$${name}`,
        delivery: 'on-request',
        promptText: `- ${name}: ${description}(file: r0/${path.relative(folder, file.file)})\n`,
        findings: compact(
          faults.get(file.file),
          values.skills?.include_instructions === false &&
            switchedOff('include_instructions under [skills] in config.toml'),
          rule?.enabled === false && switchedOff('[[skills.config]] in config.toml', 'Remove its entry there.'),
        ),
      };
    },
  };
}

export function crowdedOut<Skill extends ListedSkill>(skills: readonly Skill[]): Skill[] {
  let room = LIST_BUDGET;
  const key = ({ scope, result }: Skill): string => `${scope === 'workspace' ? 0 : 1}${result.name ?? ''}`;
  return skills
    .toSorted((a, b) => (key(a) < key(b) ? -1 : 1))
    .filter(({ result }) => (room -= result.promptText?.length ?? 0) < 0);
}

async function faultBeside(file: string, disk: Disk): Promise<Finding | undefined> {
  if (await disk.isLink(file)) return LINKED;
  const read = await disk.read(path.join(file, '../agents/openai.yaml'));
  const parsed = 'text' in read ? parseStrictYaml(read.text) : undefined;
  const policy = parsed && 'data' in parsed ? policySchema.safeParse(parsed.data).data?.policy : undefined;
  if (policy?.products.length && !policy.products.some((each) => /^codex$/i.test(each))) return FOR_OTHER_PRODUCTS;
  return policy?.allow_implicit_invocation === false ? ONLY_BY_PERSON : undefined;
}

function readHeader(file: TextFile): { name: string; description: string } | Finding {
  if (file.encoding !== 'utf-8') return wrongEncoding(file);
  if (file.hadBom) return byteOrderMark();
  const frontMatter = requiredFrontMatter({ ...file, text: file.text.replace(/^[ \t]+(?=---\s*$)/gm, '') });
  if ('code' in frontMatter) return frontMatter;

  const parse = (lines: readonly string[]): z.output<typeof headerSchema> | Finding => {
    const parsed = parseStrictYaml(lines.join('\n'));
    if ('error' in parsed) {
      const quickFix = rewriteAsYaml(frontMatter);
      return finding('invalid-yaml', { data: { cause: parsed.error }, line: parsed.line + 1, quickFix });
    }
    const { data, error } = headerSchema.safeParse(parsed.data);
    const { path: at = [], message: type = '' } = error?.issues[0] ?? {};
    const line = fieldOf(frontMatter.fields, String(at[0]))?.from;
    return data ?? finding('wrong-type', { data: { key: at.join('.'), type }, line });
  };
  // Codex lets a key that it does not use appear twice, so such keys are numbered apart for the strict parser.
  const lines = frontMatter.lines
    .slice(1)
    .map((line, index) =>
      line.replace(/^(?!\s*(?:name|(?:short-)?description|metadata):)(\s*[\w-]+):(?=\s|$)/, `$1${index}:`),
    );
  const first = parse(lines);
  const header = 'code' in first ? parse(lines.map(withProseQuoted)) : first;
  if ('code' in header) return header;
  if (!header.description) return missingDescription(file);
  const name = header.name || path.basename(path.dirname(file.file));
  if (Array.from(name).length <= MAX_NAME_LENGTH) return { name, description: header.description };
  const line = fieldOf(frontMatter.fields, 'name')?.from;
  const message = `Its name is longer than ${MAX_NAME_LENGTH} characters.`;
  return finding('invalid-name', { message, fix: 'Shorten its name.', line });
}

/** Codex's second try, which forgives a colon in a one-line value, and one that starts like a list, a mention or code. */
function withProseQuoted(line: string): string {
  const [, key, value = ''] = /^([^:]+:)\s+([^\s"'|>#].*)$/.exec(line) ?? [];
  const isProse =
    /:\s/.test(value.replace(/\s#.*/, '')) || (/^[[{@`]/.test(value) && 'error' in parseStrictYaml(`a: ${value}`));
  return key && isProse ? `${key} ${JSON.stringify(value)}` : line;
}
