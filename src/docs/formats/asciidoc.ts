/** The delimiters of listings, literal blocks and comments, whose content is not markup. */
const VERBATIM = /^(?:-{4,}|\.{4,}|\/{4,}|```)$|^```(?=\w)/;
/** Lines that show nothing: comments, attributes, anchors, includes, images and the delimiters of other blocks. */
const INVISIBLE = /^(?:\/\/.*|:!?[\w-]+!?:(?: .*)?|\[.*\]|\w+::\S*\[.*\]|[=*_+]{4,}|--|\+|\|=+)$/;
/** A link or cross-reference. Its text is the group that matches. */
const LINK = /(?:link:|xref:|https?:\/\/)[^\s[]{1,500}\[([^\]]{1,300})\]|<<(?:[^,<>]{1,200}, *)?([^<>]{1,300})>>/g;

/** AsciiDoc as Markdown, line for line: titles become headings, and listings fenced code. */
export function asciiDocToMarkdown(text: string): string {
  let open: string | undefined;
  const convert = (line: string): string => {
    const isComment = (open ?? line).startsWith('////');
    if (open !== undefined && line !== open) return isComment ? '' : line;
    const delimiter = VERBATIM.exec(line)?.[0];
    if (delimiter) {
      open = open === undefined ? delimiter : undefined;
      return isComment ? '' : '````';
    }
    if (INVISIBLE.test(line)) return '';
    return line
      .replace(/^={1,6}(?= )/, (marks) => '#'.repeat(marks.length))
      .replace(/^\.+(?= )/, '1.')
      .replace(/^\*+(?= )/, '-')
      .replace(/^\.(?=\w)/, '')
      .replace(LINK, '$1$2');
  };
  return text
    .split('\n')
    .map((line) => convert(line.trimEnd()))
    .join('\n');
}
