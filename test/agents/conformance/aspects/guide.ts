import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Aspect } from '../driver';

const FLAG = /(?<![\w-])--[a-z][\w-]*/g;
const SLASH_COMMAND = /^\/[a-z][\w-]*(?= |$)/g;
const VARIABLE = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;
/** A span that is one dotted, camelCase or snake_case word: a setting, a command id, a key or an event. */
const IDENTIFIER = /^[a-zA-Z]+(?:[._][\w-]+|[A-Z][a-z]+)+$/g;
const FILE_NAME = /\.(?:md|jsonl?|toml|ya?ml|sh|rules)$/;

/** The names in a guide's code spans that the agent must know. */
function namesIn(guide: string) {
  const spans = Array.from(guide.replace(/^```[^]*?^```/gm, '').matchAll(/`([^`\n]+)`/g), ([, span]) => span);
  const names = spans.flatMap((span) =>
    [FLAG, SLASH_COMMAND, VARIABLE, IDENTIFIER].flatMap((kind) => span.match(kind) ?? []),
  );
  return [...new Set(names)].filter((name) => !FILE_NAME.test(name));
}

function isNamedIn(text: string, name: string) {
  return new RegExp(`(?<![\\w-])${name.replaceAll('.', '\\.')}(?![\\w-])`).test(text);
}

/** Every flag, slash command, id and variable in an agent's guide is one that the real agent has. */
export const aspect: Aspect = ({ guide }, { docs }) => {
  if (!docs) return;

  describe('guide', () => {
    it('names only what the real agent has', async () => {
      assert.ok(guide, 'An agent with a guide needs the part `guide` in its driver.');
      const texts = [(await guide.moreText?.()) ?? ''];
      for (const args of docs.program?.help ?? []) {
        const help = (await guide.run?.(args)) ?? '';
        assert.ok(help.length > 100, `${args.join(' ')} prints no help: ${help}`);
        texts.push(help);
      }
      const known = texts.join('\n');
      const markdown = readFileSync(path.join(__dirname, '../../../..', docs.guide), 'utf8');
      const labels = guide.hasLabelsInBold
        ? Array.from(markdown.matchAll(/\*\*(\w[^*\n]*)\*\*/g), ([, label]) => label)
        : [];
      const names = [...namesIn(markdown), ...labels];
      assert.ok(names.length >= 20, `The guide has only ${names.length} names.`);
      assert.deepEqual(
        names.filter((name) => !guide.foreign?.includes(name) && !isNamedIn(known, name)),
        [],
      );
    });
  });
};
