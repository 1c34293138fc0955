// A model is given somebody else's Markdown in a fence. A person is shown its structure, and none of its links or HTML.
import MarkdownIt from 'markdown-it';
import type Token from 'markdown-it/lib/token.mjs';
import { code, fenced, plain } from '../text/markdown';

const FENCED_BLOCK = /^(`{3,})([^`\n]*)\n(.*?)\n\1$/gms;
const parser = new MarkdownIt();

/** Turns each fence of quoted text into a block quote, which is written anew from escaped parts. */
export function withRenderedQuotes(markdown: string): string {
  return markdown.replace(FENCED_BLOCK, (block, _fence: string, label: string, text: string) =>
    label === 'quoted' ? blockQuote(partsOf(parser.parse(text, {}).values())) : block,
  );
}

/** Writes tokens up to the one that closes their parent. */
function partsOf(tokens: IterableIterator<Token>): string[] {
  const parts: string[] = [];
  for (const token of tokens) {
    if (token.nesting === -1) break;
    parts.push(token.nesting === 1 ? container(token, tokens) : leaf(token));
  }
  return parts;
}

function container(token: Token, rest: IterableIterator<Token>): string {
  if (token.tag === 'a') return linkText(rest);
  const parts = partsOf(rest);
  switch (token.tag) {
    case 'blockquote':
      return blockQuote(parts);
    case 'ul':
      return list(parts, () => '-');
    case 'ol':
      return list(parts, (index) => `${Number(token.attrGet('start') ?? 1) + index}.`);
    case 'li':
      return parts.join('\n\n');
    case 'table':
    case 'tbody':
      return parts.join('\n');
    case 'thead':
      return `${parts.join('')}\n${parts.join('').replace(/(?:\\.|[^|])+/g, '---')}`;
    case 'tr':
      return `| ${parts.join(' | ')} |`;
    case 'em':
    case 'strong':
    case 's':
      return `${token.markup}${parts.join('')}${token.markup}`;
    default:
      // A quoted heading must not outrank the answer's own.
      return `${token.type === 'heading_open' ? '#### ' : ''}${parts.join('')}`;
  }
}

function leaf({ type, content, info, children }: Token): string {
  switch (type) {
    case 'inline':
      return partsOf((children ?? []).values()).join('');
    case 'fence':
    case 'code_block':
      return fenced(content.trimEnd(), /^[\w+#-]+/.exec(info)?.[0] ?? 'text');
    case 'code_inline':
      // In a table, a bar ends the cell even inside code.
      return content.includes('|') ? plain(content) : code(content);
    case 'hr':
      return '---';
    case 'softbreak':
    case 'hardbreak':
      return ' ';
    case 'image':
      return plain(content) || ' ';
    default:
      return content.replace(/\S(?:.*\S)?/s, (words) => plain(words));
  }
}

/** Never empty and never code, so that the code on its two sides cannot join up. */
function linkText(tokens: IterableIterator<Token>): string {
  let text = '';
  for (const token of tokens) {
    if (token.type === 'link_close') break;
    text += token.type === 'softbreak' ? ' ' : token.content;
  }
  return plain(text) || ' ';
}

function list(items: readonly string[], markerOf: (index: number) => string): string {
  const lines = items.map((item, index) => {
    const marker = `${markerOf(index)} `;
    return marker + item.replaceAll('\n', `\n${' '.repeat(marker.length)}`);
  });
  return lines.join('\n');
}

function blockQuote(blocks: readonly string[]): string {
  return blocks.join('\n\n').replace(/^/gm, '> ');
}
