// What Claude Code asks of skills, commands, subagents and instructions.
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { TextFile } from '../../../loading/disk';
import { isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, type Finding } from '../../../loading/findings/finding';
import { fieldOf, itemsOf } from '../../../loading/markdown/front-matter';
import { setField } from '../../../loading/markdown/repairs';
import { misnamedPattern, missingDescription, onlyByPerson } from '../../../loading/markdown/shared-findings';
import { nameByPath, skillSlug } from '../../../loading/names';
import type { LoadResult } from '../../../loading/rules';
import { readHeader, type Header } from './header';

const MAX_DESCRIPTION_LENGTH = 1536;

export const FRONT_MATTER_KEYS = {
  skill: `name description when_to_use argument-hint arguments disable-model-invocation user-invocable allowed-tools
    disallowed-tools model effort context agent hooks paths shell`.split(/\s+/),
  agent: `name description tools disallowedTools model permissionMode maxTurns skills mcpServers hooks memory background
    effort isolation color initialPrompt`.split(/\s+/),
};

/** A skill or command goes by its path, and no fault of its text drops it: its first line then describes it. */
export function judgeSkill(file: TextFile, name: string, isCommand = false): LoadResult {
  const header = readHeader(file);
  const { data, fields, body } = header;
  const written = scalarIn(data.description);
  const summary = written ?? /[^\s#].{0,99}/.exec(body)?.[0] ?? '';
  const description = compact(summary, scalarIn(data.when_to_use)).join(' - ');
  const patterns = isCommand ? [] : patternsIn(header);
  const isByPerson = /^(true|yes|on|1)$/i.test(scalarIn(data['disable-model-invocation']) ?? '');
  const isBareOnPurpose = isCommand && fields.length === 0;
  return {
    name,
    identity: name,
    delivery: patterns.length > 0 ? 'for-matching-files' : 'on-request',
    patterns,
    promptText: patterns.length > 0 ? undefined : `- ${name}: ${description.slice(0, MAX_DESCRIPTION_LENGTH)}`,
    findings: compact(
      patterns.length > 0 && addedOnRead(header),
      isByPerson && onlyByPerson(fields, 'disable-model-invocation', `/${name}`),
      written === undefined && !isBareOnPurpose && describedByFirstLine(header.fault ?? noDescription(file, header)),
      description.length > MAX_DESCRIPTION_LENGTH &&
        finding('description-too-long', {
          data: { length: description.length, limit: MAX_DESCRIPTION_LENGTH },
          effect: 'degrades',
          line: fieldOf(fields, 'description')?.from,
        }),
    ),
  };
}

export function judgeAgent(file: TextFile): LoadResult | undefined {
  const header = readHeader(file);
  const { data, fields, fault } = header;
  if (fault)
    return fault.code === 'missing-front-matter' && /readme\.md$/i.test(file.file) ? undefined : { findings: [fault] };
  const { name, description, hooks } = data;
  const line = fieldOf(fields, 'hooks')?.from;
  if (typeof name !== 'string' || !/^[^:-][^:]{0,255}$/.test(name)) return { findings: [invalidName(file, header)] };
  if (typeof description !== 'string' || !description.trim()) return { findings: [noDescription(file, header)] };
  if (hooks && !isRecord(hooks)) {
    return {
      findings: [finding('wrong-type', { data: { key: 'hooks', type: 'a mapping of events to lists' }, line })],
    };
  }
  return listedAgent(name, header);
}

/** A plugin's subagent loads whatever its front matter lacks. */
export function judgePluginAgent(file: TextFile, plugin: string): LoadResult {
  const header = readHeader(file);
  return listedAgent(`${plugin}:${scalarIn(header.data.name) ?? nameByPath('agent', file.file)}`, header);
}

/** `CLAUDE.md` and its like, whose front matter means nothing. */
export function judgeMemory(file: TextFile): LoadResult {
  const promptText = withoutComments(readHeader(file).body).trim();
  const isBlank = !file.text.trim();
  const message = isBlank ? undefined : 'It has only front matter or HTML comments, which are left out.';
  const findings = compact(isUtf16(file) && wrongEncoding(file), !promptText && finding('empty-file', { message }));
  return { delivery: 'always', promptText, findings };
}

/** A rule with `paths` is added to a chat once a matching file is read. */
export function judgeRule(file: TextFile): LoadResult {
  const header = readHeader(file);
  const { fields, fault } = header;
  const patterns = patternsIn(header);
  const whole = judgeMemory(file);
  if (patterns.length > 0)
    return { delivery: 'for-matching-files', patterns, findings: [...whole.findings, addedOnRead(header)] };
  const lostPattern = fault && fieldOf(fields, 'paths') && degraded(fault, 'So it is sent with every request.');
  return { ...whole, findings: compact(...whole.findings, lostPattern ?? misnamedPattern(fields, 'paths')) };
}

/** A text without the HTML comments that start a line, and with its lines still in place. */
export function withoutComments(text: string): string {
  return text.replace(/^(?:```[^]*?(?:^```|(?![^]))| {0,3}<!--[^]*?(?:-->|(?![^])))/gm, (block) =>
    block.startsWith('```') || !block.endsWith('-->') ? block : block.replace(/.+/g, ''),
  );
}

function listedAgent(name: string, { data }: Header): LoadResult {
  const tools = itemsOf(textsIn(data.tools)).join(', ') || 'All tools';
  const promptText = `- ${name}: ${scalarIn(data.description) ?? ''} (Tools: ${tools})`;
  return { name, identity: name, isSubagentOnly: true, delivery: 'on-request', promptText, findings: [] };
}

function invalidName({ file }: TextFile, { fields }: Header): Finding {
  const field = fieldOf(fields, 'name');
  const slug = skillSlug(nameByPath('agent', file));
  const title = `Name it ${slug}`;
  return finding('invalid-name', {
    data: { slug },
    message: field
      ? 'Its name must be a text of up to 256 characters that has no colon and starts with no hyphen.'
      : 'It has no name.',
    line: field?.from,
    quickFix: field ? setField(field, slug, title) : { title, edit: { from: 2, to: 2, text: `name: "${slug}"\n` } },
  });
}

function noDescription(file: TextFile, { data, fields }: Header): Finding {
  const field = fieldOf(fields, 'description');
  if (!field || !data.description || typeof data.description === 'string') return missingDescription(file);
  const quickFix = setField(field, field.raw.replace(/^- /, ''), 'Put the value of description in quotes');
  return finding('wrong-type', { data: { key: 'description', type: 'a text' }, line: field.from, quickFix });
}

function addedOnRead({ fields }: Header): Finding {
  return finding('added-on-read', { line: fieldOf(fields, 'paths')?.from });
}

function describedByFirstLine(fault: Finding): Finding {
  return degraded(fault, 'The model gets its first line in place of a description.');
}

function degraded(fault: Finding, consequence: string): Finding {
  return { ...fault, effect: 'degrades', message: `${fault.message} ${consequence}` };
}

function patternsIn({ data }: Header): string[] {
  const patterns = itemsOf(textsIn(data.paths));
  return patterns.every((pattern) => /^(\*\*\/)?\*\*$/.test(pattern)) ? [] : patterns;
}

function textsIn(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}

function scalarIn(value: unknown): string | undefined {
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return (isScalar && String(value).trim()) || undefined;
}
