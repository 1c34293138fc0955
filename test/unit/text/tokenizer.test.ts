import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Tokenizer } from '../../../src/text/tokenizer';

const SEEDED = { seed: 3, numRuns: 500 };

describe('the tokenizer', () => {
  const tokenizer = new Tokenizer();
  const terms = (text: string) => tokenizer.terms(text);

  for (const [text, query] of [
    ['loadTeamProfile', 'profile'],
    ['loadTeamProfile', 'loadteamprofile'],
    ['max_idle', 'maxIdle'],
    ['editor.fontSize', 'fontSize'],
    ['editor.fontSize', 'font size'],
    ['@acme/cli', 'cli'],
    ['HTTPServer', 'http server'],
    ['URLs', 'url'],
    ['1,000', '1000'],
    ['the user’s files', 'user file'],
    ['deployment', 'deploy'],
    ['notifications', 'notify'],
    ['initialise the colour', 'initialization color'],
    ['written', 'write'],
    ['Café Straße', 'cafe strasse'],
    ['cafe\u0301', 'café'],
    ['ＡＰＩ', 'api'],
    ['打开设置页面', '设置'],
    ['使用npm安装', 'npm 安装'],
    ['テーマを変更する', 'テーマ'],
    ['설정을 엽니다', '설정'],
  ]) {
    it(`finds "${text}" by "${query}"`, () => {
      assert.notDeepEqual(terms(query), []);
      assert.deepEqual(
        terms(query).filter((term) => !terms(text).includes(term)),
        [],
      );
    });
  }

  it('keeps apart what differs', () => {
    assert.deepEqual(['C', 'C++', 'C#', '3.5', '35'].flatMap(terms), ['c', 'c++', 'c#', '3.5', '35']);
  });

  it('drops stop words and encoded data', () => {
    assert.deepEqual(terms(`How do I ${'f'.repeat(100)}`), []);
  });

  it('gives terms that are short, lower-case and without spaces, whatever it has met before', () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }), fc.string());
    const holds = fc.property(text, (written) => {
      for (const term of terms(written)) assert.match(term, /^[^\sA-Z]{1,64}$/u);
      assert.deepEqual(terms(written), new Tokenizer().terms(written));
    });
    fc.assert(holds, SEEDED);
  });

  it('reads words one by one', () => {
    const holds = fc.property(fc.string(), fc.string({ unit: 'grapheme' }), (first, second) => {
      assert.deepEqual(terms(`${first} ${second}`), [...terms(first), ...terms(second)]);
    });
    fc.assert(holds, SEEDED);
  });
});
