/** An id is `source:path#anchor?part=2`. Only the path, or a topic's name in its place, is required. */
export interface ParsedId {
  readonly source?: string;
  readonly path: string;
  readonly anchor: string;
  readonly part: number;
}

export function idOf(source: string, path: string, anchor = ''): string {
  return `${source}:${encode(path)}${anchor && `#${encode(anchor)}`}`;
}

export function partId(id: string, part: number): string {
  return `${id}?part=${part}`;
}

export function parseId(id: string): ParsedId {
  const [, source, path = '', anchor = '', part = '1'] =
    /^(?:([^:/\\#]+):(?![/\\]))?([^#]*?)(?:#(.*?))?(?:\?part=(\d+))?$/s.exec(id.replace(/^[`<"']+|[`>"']$/g, '')) ?? [];
  return { source: source?.toLowerCase(), path: decode(path), anchor: decode(anchor), part: Number(part) };
}

/** An id survives as the destination of a Markdown link, in a code span and on a terminal. */
function encode(text: string): string {
  return text.replace(/[\s\p{C}%#?:()<>[\]`"'\\|]/gu, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

export function decode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString());
}
