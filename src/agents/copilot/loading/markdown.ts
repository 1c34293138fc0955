// What Copilot asks of skills, agents and instructions.
import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import type { TextFile } from '../../../loading/disk';
import { isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import { fieldOf, itemsOf, readFrontMatter } from '../../../loading/markdown/front-matter';
import { mentionsIn } from '../../../loading/markdown/mentions';
import { setField } from '../../../loading/markdown/repairs';
import { misnamedPattern, missingDescription, onlyByPerson } from '../../../loading/markdown/shared-findings';
import { nameByPath, skillSlug } from '../../../loading/names';
import { deliveryFor } from '../../../loading/patterns';
import type { LoadResult } from '../../../loading/rules';
import { readHeader, wrongTypes, type FieldTypes, type Header } from './header';
import { HOOK_EVENTS } from './hooks';
import { skillEntry } from './skill-list';

const MAX_SKILL_DESCRIPTION_LENGTH = 1024;
const SKILL_NAME = /^[a-z\d][\w.: -]{0,63}$/i;
const OWN_AGENT_NAMES = ['coding-agent', 'cloud-agent'];

const text = z.string().describe('a text');
const flag = z.boolean().describe('true or false');
const texts = z.array(z.string()).describe('a list of texts');
const textOrTexts = z.union([text, texts]).describe('a text or a list of texts');
const agentServer = z.union([
  z.object({ command: text, args: texts, tools: texts }),
  z.object({ type: z.enum(['http', 'sse']), url: text, tools: texts }),
]);

const COMMON_FIELDS = { name: text, description: text, 'disable-model-invocation': flag, 'user-invocable': flag };
const SKILL_FIELDS: FieldTypes = {
  ...COMMON_FIELDS,
  'argument-hint': text.nullable().describe('a text'),
  'allowed-tools': textOrTexts,
};
const AGENT_FIELDS: FieldTypes = {
  ...COMMON_FIELDS,
  infer: flag,
  tools: textOrTexts,
  model: z.union([text, texts.min(1)]).describe('a text or a list of one or more texts'),
  skills: texts,
  'reasoning-effort': text,
  github: z.object({}).describe('a mapping'),
  hooks: z.partialRecord(z.enum(HOOK_EVENTS), z.array(z.unknown())).describe('a mapping of known events to lists'),
  'mcp-servers': z
    .record(z.string(), agentServer)
    .nullable()
    .describe('a mapping of servers, each with tools and either command and args or type and url'),
};

export const FRONT_MATTER_KEYS = {
  skill: Object.keys(SKILL_FIELDS),
  agent: Object.keys(AGENT_FIELDS),
  instructions: ['description', 'excludeAgent'],
};

/** A skill without a name takes its folder's, and one without a description takes the start of its text. */
export function judgeSkill(file: TextFile): LoadResult {
  const header = readHeader(file);
  return 'code' in header ? { findings: [header] } : judgeSkillHeader(file, header);
}

/** A Claude command is a skill whose front matter is optional. */
export function judgeCommand(file: TextFile): LoadResult {
  const isBare = !isUtf16(file) && !readFrontMatter(file.text);
  return isBare ? judgeSkillHeader(file, { data: {}, fields: [] }) : judgeSkill(file);
}

export function judgeAgent(file: TextFile): LoadResult {
  const header = file.encoding === 'utf-8' ? readHeader(file) : wrongEncoding(file);
  if ('code' in header) return { findings: [header] };
  const { data, fields } = header;
  const faults = compact(
    ...wrongTypes(file, header, AGENT_FIELDS),
    data.description === undefined && missingDescription(file),
  );
  if (faults.length > 0) return { findings: faults };
  const name = textIn(data.name) ?? nameByPath('agent', file.file);
  const [key, off] = 'disable-model-invocation' in data ? ['disable-model-invocation', true] : ['infer', false];
  return {
    name,
    identity: path.basename(file.file).replace(/(\.agent)?\.md$/, ''),
    delivery: 'on-request',
    promptText: `- **${name}**: ${textIn(data.description) ?? ''}`,
    findings: compact(data[key] === off && onlyByPerson(fields, key), ...localOnly(file, header)),
  };
}

/** A file with a pattern is listed in a table for the model to read when it matches; any other is sent whole. */
export function judgeInstructions(file: TextFile): LoadResult {
  if (isUtf16(file)) return { findings: [wrongEncoding(file)] };
  const header = readHeader(file);
  const frontMatter = readFrontMatter(file.text);
  const fields = frontMatter?.closedAt ? frontMatter.fields : [];
  // Of front matter that is not valid YAML, the line of applyTo is still read.
  const applyTo = fieldOf(fields, 'applyTo');
  const onOwnLine = applyTo && applyTo.to === applyTo.from + 1 && (textIn(applyTo.value) ?? applyTo.raw);
  const data: Header['data'] = 'code' in header ? { applyTo: onOwnLine } : header.data;
  const patterns = itemsOf(textOrTexts.safeParse(data.applyTo ?? data.paths).data);
  const isListed = patterns.length > 1 || (patterns.length === 1 && deliveryFor(patterns) !== 'always');
  const meantPattern = patterns.length === 0 && fieldOf(frontMatter?.fields, 'applyTo')?.value?.length;
  return {
    delivery: isListed ? 'for-matching-files' : 'always',
    patterns,
    promptText: isListed
      ? `| ${patterns.join(', ')} | '${file.file}' | ${textIn(data.description) ?? ''} |`
      : file.text,
    findings: compact(
      !file.text.trim() && finding('empty-file'),
      excluded({ data, fields }),
      Boolean(meantPattern) && 'code' in header && { ...header, effect: 'degrades' },
      patterns.length === 0 && (misnamedPattern(fields, 'applyTo') ?? sentAlways({ data, fields })),
    ),
  };
}

/** Instructions in the person's home are dropped unless they are valid UTF-8. */
export function inUtf8Only(judge: (file: TextFile) => LoadResult): (file: TextFile) => LoadResult {
  return (file) => (file.encoding === 'utf-8' ? judge(file) : { findings: [wrongEncoding(file)] });
}

function judgeSkillHeader(file: TextFile, header: Header): LoadResult {
  const { data, fields } = header;
  const name = (textIn(data.name) ?? nameByPath('skill', file.file)).trim();
  const description = textIn(data.description) ?? '';
  const faults = compact(
    ...wrongTypes(file, header, SKILL_FIELDS),
    !SKILL_NAME.test(name) && invalidName(header, name),
    description.length > MAX_SKILL_DESCRIPTION_LENGTH && tooLong(header, description),
  );
  if (faults.length > 0) return { findings: faults };
  return {
    name,
    identity: name,
    delivery: 'on-request',
    promptText: skillEntry(name, description),
    findings: compact(
      data['disable-model-invocation'] === true && onlyByPerson(fields, 'disable-model-invocation', `/${name}`),
    ),
  };
}

/** What an agent file may hold that only the editor's own agent acts on. */
function localOnly({ text: content }: TextFile, { data, fields }: Header): Finding[] {
  const deliberate = data.target === 'vscode';
  const lost = (field: string, loss: string, fix: string, line?: number): Finding =>
    finding('ignored-field', { data: { field, loss }, fix, line, deliberate });
  const [toolReference] = mentionsIn(content, /(#tool:)/g);
  const [handoffs, agents] = [fieldOf(fields, 'handoffs'), fieldOf(fields, 'agents')];
  return compact(
    handoffs &&
      lost(
        'handoffs',
        'no button to the next agent is shown',
        'Have its text tell the person which agent to pick next.',
        handoffs.from,
      ),
    agents &&
      ![data.agents].flat().includes('*') &&
      lost(
        'agents',
        'it may delegate to any agent',
        'Name its subagents in its text, or leave the agent tool out of tools.',
        agents.from,
      ),
    toolReference &&
      lost('#tool:', 'the model gets it as plain text', 'Say in words which tool to use.', toolReference.line),
  );
}

function invalidName({ fields }: Header, name: string): Finding {
  const field = fieldOf(fields, 'name');
  const slug = skillSlug(name);
  const title = `Name it ${slug}`;
  const added = fields.length > 0 ? { title, edit: { from: 2, to: 2, text: `name: "${slug}"\n` } } : undefined;
  return finding('invalid-name', {
    data: { slug },
    line: field?.from,
    editorReports: field !== undefined && !/^[a-z\d-]+$/.test(name),
    quickFix: field ? setField(field, slug, title) : added,
  });
}

function tooLong({ fields }: Header, { length }: string): Finding {
  return finding('description-too-long', {
    data: { length, limit: MAX_SKILL_DESCRIPTION_LENGTH },
    line: fieldOf(fields, 'description')?.from,
  });
}

function excluded({ data, fields }: Header): Finding | undefined {
  const agent = OWN_AGENT_NAMES.find((name) => [data.excludeAgent].flat().includes(name));
  if (!agent) return undefined;
  return finding('excluded-agent', { data: { name: agent }, line: fieldOf(fields, 'excludeAgent')?.from });
}

function sentAlways({ data, fields }: Header): Finding | undefined {
  if (!data.description) return undefined;
  return finding('no-pattern', { line: fieldOf(fields, 'description')?.from });
}

function textIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
