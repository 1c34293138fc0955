import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { code, fenced, oneLine, plain, printable, quoted, withWrappingQuotes } from '../../../src/text/markdown';

const parser = new MarkdownIt({ html: true });
const pieces = '[x](command:run)|![i](a.png)|<b>|<a@b.c>|`|```|*|_|~~|#|>|-|1.|&amp;|\\|\n|\r| |a|“|”|\u001b[2J|$(zap)';
const hostile = fc.array(fc.constantFrom(...pieces.split('|')), { maxLength: 12 }).map((parts) => parts.join(''));
const holds = (check) => fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 1000 });

/** The inline tokens of Markdown that must be a single paragraph. */
function inlineOf(markdown: string) {
  const tokens = parser.parse(markdown, {});
  assert.equal(tokens.map(({ type }) => type).join(), 'paragraph_open,inline,paragraph_close');
  return tokens[1].children.map(({ type, content }) => [type, content]);
}

describe('foreign text in Markdown', () => {
  it('renders as itself through plain', () =>
    holds((text) => {
      fc.pre(oneLine(text) !== '');
      assert.deepEqual(inlineOf(plain(text)), [['text', oneLine(text)]]);
    }));

  it('renders as itself through code', () =>
    holds((text) => {
      fc.pre(oneLine(text) !== '');
      assert.deepEqual(inlineOf(code(text)), [['code_inline', oneLine(text)]]);
    }));

  it('cannot close its fence', () =>
    holds((text) => {
      const tokens = parser.parse(fenced(text), {}).map(({ type, content }) => [type, content]);
      assert.deepEqual(tokens, [['fence', `${printable(text)}\n`]]);
    }));

  it('stays text when its fence becomes a block quote', () =>
    holds((text) => {
      const html = parser.render(`${withWrappingQuotes(fenced(text))}\n\nAfter.`);
      assert.match(html, /^<blockquote>.*<\/blockquote>\n<p>After\.<\/p>\n$/s);
      assert.doesNotMatch(html, /<(?!\/?(blockquote|p|br|pre|code)\b)/);
    }));

  it('keeps quoted code as code in a block quote', () => {
    const html = parser.render(withWrappingQuotes(fenced('Run:\n\n```sh\n  npm ci\n```')));
    assert.match(html, /<p>Run:<\/p>\n<pre><code class="language-text"> {2}npm ci\n/);
  });

  it('cannot close its quotation marks', () => holds((text) => assert.match(quoted(text), /^“[^“”]*”$/)));

  it('cannot drive a terminal', () => {
    assert.equal(printable('a\u001b]0;title\u0007\u009b2J\u202eb\tc'), 'a\ufffd]0;title\ufffd\ufffd2J\ufffdb\tc');
  });

  it('leaves identifiers readable', () => assert.equal(plain('run max_idle 1.5'), 'run max_idle 1.5'));
});
