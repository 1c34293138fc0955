import { lineAt } from '../../files/jsonc';
import { InputError } from '../../problem';
import { counted } from '../../text/markdown';
import type { DocsPage } from '../files/page';
import { partId } from '../ids';
import { linkTarget } from './link-target';
import type { Located } from './locate';
import { codeOf, type Block } from '../markdown/blocks';
import { linksIn, chunksWithLinks, type Link } from '../markdown/links';
import { subsectionsOf } from '../markdown/outline';
import type { Passage } from '../results';

/** A part with its heading and its links as ids stays under the 8,000 bytes that agents show of a tool's result. */
const PART_BYTES = 6000;
/** The start of a link to another page, which an id will replace. */
const LOCAL_LINK = /(?:\]\(|\]: *|href=["'])(?!https?:)|\]\[/g;
const MAX_DEFINITION_LENGTH = 500;

/** One part of a page, or of a section with its subsections. */
export function passageOf(located: Located, part: number): Passage {
  const { page, section } = located;
  const { text, outline } = page;
  const place = page.locationOf(section);
  const last = section && section.level > 0 ? (subsectionsOf(outline, section).at(-1) ?? section) : undefined;
  const after = last && outline.sections[outline.sections.indexOf(last) + 1];
  const cuts = cutsOf(page, section?.start ?? outline.frontMatter.length, after?.start ?? text.length);
  const [start, end, parts] = [cuts[part - 1], cuts[part], cuts.length - 1];
  if (start === undefined || end === undefined) throw new InputError(`${place.id} has ${counted(parts, 'part')}.`);

  const blocks = outline.blocks.filter((block) => block.end > start && block.start < end);
  const body = withIds(located, blocks, start, end);
  // A code block that is cut in two is closed in one part and opened again in the next.
  const [first, final] = [blocks[0], blocks.at(-1)];
  const reopened = first?.kind === 'fence' && first.start < start ? codeOf(first, text) : undefined;
  const closing = final?.kind === 'fence' && final.end > end ? `\n${codeOf(final, text).fence}` : '';
  const opening = reopened ? `${reopened.fence}${reopened.info.slice(0, 80)}\n` : '';
  return {
    ...place,
    line: part > 1 ? lineAt(text, start) : place.line,
    text: `${opening}${body.replace(/^\n+/, '').trimEnd()}${closing}${definitionsFor(body, located, start, end)}`,
    part,
    parts,
    next: part < parts ? partId(place.id, part + 1) : undefined,
  };
}

/** Where parts begin and end: before a heading if one is near, else between blocks, lines or words. */
function cutsOf(page: DocsPage, start: number, end: number): number[] {
  const { text, outline } = page;
  const idBytes = Math.min(Buffer.byteLength(page.locationOf().id), PART_BYTES / 10);
  const fits = (part: string): boolean =>
    Buffer.byteLength(part) + (part.match(LOCAL_LINK)?.length ?? 0) * idBytes <= PART_BYTES;
  const cuts = [start];
  for (let from = start; end - from > PART_BYTES || !fits(text.slice(from, end)); cuts.push(from)) {
    let length = Math.min(PART_BYTES, end - from);
    while (!fits(text.slice(from, from + length))) length = Math.floor(length * 0.9);
    const [earliest, latest] = [from + Math.floor(length / 2), from + length];
    const near = outline.blocks.filter((block) => block.start > earliest && block.start <= latest);
    const after = (mark: string): number | undefined => {
      const at = text.slice(earliest, latest).lastIndexOf(mark);
      return at === -1 ? undefined : earliest + at + 1;
    };
    const betweenCharacters = /[\udc00-\udfff]/.test(text.charAt(latest)) ? latest - 1 : latest;
    from =
      (near.findLast(({ heading }) => heading) ?? near.at(-1))?.start ?? after('\n') ?? after(' ') ?? betweenCharacters;
  }
  return [...cuts, end];
}

function withIds(located: Located, blocks: readonly Block[], start: number, end: number): string {
  const { text } = located.page;
  const within = blocks.map((block) => ({
    ...block,
    start: Math.max(start, block.start),
    end: Math.min(end, block.end),
  }));
  let result = '';
  let copied = start;
  for (const link of chunksWithLinks(within, text).flatMap(linksIn)) {
    const id = idOfLink(link, located);
    if (id === undefined || link.start < copied) continue;
    result += text.slice(copied, link.start) + id;
    copied = link.end;
  }
  return result + text.slice(copied, end);
}

function idOfLink({ url, isImage }: Link, { page, snapshot }: Located): string | undefined {
  const target = isImage ? undefined : linkTarget(url, page, snapshot);
  return target?.page?.locationOf(target.anchor ? target.page.anchors.find(target.anchor) : undefined).id;
}

/** The definitions of the reference links and footnotes in `body` that stand elsewhere in the page. */
function definitionsFor(body: string, located: Located, start: number, end: number): string {
  const { text, outline } = located.page;
  const labels = new Set(body.toLowerCase().match(/(?<=\[)[^[\]]+(?=\](?!\())/g));
  const used = outline.blocks.filter((block) => {
    const label = /^\s*\[([^[\]]+)\]:/.exec(text.slice(block.start, block.end))?.[1];
    return (block.end <= start || block.start >= end) && label !== undefined && labels.delete(label.toLowerCase());
  });
  const lines = used.map((block) =>
    withIds(located, [block], block.start, Math.min(block.end, block.start + MAX_DEFINITION_LENGTH)).trim(),
  );
  return lines.length > 0 ? `\n\n${lines.join('\n')}` : '';
}
