// A downloaded page ends in a comment that says where it is from and when it was fetched.

const NOTE = /<!-- Fetched on (\d{4}-\d\d-\d\d) from (https?:\/\/[^\s<>]+) -->\s*$/;

export function withFetchNote(markdown: string, url: string, fetchedAt: Date): string {
  return `${markdown.trimEnd()}\n\n<!-- Fetched on ${fetchedAt.toISOString().slice(0, 10)} from ${url} -->\n`;
}

export function readFetchNote(markdown: string): { origin: string; url: string } | undefined {
  const [, date, url] = NOTE.exec(markdown.slice(markdown.lastIndexOf('<!--'))) ?? [];
  return date && url ? { origin: `the official docs, fetched on ${date}`, url } : undefined;
}
