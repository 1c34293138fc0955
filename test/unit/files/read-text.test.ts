import assert from 'node:assert/strict';
import path from 'node:path';
import { readJsonc } from '../../../src/files/jsonc';
import { decodeText, readText } from '../../../src/files/read-text';
import { scratch } from '../../support/installation';

describe('reading a text file', () => {
  const text = '# Café “menu”\n\n€ 5\n';
  const utf16 = Buffer.from(text, 'utf16le');
  const savedAs = {
    'UTF-8 with a BOM': Buffer.from(`\ufeff${text}`),
    'CRLF line ends': Buffer.from(text.replaceAll('\n', '\r\n')),
    'CR line ends': Buffer.from(text.replaceAll('\n', '\r')),
    'UTF-16 LE': Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16 BE': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),

    'Windows-1252': Buffer.from('# Caf\xe9 \x93menu\x94\n\n\x80 5\n', 'latin1'),
  };
  for (const [form, bytes] of Object.entries(savedAs)) {
    it(`reads ${form} like a clean file`, () => assert.equal((decodeText(bytes) as any).text, text));
  }

  it('names the cause for UTF-16 without a BOM', () => {
    assert.match((decodeText(utf16) as any).reason, /UTF-16 without a byte order mark/);
  });

  it('says why a file cannot be read', async () => {
    const folder = scratch({ 'big.md': 'x'.repeat(2049), 'image.md': Buffer.from([0x89, 0x50, 0, 0, 0, 1]) });
    const failureOf = async (name) => ((await readText(path.join(folder, name), 2048)) as any).failure;
    const failures = await Promise.all(['big.md', 'image.md', 'absent.md', '.'].map(failureOf));
    assert.deepEqual(failures, ['too-large', 'binary', 'missing', 'unreadable']);
  });
});

describe('reading a JSON file', () => {
  const read = (text) => readJsonc(path.join(scratch({ 'a.json': text }), 'a.json'));

  it('allows comments and trailing commas, and knows each value’s line', async () => {
    const { value, problems, lineOf } = await read('\ufeff// note\r\n{\r\n"a": {\r\n"b": [1,],\r\n},\r\n}');
    assert.equal(JSON.stringify(value), '{"a":{"b":[1]}}');
    assert.deepEqual([problems, lineOf(['a', 'b']), lineOf(['a', 'absent'])], [[], 4, 3]);
  });

  it('names the line and cause of a mistake without quoting it, and keeps the rest', async () => {
    const { value, problems } = await read('{\n"a": 1\n"token": "hunter2"\n}');
    assert.deepEqual([problems[0].line, problems[0].message], [3, 'Invalid JSON: comma expected.']);
    assert.equal((value as any).a, 1);
  });

  it('refuses nesting past the limit', async () => {
    const { problems } = await read('['.repeat(500_000));
    assert.match(problems[0].message, /nested deeper than the limit of 100/);
  });
});
