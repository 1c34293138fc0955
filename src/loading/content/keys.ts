// Agents pass over a key that they do not know, so a slip in one is never reported.
import { distance } from 'fastest-levenshtein';
import { oneLine } from '../../text/markdown';
import { finding, type Finding } from '../findings/finding';
import { replaceInLine } from '../json/json-file';
import type { Field } from '../markdown/front-matter';

/** Keys that look like slips, but that some agent reads. */
const READ_ELSEWHERE = ['agent', 'agents', 'mode', 'mcpServers', 'mcp-servers', 'mcp_servers', 'skills', 'title'];
/** Words that people write for a key. */
const LONG_FORMS: Readonly<Record<string, string>> = { arguments: 'args', environment: 'env', match: 'matcher' };

/** The known key that an unknown one is a slip for, unless that key is there too. */
export function keyMeantBy(key: string, known: readonly string[], present: readonly string[]): string | undefined {
  if (known.includes(key) || READ_ELSEWHERE.includes(key)) return undefined;
  const bare = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  return known.find((each) => {
    const edits = distance(bare(key), bare(each));
    const isPlural = bare(key) === `${bare(each)}s` || `${bare(key)}s` === bare(each);
    const isNear = isPlural || edits <= (each.length >= 10 ? 2 : each.length >= 5 ? 1 : 0) || LONG_FORMS[key] === each;
    return isNear && !present.includes(each);
  });
}

export function misspeltKey(text: string, line: number, key: string, meant: string): Finding {
  return finding('misspelt-key', {
    data: { key: oneLine(key, 60), meant },
    line,
    quickFix: replaceInLine(text, line, key, meant),
  });
}

export function misspeltFields(text: string, fields: readonly Field[], known: readonly string[]): Finding[] {
  const present = fields.map(({ key }) => key);
  return fields.flatMap(({ key, from }) => {
    const meant = keyMeantBy(key, known, present);
    return meant ? [misspeltKey(text, from, key, meant)] : [];
  });
}
