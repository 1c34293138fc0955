import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import MarkdownIt from 'markdown-it';
import { fenced } from '../../../src/text/markdown';
import { fitToBudget } from '../../../src/tools/run/budget';

const fit = (markdown: string, tokens: number) =>
  fitToBudget(markdown, { whenCut: 'Ask for less.', budget: { tokens, count: countTokens } });

describe('fitting an answer to a token budget', () => {
  it('keeps the start, and says how much is missing and how to get it', async () => {
    const lines = Array.from({ length: 100 }, (_, index) => `- item ${index}`);
    const [kept, note] = (await fit(lines.join('\n'), 60)).split('\n\n');
    const count = kept.split('\n').length;
    assert.ok(count > 5);
    assert.equal(kept, lines.slice(0, count).join('\n'));
    assert.equal(
      note,
      `(${100 - count} more lines left out. Call again with the same input and "offset": ${kept.length + 1}. Ask for less.)`,
    );
  });

  it('cuts within a very long line rather than give nothing', async () => {
    assert.match(await fit('word '.repeat(5000), 300), /^(word ){200}.*…\n\n\(1 more line left out/);
  });

  it('gives a long answer in parts under 8,000 bytes, which leave nothing out and keep quotations quoted', async () => {
    const numbered = (word: string, glue: string) => Array.from({ length: 2000 }, (_, at) => word + at).join(glue);
    const names = numbered('name', '`, `');
    const markdown = [numbered('- größe', '\n'), `\`${names}\``, fenced(numbered('<b>', '\n'))].join('\n\n');
    const parts: string[] = [];
    for (let offset = 0; !Number.isNaN(offset); offset = Number(/"offset": (\d+)/.exec(parts.at(-1)!)?.[1])) {
      parts.push(await fitToBudget(markdown, { offset }));
    }
    const words = (text: string) => text.match(/(größe|name|<b>)\d+/g);
    assert.deepEqual(words(parts.join('\n')), words(markdown));
    for (const part of parts) {
      assert.ok(Buffer.byteLength(part) < 8000);
      assert.doesNotMatch(new MarkdownIt({ html: true }).render(part), /<b>|(?<!<code>)name\d/);
    }
  });

  it('never passes the budget, changes what fits, or leaves its note inside a fence', async () => {
    const prose = fc.lorem({ maxCount: 150 });
    const quotation = fc
      .array(fc.oneof(prose, fc.constant('```'), fc.constant('')))
      .map((lines) => fenced(lines.join('\n')));
    const page = fc.array(fc.oneof(prose, quotation), { maxLength: 6 }).map((parts) => parts.join('\n\n'));
    const property = fc.asyncProperty(page, fc.nat(400), async (markdown, tokens) => {
      const fitted = await fit(markdown, tokens);
      assert.ok(countTokens(fitted) <= tokens);
      if (countTokens(markdown) <= tokens) assert.equal(fitted, markdown);
      else if (tokens >= 10) assert.match(new MarkdownIt().render(fitted), /<p>[^<]*left out[^<]*<\/p>\n$/i);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
