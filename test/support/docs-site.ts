import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** By path: a page's Markdown, or how to answer. Any other path is not found. */
export type SiteRoutes = Record<string, string | ((response: ServerResponse, request: IncomingMessage) => void)>;

/** A vendor's docs site on loopback, for the enclosing suite. */
export function useDocsSite() {
  const site = { origin: '', routes: {} as SiteRoutes, requests: [] as string[] };
  const server = createServer((request, response) => {
    site.requests.push(request.url!);
    const route = site.routes[request.url!];
    if (typeof route === 'function') route(response, request);
    else response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/markdown' }).end(route);
  });
  before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  });
  beforeEach(() => Object.assign(site, { routes: {}, requests: [] }));
  after(() => server.close().closeAllConnections());
  return site;
}
