/** The line of one repeated mark that stands below a title, and perhaps above it too. */
const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;
const DIRECTIVE = /^\.\. +([\w:-]+):: *(.*)/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode|parsed-literal|doctest|testcode|math)$/;
const HIDDEN_DIRECTIVE = /^(?:toctree|image|raw|index|meta|contents|highlight|include|literalinclude|currentmodule)$/;
/** A role, a link or a literal. Its text is the first group that matches. */
const INLINE =
  /``([^`]{1,300})``|(?::[\w:+-]{1,40}:)?`([^`<]{1,300}?) ?<[^`<>]{1,500}>`_{0,2}|:[\w:+-]{1,40}:`[~.!]*([^`]{1,300})`|`([^`]{1,300})`__?/g;
const CODE_INDENT = '    ';

/** reStructuredText as Markdown, line for line: titles become headings, and literal blocks indented code. */
export function rstToMarkdown(text: string): string {
  const lines = text.split('\n').map((line) => line.replaceAll('\t', '        ').trimEnd());
  const titleStyles: string[] = [];
  const result: string[] = [];
  /** The block that holds the lines indented deeper than `indent`. */
  let block: { kind: 'code' | 'hidden'; indent: number; margin?: number } | undefined;

  for (const [number, line] of lines.entries()) {
    const content = line.trimStart();
    const indent = line.length - content.length;
    const [above = '', below = ''] = [lines[number - 1], lines[number + 1]];
    if (block && content !== '' && indent <= block.indent) block = undefined;
    const [, directive, argument = ''] = DIRECTIVE.exec(content) ?? [];

    if (content === '' || block?.kind === 'hidden') result.push('');
    else if (block) {
      const isOption = block.margin === undefined && /^:[\w-]+:/.test(content);
      if (!isOption) block.margin ??= indent;
      result.push(isOption ? '' : CODE_INDENT + line.slice(Math.min(indent, block.margin ?? 0)));
    } else if (ADORNMENT.test(line) || /^[+=][-=+ ]+$/.test(content)) result.push('');
    else if (ADORNMENT.test(below) && (above === '' || above === below || above.startsWith('..'))) {
      // The level of a title is the order in which its style first appears.
      const style = `${below.charAt(0)}${String(above === below)}`;
      if (!titleStyles.includes(style)) titleStyles.push(style);
      result.push(`${'#'.repeat(Math.min(6, titleStyles.indexOf(style) + 1))} ${inline(content)}`);
    } else if (directive && !CODE_DIRECTIVE.test(directive) && !HIDDEN_DIRECTIVE.test(directive)) {
      result.push(`${directive}: ${inline(argument)}`);
    } else if (/^\.\.(?: |$)/.test(content)) {
      // What is left of the lines that begin with two dots is code, a comment or a link's target.
      block = { kind: directive && CODE_DIRECTIVE.test(directive) ? 'code' : 'hidden', indent };
      result.push('');
    } else {
      if (content.endsWith('::')) block = { kind: 'code', indent };
      // Markdown would read indented prose as code.
      result.push(
        inline(
          content
            .replace(/(^| )::$/, '')
            .replace(/::$/, ':')
            .replace(/^#\./, '1.')
            .replace(/^#/, '\\#'),
        ),
      );
    }
  }
  return result.join('\n');
}

function inline(text: string): string {
  return text.replace(
    INLINE,
    (_, literal?: string, label?: string, role?: string, reference?: string) =>
      label ?? reference ?? `\`${literal ?? role ?? ''}\``,
  );
}
