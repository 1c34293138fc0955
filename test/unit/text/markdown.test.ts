import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { code, fenced, oneLine, plain, printable, quoted } from '../../../src/text/markdown';
import { withRenderedQuotes } from '../../../src/view/quotes';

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

  it('forms no link, image or HTML when its fence becomes a block quote', () =>
    holds((text) => {
      for (const source of [text, `- ${text}`, `a|b\n-|-\n${text}|${text}`, `[${text}](a)\`${text}\``]) {
        const html = parser.render(`${withRenderedQuotes(fenced(source))}\n\nAfter.`);
        assert.match(html, /^<blockquote>.*<\/blockquote>\n<p>After\.<\/p>\n$/s);
        assert.doesNotMatch(html, /<(a|img|b)\b/);
      }
    }));

  it('keeps its structure in a block quote', () => {
    const page =
      '#### Set-up\n\n3. Run **all** of `it`:\n\n   ```sh\n     npm ci\n   ```\n\n| a | b |\n|---|---|\n| 1 \\| 2 | *c* |';
    assert.equal(
      parser.render(withRenderedQuotes(fenced(page))),
      `<blockquote>\n${parser.render(page)}</blockquote>\n`,
    );
    assert.equal(withRenderedQuotes(fenced('See [the guide](a.md).')), '> See the guide.');
  });

  it('cannot close its quotation marks', () => holds((text) => assert.match(quoted(text), /^“[^“”]*”$/)));

  it('cannot drive a terminal', () => {
    assert.equal(printable('a\u001b]0;title\u0007\u009b2J\u202eb\tc'), 'a\ufffd]0;title\ufffd\ufffd2J\ufffdb\tc');
  });

  it('leaves identifiers readable', () => assert.equal(plain('run max_idle 1.5'), 'run max_idle 1.5'));
});
