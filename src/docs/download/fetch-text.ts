import { setTimeout } from 'node:timers/promises';
import { decodeText, tooLarge } from '../../files/read-text';
import { messageOf } from '../../problem';
import { LIMITS } from '../limits';

/** The text at an address, or why the server has none there, as a predicate: "was not found (404)". */
export type Fetched = { readonly text: string; readonly url: URL } | { readonly missing: string };

/** A failure that another try may get past. */
class PassingFailure extends Error {
  constructor(
    message: string,
    readonly waitSeconds: number,
  ) {
    super(message);
  }
}

const TRIES = 3;
const MAX_REDIRECTS = 5;
const USUAL_WAIT_SECONDS = 0.5;

/** Fetches Markdown or plain text. It throws if the server cannot be reached, or keeps failing. */
export async function fetchText(url: URL, signal: AbortSignal): Promise<Fetched> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await fetchOnce(url, AbortSignal.any([signal, AbortSignal.timeout(LIMITS.downloadSeconds * 1000)]));
    } catch (error) {
      signal.throwIfAborted();
      const waitSeconds = error instanceof PassingFailure ? error.waitSeconds : USUAL_WAIT_SECONDS;
      if (tries === TRIES || waitSeconds > LIMITS.downloadSeconds) {
        const cause = error instanceof Error && error.cause ? error.cause : error;
        throw new Error(`${url.href} could not be fetched: ${messageOf(cause)}`);
      }
      await setTimeout(waitSeconds * 1000, undefined, { signal });
    }
  }
}

async function fetchOnce(url: URL, signal: AbortSignal, redirects = 0): Promise<Fetched> {
  // In the editor, the global `fetch` goes through the editor's proxy.
  const response = await fetch(url, { signal, redirect: 'manual', headers: { accept: 'text/markdown, text/plain' } });
  const { status, headers } = response;
  if (response.ok) return textOf(response, url);
  await response.body?.cancel();
  if (status === 429 || status >= 500) {
    const wait = Number(headers.get('retry-after') ?? NaN);
    throw new PassingFailure(`the server answered ${status}; try again later`, wait >= 0 ? wait : USUAL_WAIT_SECONDS);
  }
  const location = status < 400 ? headers.get('location') : null;
  if (location === null) return { missing: `${status === 404 ? 'was not found' : 'was refused'} (${status})` };
  const target = new URL(location, url);
  if (target.origin !== url.origin && target.protocol !== 'https:')
    return { missing: 'redirects to another site without HTTPS' };
  return redirects < MAX_REDIRECTS ? fetchOnce(target, signal, redirects + 1) : { missing: 'redirects without end' };
}

async function textOf({ body, headers }: Response, url: URL): Promise<Fetched> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.pageBytes) return { missing: tooLarge(LIMITS.pageBytes).reason };
    chunks.push(chunk);
  }
  const decoded = decodeText(Buffer.concat(chunks));
  if ('failure' in decoded) return { missing: decoded.reason };
  // Some servers label Markdown as HTML, and others the reverse.
  const opening = headers.get('content-type')?.includes('html') ? /^\s*</ : /^\s*<(?:!doctype html|html)\b/i;
  const isHtml = opening.test(decoded.text);
  return isHtml ? { missing: 'is HTML, not Markdown' } : { text: decoded.text, url };
}
