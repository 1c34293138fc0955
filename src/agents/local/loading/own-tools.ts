// A custom agent's `tools` list is all that it gets, while the prompt section that names our tools reaches it regardless.
import { name, publisher } from '../../../../package.json';
import type { Installation } from '../../../installation/installation';
import { finding, type Finding } from '../../../loading/findings/finding';
import { fieldOf, itemsOf, readFrontMatter, textOf, type Field } from '../../../loading/markdown/front-matter';
import { setField } from '../../../loading/markdown/repairs';
import type { LoadingContext, ToolListJudge } from '../../../loading/rules';
import type { QuickFix } from '../../../problem';
import { toolListJudge } from '../../copilot/shared/tool-lists/judge-tools';

/** The editor puts an extension's tools into a set that is named by the extension's id, with no `/*` after it. */
const OWN_SET = `${publisher}.${name}`;

/** Judges the names in a `tools` list, and whether it leaves out all of this extension's tools. */
export async function localToolListJudge(
  context: LoadingContext,
  serverNames: readonly string[],
): Promise<ToolListJudge | undefined> {
  const judgeNames = await toolListJudge(context, serverNames);
  return (
    judgeNames && ((file, text) => [...judgeNames(file, text), ...withoutOwnTools(file, text, context.installation)])
  );
}

function withoutOwnTools(file: string, text: string, { tools, settings }: Installation): Finding[] {
  const own = tools.filter(({ referenceName }) => referenceName?.toLowerCase().startsWith(`${OWN_SET}/`.toLowerCase()));
  const { fields, lines = [] } = readFrontMatter(text) ?? {};
  const field = fieldOf(fields, 'tools');
  // Claude's agents and those for the cloud list tools of another program.
  const isOurs = file.endsWith('.agent.md') && textOf(fields, 'target') !== 'github-copilot';
  if (!field || !isOurs || own.length === 0 || !settings['prompt.enabled']) return [];
  const listsOwn = (entry: string): boolean =>
    entry === '*' || entry === OWN_SET || own.some((tool) => [tool.name, tool.referenceName].includes(entry));
  if (itemsOf(field.value).some(listsOwn)) return [];
  const entry = OWN_SET;
  return [
    finding('lacks-self-knowledge', { data: { entry }, line: field.from, quickFix: addEntry(field, lines, entry) }),
  ];
}

/** Keeps the list's layout and comments. */
function addEntry(field: Field, lines: readonly string[], entry: string): QuickFix {
  const title = 'Add the self-knowledge tools';
  const written = lines.slice(field.from - 1, field.to - 1).join('\n');
  const item = /^\s*- /m.exec(written)?.[0];
  const separator = itemsOf(field.value).length > 0 ? ', ' : '';
  const text = item ? `${written}\n${item}'${entry}'` : written.replace('[', `['${entry}'${separator}`);
  if (text === written) return setField(field, [...itemsOf(field.value), entry], title);
  return { title, edit: { from: field.from, to: field.to, text: `${text}\n` } };
}
