import { readFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { DocsClient, type DocsClientOptions } from '../../src/docs/worker/client';
import type { Installation, Places } from '../../src/installation/installation';
import { settingsSchema } from '../../src/installation/settings';
import { once } from '../../src/once';
import { ask } from '../../src/tools/run/ask';
import type { Caller } from '../../src/call/call';
import { checkDocs } from '../../src/reports/check-docs';
import { createHost } from '../../src/call/host';
import { readDocs } from '../../src/tools/read-docs';
import { searchDocs } from '../../src/tools/search-docs';
import { topics } from '../../src/reports/topics';
import { installationOf, projectRoot, scratch, type Files } from './installation';

/** The worker as its source is now, whatever the last build left in `dist`. */
export const workerFile = once(() => {
  const outfile = path.join(scratch(), 'docs-worker.js');
  const entryPoints = [path.join(projectRoot, 'src/docs/worker/main.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
  return outfile;
});

/** An installed product with these files and the worker. */
export function productOf(files: Files): string {
  return scratch({ ...files, 'dist/docs-worker.js': readFileSync(workerFile()) });
}

/** A small manual, so that tests do not depend on the words of the real one. */
const product = once(() =>
  productOf({
    'readme.md': '# Self-Knowledge\n\nThe product itself.',
    'docs/dials.md': '# Dials\n\nA dial tunes the product.',
  }),
);

export interface DocsOptions extends Partial<Omit<Installation, 'settings' | 'places'>> {
  readonly settings?: Record<string, unknown>;
  readonly places?: Partial<Places>;
  readonly client?: DocsClient;
}

/** Call it inside `describe`: it gives a function that opens the docs of a new workspace, and closes them after. */
export function useDocs() {
  const shared = new DocsClient();
  const own: DocsClient[] = [];
  afterEach(() => Promise.all(own.splice(0).map((client) => client.dispose())));
  after(() => shared.dispose());

  function docsOf(files: Files = {}, { settings = {}, places, client = shared, ...overrides }: DocsOptions = {}) {
    const base = installationOf(files, overrides);
    const state = {
      installation: {
        ...base,
        settings: settingsSchema.parse(settings),
        places: { ...base.places, product: product(), ...places },
      } as Installation,
    };
    const host = createHost({ readInstallation: async () => state.installation }, client);
    const caller = (extra?: Partial<Caller>) => ({ signal: new AbortController().signal, ...extra });
    const search = (query: string, input = {}, extra?: Partial<Caller>) =>
      ask(searchDocs, { query, ...input }, host, caller(extra));
    return {
      state,
      host,
      caller,
      root: state.installation.places.roots[0]?.path,
      search,
      ids: async (query: string, input = {}) => (await search(query, input)).hits.map(({ id }) => id),
      read: (id: string, extra?: Partial<Caller>) => ask(readDocs, { id }, host, caller(extra)),
      topics: (extra?: Partial<Caller>) => ask(topics, {}, host, caller(extra)),
      check: () => ask(checkDocs, {}, host, caller()),
      pages: (source?: string) =>
        client.ask('pages', { source }, { installation: state.installation, caller: caller() }),
    };
  }

  /** A client with a worker of its own, as another window has. */
  function newClient(options?: DocsClientOptions) {
    const client = new DocsClient(options);
    own.push(client);
    return client;
  }

  return { docsOf, newClient };
}

/** Enough text that indexing it takes many slices of work. */
export function manyPages(count: number): Files {
  const paragraph = (page: number, number: number) =>
    `Gear ${page}x${number} turns wheel${(page * number) % 997} slowly. `.repeat(8);
  const textOf = (page: number) =>
    Array.from({ length: 20 }, (_, number) => `## Step ${number}\n\n${paragraph(page, number)}`).join('\n\n');
  return Object.fromEntries(
    Array.from({ length: count }, (_, page) => [`docs/gears/${page}.md`, `# Gear ${page}\n\n${textOf(page)}`]),
  );
}
