import { stripVTControlCharacters } from 'node:util';
import { code, fenced, joinBlocks, plain } from '../../text/markdown';

/** A line such as "Options:", which heads a group. */
const GROUP = /^(\S.{0,60}):$/;
/** The first line of an entry on one flag or one setting. */
const ENTRY = /^ {1,8}(?:(?:-\w, )?(--\w[\w-]*)|`([\w.<>-]+)`[:,])/;

/** A program's help as a Markdown section, with a subsection for each group, flag and setting. */
export function helpToMarkdown(command: string, help: string): string {
  if (help.trim() === '') return '';
  const sections = [{ heading: `# ${plain(command)}`, lines: [] as string[] }];
  for (const line of stripVTControlCharacters(help).split(/\r?\n/)) {
    const [, group] = GROUP.exec(line) ?? [];
    const [, flag, setting] = ENTRY.exec(line) ?? [];
    const entry = flag ?? setting;
    if (group) sections.push({ heading: `## ${plain(group)}`, lines: [] });
    else if (entry) sections.push({ heading: `### ${code(entry)}`, lines: [line] });
    else sections.at(-1)?.lines.push(line);
  }
  const blocks = sections.flatMap(({ heading, lines }) => {
    const text = lines
      .join('\n')
      .replace(/[ \t]{2,}/g, '  ')
      .replace(/^\n+/, '')
      .trimEnd();
    return [heading, text !== '' && fenced(text, 'text')];
  });
  return `${joinBlocks(...blocks)}\n\n`;
}
