import { showPassage } from '../action';
import { bullets, code, counted, listed, plain, quoted } from '../text/markdown';
import type { Reader } from '../text/reader';
import type { DocsLocation, SearchResult, SourceTopics } from './results';

const MAX_HEADING_LENGTH = 120;

/** “Page › Parent › Heading” */
export function headingTrail({ breadcrumb, heading }: DocsLocation): string {
  return quoted([...breadcrumb, heading].join(' › '), 3 * MAX_HEADING_LENGTH);
}

/** “Page › Heading” (tidepool 3.4.1), `id`, line 3 */
export function locationLine(location: DocsLocation, reader: Reader): string {
  const { id, path, file, line, heading, origin, url } = location;
  const from = origin && ` (${plain(origin, 200)}${url ? `, <${url}>` : ''})`;
  const place = reader.say(`${code(id)}, line ${line}`, reader.link(code(path), { open: { file, line } }));
  return `${reader.link(headingTrail(location), showPassage(id, heading))}${from ?? ''}, ${place}`;
}

export function citationOf({ heading, file, line }: DocsLocation): { label: string; file: string; line: number } {
  return { label: heading, file, line };
}

/** One line for each source with the names of its topics. Extensions that declare none share a line. */
export function topicList(sources: readonly SourceTopics[], maxTopics: number, reader: Reader): string {
  const others = sources
    .filter(({ kind, routes, pages }) => kind === 'extension' && routes.length === 0 && pages > 0)
    .map(({ source }) => code(source));
  return bullets([
    ...sources.map(({ source, kind, routes, pages }) => {
      const names = routes.map(({ id, topic, title }) => reader.link(plain(topic), showPassage(id, title)));
      return (
        names.length > 0 &&
        `${code(source)} (${counted(pages, 'page')}): ${listed(names, kind === 'agent' ? Infinity : maxTopics)}`
      );
    }),
    others.length > 0 && `Extensions with docs: ${listed(others, maxTopics)}`,
  ]);
}

export function skippedList(skipped: SearchResult['skipped'], max: number): string | false {
  const lines = skipped.map(({ source, path, reason }) => `${code(`${source}:${path}`)} ${plain(reason)}`);
  return lines.length > 0 && `Not searched: ${listed(lines, max)}.`;
}
