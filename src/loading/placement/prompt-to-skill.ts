// A skill is a slash command too, so it can stand in for a prompt file that picks no agent, model or tools.
import type { QuickFix } from '../../problem';
import type { TextFile } from '../disk';
import { bodyOf, fieldOf, readFrontMatter, textOf, type Field } from '../markdown/front-matter';
import { summaryOf } from '../markdown/repairs';
import { nameByPath, skillSlug } from '../names';

/** The name of a prompt's slash command, as a skill may have it. */
export function skillNameOf({ file, text }: TextFile): string {
  const written = textOf(readFrontMatter(text.trimStart())?.fields, 'name') ?? '';
  return skillSlug(/[a-z\d]/i.test(written) ? written : nameByPath('prompt', file));
}

/** What keeps a prompt from becoming a skill as it is, and what to do about that. */
export function whyNoSkill({ text }: TextFile, target: string): string | undefined {
  const frontMatter = readFrontMatter(text.trimStart());
  if (frontMatter && !frontMatter.closedAt) return `Close its front matter with ---, then make it a skill: ${target}.`;
  const lost = frontMatter?.fields.filter((field) => isChoice(field) && !isDefault(field)) ?? [];
  if (lost.length === 0) return undefined;
  const keys = new Intl.ListFormat('en-GB').format(lost.map(({ key }) => `“${key}”`));
  const instead = lost.some(({ key }) => key === 'agent' || key === 'mode')
    ? 'You then pick that agent before you type the command.'
    : 'To keep that, make it a custom agent instead.';
  return `A skill would lose its ${keys}. Remove ${lost.length > 1 ? 'those lines' : 'that line'}, and a quick fix makes it ${target}. ${instead}`;
}

/** Gives the prompt the front matter that a skill needs, and keeps its other fields as they are written. */
export function promptToSkill(prompt: TextFile, target: string, shown: string): QuickFix {
  const text = prompt.text.trimStart();
  const { lines = [], fields = [], closedAt = 0 } = readFrontMatter(text) ?? {};
  const name = skillNameOf(prompt);
  const own = fieldOf(fields, 'description');
  const hasDescription = own !== undefined && own.raw !== '' && own.value !== '';
  const dropped = fields.filter(
    (field) => field.key === 'name' || isChoice(field) || (field === own && !hasDescription),
  );
  const kept = lines.filter((_, at) => at > 0 && !dropped.some(({ from, to }) => from <= at + 1 && at + 1 < to));
  const description = summaryOf(bodyOf(text)) ?? name;
  const header = [
    // YAML reads a bare name such as 2024 or true as something other than a text.
    `name: ${/^(\d|(true|false|null)$)/.test(name) ? `"${name}"` : name}`,
    ...(hasDescription ? [] : [`description: ${JSON.stringify(description)}`]),
    ...kept,
  ];
  const blankLines = closedAt === 0 ? 0 : prompt.text.split('\n').length - text.split('\n').length;
  return {
    title: `Make it the skill /${name} (${shown}), which the model can start too`,
    edit: { from: 1, to: blankLines + closedAt + 1, text: `---\n${header.join('\n')}\n---\n` },
    reencode: prompt.hadBom,
    moveTo: target,
  };
}

function isChoice({ key }: Field): boolean {
  return ['agent', 'mode', 'model', 'tools'].includes(key);
}

/** A skill runs in the chat's own agent, which is what `agent: agent` asks for. */
function isDefault({ key, value, raw }: Field): boolean {
  return raw === '' || ((key === 'agent' || key === 'mode') && typeof value === 'string' && /^agent$/i.test(value));
}
