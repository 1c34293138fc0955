import { asciiDocToMarkdown } from './asciidoc';
import { rstToMarkdown } from './rst';

export const MARKDOWN_EXTENSION = /\.(?:mdx?|markdown|mdown|mkd)$/i;
const RST_EXTENSION = /\.(?:rst|rest)$/i;
const ASCIIDOC_EXTENSION = /\.(?:adoc|asciidoc)$/i;

export function isPagePath(path: string): boolean {
  return MARKDOWN_EXTENSION.test(path) || RST_EXTENSION.test(path) || ASCIIDOC_EXTENSION.test(path);
}

/** A page as Markdown in which each line keeps its number, so that a hit still points into the file. */
export function toMarkdown(text: string, path: string): string {
  if (RST_EXTENSION.test(path)) return rstToMarkdown(text);
  if (ASCIIDOC_EXTENSION.test(path)) return asciiDocToMarkdown(text);
  return path === 'METADATA' ? pythonMetadataToMarkdown(text) : text;
}

/** A Python package's `METADATA` has headers like an e-mail's, and its README as the body. */
function pythonMetadataToMarkdown(text: string): string {
  const end = `${text}\n\n`.indexOf('\n\n');
  const [headers, body] = [text.slice(0, end), text.slice(end)];
  const kept = headers
    .split('\n')
    .map((line) =>
      line.replace(/^Name: (.*)|^Summary: (.*)|.*/, (_, name?: string, summary?: string) =>
        name ? `# ${name}` : (summary ?? ''),
      ),
    );
  const isMarkdown = /^Description-Content-Type: *text\/markdown/im.test(headers);
  return kept.join('\n') + (isMarkdown ? body : rstToMarkdown(body));
}
