import { oneLine } from '../../text/markdown';
import type { Block } from './blocks';
import { MARKDOWN } from './dialects';

const HTML_ELEMENTS: ReadonlySet<string> = new Set(
  `a abbr article aside audio b big blockquote br button caption center cite code col colgroup dd del details dfn div dl
  dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i iframe img ins kbd li mark nav ol p path picture pre
  s samp section small source span strong sub summary sup svg table tbody td template tfoot th thead tr tt u ul var video
  wbr`.split(/\s+/),
);
const INLINE_ELEMENTS = /^<\/?(?:a|b|code|em|i|kbd|span|strong|tt|var|wbr)\b/i;

/** Every repeat is bounded or stops at its own opening mark, so that no input takes quadratic time. */
const MARKUP = new RegExp(
  [
    /\\[!-/:-@[-`{-~]/,
    /(`{1,4})(?!`)[^]{1,500}?(?<!`)\1(?!`)/,
    /\[!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])\](?:\([^()]*\)|\[[^[\]]*\])/,
    /\]\((?:[^()]*\([^()]*\)){0,4}[^()]*\)/,
    /<!--[^]*?(?:-->|$)|\{ ?\/\*[^]*?(?:\*\/ ?\}|$)/,
    /<\/?[A-Za-z][\w.-]*(?:\s[^<>]*)?\/?>/,
    /&#?\w{1,32};/,
    /\{:? ?[#.][\w-][^{}\n]*\}|\{%[^{}]*%\}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const DEFINITION = /^ {0,3}\[[^^\]][^\]]*\]: *\S+(?: +["'(].*)?\s*$/;
const HEADING_ID = /\{(?::? *| *\/\* *)#([^\s{}*]+)[^{}]*\}\s*$/;
const MAX_HEADING_LENGTH = 300;

/** What a reader of the rendered page sees of a block that is not code, still as light Markdown. */
export function readable({ kind, start, end }: Block, text: string): string {
  const source = text.slice(start, end);
  if (kind === 'hidden' || DEFINITION.test(source)) return '';
  const visible = source.replace(MARKUP, shownOf);
  // `:::tip Title` and `/// note | Title` open a box, and the bare marks close it.
  if (!/:::|\/\/\//.test(visible)) return visible;
  return visible.replace(/^([ \t]*:{3,}\w+)\[(.*)\]/gm, '$1 $2').replace(/^[ \t]*(?::{3,}|\/{3,}(?= |$)) */gm, '');
}

function shownOf(markup: string, _ticks: unknown, offset: number, source: string): string {
  switch (markup[0]) {
    case '\\':
      return markup.slice(1);
    case '`':
      return markup;
    case ']':
      return ']';
    case '&':
      return MARKDOWN.utils.unescapeAll(markup);
    case '<':
      return markup.startsWith('<!--') ? '' : shownOfTag(markup, source[offset - 1] ?? '');
    default:
      return '';
  }
}

/** HTML and components leave only their labels. `List<T>` and `<your-key>` are text that people meant to show. */
function shownOfTag(tag: string, before: string): string {
  const name = /[\w.-]+/.exec(tag)?.[0] ?? '';
  const isTypeArgument = /\w/.test(before) && /^<[A-Z]\w*>$/.test(tag);
  const isMarkup = HTML_ELEMENTS.has(name.toLowerCase()) || /^[A-Z].*[a-z]/.test(name) || tag.includes('=');
  if (isTypeArgument || !isMarkup) return tag;
  if (INLINE_ELEMENTS.test(tag)) return '';
  const label = /^[A-Z]/.test(name) ? /\s(?:title|label|name|path|text)=(?:"([^"]*)"|'([^']*)')/.exec(tag) : null;
  return label ? ` ${label[1] ?? label[2] ?? ''} ` : ' ';
}

/** A heading as plain text, with the id that its author gave it. */
export function headingOf(source: string): { text: string; id?: string } {
  const written = source.slice(0, 4 * MAX_HEADING_LENGTH);
  const id = HEADING_ID.exec(written.replaceAll('\\{', '{'))?.[1];
  const inline = written.replace(/\\?\{(?::? *| *\/\* *)[#.][^{}]*\}\s*$/, '');
  return { text: oneLine(textOfInline(inline), MAX_HEADING_LENGTH), id };
}

function textOfInline(inline: string): string {
  // Most headings have no markup but an escape or an empty anchor, and need no parser.
  const plain = inline.replace(/<a (?:name|id)="[^"<>]*"><\/a>$/, '');
  if (!/[*_`<[&~\n]/.test(plain)) return MARKDOWN.utils.unescapeMd(plain).trim();
  const tokens = MARKDOWN.parseInline(inline, {})[0]?.children ?? [];
  let text = '';
  for (const { type, content } of tokens) {
    if (type === 'text' || type === 'code_inline') text += content;
    else if (type.endsWith('break')) text += ' ';
    else if (type === 'html_inline' && /^<\/?\w/.test(content) && shownOfTag(content, text.slice(-1)) === content)
      text += content;
  }
  // A logo may be all there is.
  return (
    text.trim() || (tokens.find(({ type }) => type === 'image')?.content ?? /\balt="([^"]*)"/.exec(inline)?.[1] ?? '')
  );
}
