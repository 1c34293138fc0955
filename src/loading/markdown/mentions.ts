/** Something that a Markdown text points to. */
export interface Mention {
  readonly written: string;
  readonly line: number;
}

const FENCE = /^\s*(`{3,}|~{3,})/;

/** Each match's first group, outside fenced blocks and code spans. `pattern` is global, and is tried on each line. */
export function mentionsIn(text: string, pattern: RegExp): Mention[] {
  let fence: string | undefined;
  return text.split('\n').flatMap((line, index) => {
    const mark = FENCE.exec(line)?.[1];
    if (fence !== undefined || mark !== undefined) {
      fence = fence === undefined ? mark : mark?.startsWith(fence) ? undefined : fence;
      return [];
    }
    const prose = line.replace(/`[^`]*`/g, '`');
    return [...prose.matchAll(pattern)].map(([, written = '']) => ({ written, line: index + 1 }));
  });
}

/** The usual syntax of an import: `@path` after a space or `(`, without the punctuation that ends a sentence. */
export function atMentions(text: string): Mention[] {
  return mentionsIn(text, /(?<![^\s(])@([^\s)`]{0,300}[^\s)`.,;:!?])/g);
}
