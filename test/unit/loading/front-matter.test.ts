import assert from 'node:assert/strict';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { readHeader } from '../../../src/agents/copilot/loading/header';
import * as copilot from '../../../src/agents/copilot/loading/markdown';
import * as local from '../../../src/agents/local/loading/markdown';
import { readFrontMatter } from '../../../src/loading/markdown/front-matter';
import { editedText } from '../../support/quick-fix';
import { checked, checkedFile, summary, withHeader } from './support';

const SKILL = '.github/skills/tidy/SKILL.md';
const SEEDED = { seed: 5, numRuns: 500 };

const saved = (text: string) => ({
  file: SKILL,
  text,
  encoding: 'utf-8' as const,
  hadBom: false,
  hadBareReturns: false,
});
const joined = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 14 }).map((all) => all.join(''));
const MARKS = [
  ': ',
  ':',
  ' #',
  '"',
  "'",
  '[',
  ']',
  '{',
  '}',
  ', ',
  '- ',
  '*',
  '&',
  '`',
  '@',
  '>',
  '|',
  '\\',
  'é',
  'word',
  ' ',
  '1',
];
const messy = joined(
  ...MARKS,
  '\n',
  '\n  ',
  '\t',
  '\n---\n',
  '\nname: ',
  '\ndescription: ',
  '\napplyTo: ',
  '\ntools: ',
);

describe('front matter', () => {
  it('reads texts and lists as a YAML library wrote them', () => {
    const text = joined(...MARKS)
      .map((each) => each.trim())
      .filter(Boolean);
    const fields = fc.record({ name: text, description: text, tools: fc.array(text, { minLength: 1, maxLength: 4 }) });
    fc.assert(
      fc.property(fields, (data) => {
        const read = readFrontMatter(withHeader(stringify(data, { lineWidth: 0 }).trimEnd()))!.fields;
        assert.deepEqual(Object.fromEntries(read.map(({ key, value }) => [key, value])), { ...data });
      }),
      SEEDED,
    );
  });

  it('gives any text a verdict whose lines lie in the file', () => {
    const judges = [local, copilot].flatMap(({ judgeSkill, judgeAgent, judgeInstructions }) => [
      judgeSkill,
      judgeAgent,
      judgeInstructions,
    ]);
    fc.assert(
      fc.property(messy, (header) => {
        const text = withHeader(`description: ${header}`);
        for (const { line = 1 } of judges.flatMap((judge) => judge(saved(text)).findings)) {
          assert.ok(line >= 1 && line <= text.split('\n').length);
        }
      }),
      SEEDED,
    );
  });

  it('mends any one-line description, and keeps its words and the body', () => {
    fc.assert(
      fc.property(joined(...MARKS), (marks) => {
        const text = withHeader(`name: tidy\ndescription: ${marks} end`);
        const fault = readHeader(saved(text));
        fc.pre('code' in fault);
        const mended = editedText(text, (fault as any).quickFix.edit);
        const { data } = readHeader(saved(mended)) as any;
        assert.equal(data.name, 'tidy');
        assert.match(data.description, /end$/);
        assert.ok(mended.endsWith('\n---\nDo the work.\n'));
      }),
      SEEDED,
    );
  });
});

describe('input past a limit', () => {
  const aliases = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &k${at + 1} [${`*k${at}, `.repeat(9)}]`);
  const table: [title: string, text: string | Uint8Array, cause: RegExp][] = [
    ['a large file', withHeader('description: x', 'a'.repeat(2 ** 20)), /larger than the limit of 1 MB/],
    ['a binary file', new Uint8Array([1, 2, 3, 0, 0, 4]), /binary/],
    ['long front matter', withHeader(`description: x\n${'a: b\n'.repeat(20_000)}`), /longer than 64 KB/],
    ['deep brackets', withHeader(`description: x\nk: ${'['.repeat(20_000)}`), /nested deeper than 50 levels/],
    ['deep lists', withHeader(`description: x\nk:\n${'- '.repeat(20_000)}x`), /nested deeper than 50 levels/],
    ['aliases that multiply', withHeader(`description: x\nk0: &k0 x\n${aliases.join('\n')}`), /more than 100 aliases/],
  ];
  for (const [title, text, cause] of table) {
    it(`leaves the verdict on ${title} open, and says why`, async () => {
      const file = await checkedFile(SKILL, text);
      assert.equal(file.loads.copilot, null);
      assert.deepEqual(summary(file), ['warning unreadable-file:1']);
      assert.match(file.problems[0].message, cause);
    });
  }

  it('refuses deeply nested JSON with its line', async () => {
    const file = await checkedFile('.mcp.json', `{"mcpServers":\n${'['.repeat(50_000)}`);
    assert.deepEqual(summary(file), ['error invalid-json:2']);
  });

  it('says that a file has more servers than it checks', async () => {
    const mcpServers = Object.fromEntries(Array.from({ length: 501 }, (_, at) => [`s${at}`, { url: 'http://a' }]));
    const { files, servers } = await checked({ '.mcp.json': { mcpServers } });
    assert.equal(servers.length, 500);
    assert.match(files[0].problems[0].message, /more than 500 servers/);
  });

  it('checks the first 5,000 files, and says that there are more', async () => {
    const many = Array.from({ length: 5003 }, (_, at) => [`.github/instructions/${at}.instructions.md`, 'x']);
    const { files } = await checked(Object.fromEntries(many));
    const unchecked = files.filter(({ loads }) => loads.local === null);
    assert.deepEqual([files.length, unchecked.length], [5001, 1]);
    assert.match(unchecked[0].problems[0].message, /This file and 2 more are past the limit of 5,000/);
  });
});
