import * as z from 'zod';
import { docsProfile, type DocsProfile } from '../profile/docs-profile';
import { skippedList } from '../docs/render';
import type { TopicRoute, SourceTopics } from '../docs/results';
import { docsSources } from '../docs/sources/sources';
import { joinBlocks, bullets, code, counted, listed, plain, quoted } from '../text/markdown';
import { STOP_WORDS } from '../text/stop-words';
import { spellings } from '../text/tokenizer';
import type { Report } from '../tools/tool';
import { commandButton, showPassage } from '../action';
import { MODEL, type Reader } from '../text/reader';

export interface Topics extends DocsProfile {
  /** Those that have any docs. `routes` holds the routes of them all. */
  readonly sources: readonly (Omit<SourceTopics, 'routes'> & { readonly folder?: string })[];
}

const MAX_EXTENSIONS = 30;
const input = z.object({});

export const topics: Report<typeof input, Topics> = {
  input,
  async run(_, call) {
    const [profile, sources] = await Promise.all([docsProfile(call), call.host.docs.ask('topics', {}, call)]);
    const folders = new Map(docsSources(call.installation).map(({ name, folder }) => [name, folder]));
    return {
      ...profile,
      routes: sources.flatMap(({ routes }) => routes),
      sources: sources.map(({ source, kind, title, pages, unlistedPages, brokenRoutes, skipped }) => ({
        source,
        kind,
        title,
        folder: folders.get(source),
        pages,
        unlistedPages,
        brokenRoutes,
        skipped,
      })),
    };
  },
  render(result, reader = MODEL) {
    const routesOf = (source: string): TopicRoute[] => result.routes.filter((route) => route.source === source);
    const routed = result.sources.filter(({ source }) => routesOf(source).length > 0);
    const others = result.sources.filter(
      (source) => source.pages > 0 && source.kind === 'extension' && !routed.includes(source),
    );
    const skipped = result.sources.flatMap(({ source, skipped }) => skipped.map((entry) => ({ source, ...entry })));
    return joinBlocks(
      routed.length > 0
        ? reader.say('Docs topics. Read one in full with read_docs, by the id shown.', '# Docs topics')
        : 'The docs have no topics.',
      reader.say(renderGate(result), undefined),
      ...routed.map((source) =>
        renderSource(source, routesOf(source.source), reader.say(result.gate.open, false), reader),
      ),
      others.length > 0 &&
        `${reader.say('search_docs', 'A search')} also covers these extensions: ${listed(
          others.map(({ source }) => code(source)),
          MAX_EXTENSIONS,
        )}.`,
      bullets(
        result.sources.flatMap(({ source, brokenRoutes }) =>
          brokenRoutes.map((message) => `Broken route in ${code(source)}: ${plain(message, 200)}`),
        ),
      ),
      skippedList(skipped, 20),
    );
  },
  buttons: () => [commandButton('searchDocs')],
};

function renderGate({ gate, docsPath, readmePath, examplesPath }: DocsProfile): string {
  if (!gate.open) return `File paths are not shown, because ${plain(gate.reason)}. read_docs needs none.`;
  return joinBlocks(
    `File paths are shown, because ${plain(gate.reason)}:`,
    bullets([
      `Manual: ${code(docsPath)}`,
      `README: ${code(readmePath)}`,
      `Examples: ${examplesPath ? code(examplesPath) : 'none'}`,
    ]),
  );
}

function renderRoute({ id, source, topic, title, path }: TopicRoute, showPaths: boolean, reader: Reader): string {
  const titleAdds = spellings(title).some(
    (word) => !topic.includes(word.toLowerCase()) && !STOP_WORDS.has(word.toLowerCase()),
  );
  return [
    reader.link(reader.say(code(`${source}:${topic}`), plain(topic)), showPassage(id, title)),
    titleAdds && quoted(title, 80),
    showPaths && `→ ${code(path)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function renderSource(
  { source, folder, pages, unlistedPages }: Topics['sources'][number],
  routes: readonly TopicRoute[],
  showPaths: boolean,
  reader: Reader,
): string {
  return joinBlocks(
    `## ${code(source)}: ${counted(pages, 'page')}${showPaths && folder ? ` in ${code(folder)}` : ''}`,
    bullets([
      ...routes.map((route) => renderRoute(route, showPaths, reader)),
      unlistedPages > 0 && `${reader.say('search_docs', 'A search')} finds the other pages.`,
    ]),
  );
}
