import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import type { OfficialDocs } from '../../agents/docs';
import { MEGABYTE } from '../../files/read-text';
import { counted } from '../../text/markdown';
import { LIMITS } from '../limits';
import { withFetchNote } from './fetch-note';
import { fetchText, type Fetched } from './fetch-text';

export interface DownloadOptions {
  readonly signal: AbortSignal;
  readonly onProgress: (done: number, total: number) => void;
}

export interface Download {
  readonly pages: number;
  /** The listed pages that the server does not have as Markdown. */
  readonly leftOut: readonly { readonly url: string; readonly reason: string }[];
}

const REQUESTS_AT_ONCE = 4;
const LINK = /\]\(([^()\s]+)\)|^- +(https?:\/\/\S+)/gm;
const MARKDOWN_PATH = /\.mdx?$/;

/**
 * Replaces `folder` with the pages that an `llms.txt` lists. This is the product's only use of the network. If it
 * throws, `folder` is as it was.
 */
export async function downloadDocs(docs: OfficialDocs, folder: string, options: DownloadOptions): Promise<Download> {
  const urls = await listedPages(docs, options.signal);
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  const pages = new Map<string, string>();
  const leftOut: { url: string; reason: string }[] = [];
  let [done, bytes] = [0, 0];
  const take = async (url: URL): Promise<void> => {
    const fetched = await fetchPage(url, signal);
    if ('missing' in fetched) leftOut.push({ url: url.href, reason: fetched.missing });
    else {
      pages.set(fileOf(url), withFetchNote(fetched.text, url.href.replace(MARKDOWN_PATH, ''), new Date()));
      bytes += Buffer.byteLength(fetched.text);
    }
    if (bytes > LIMITS.downloadBytes)
      throw new Error(`the pages are larger than the limit of ${LIMITS.downloadBytes / MEGABYTE} MB`);
    options.onProgress((done += 1), urls.length);
  };
  const limit = pLimit(REQUESTS_AT_ONCE);
  await Promise.all(urls.map((url) => limit(take, url))).finally(() => {
    failed.abort();
  });

  // A sign-in page or an outage answers for most pages alike, and must not replace a good copy.
  const [first] = leftOut;
  if (first && leftOut.length > urls.length / 2) {
    throw new Error(`${leftOut.length} of ${counted(urls.length, 'page')} are missing: ${first.url} ${first.reason}`);
  }
  await replaceFolder(folder, pages);
  return { pages: pages.size, leftOut };
}

async function listedPages({ index, paths = [''] }: OfficialDocs, signal: AbortSignal): Promise<URL[]> {
  const fetched = await fetchText(new URL(index), signal);
  if ('missing' in fetched) throw new Error(`${index} ${fetched.missing}`);
  const origins = [new URL(index).origin, fetched.url.origin];
  const urls = Array.from(fetched.text.matchAll(LINK), ([, link, bare]) => (link ?? bare ?? '').replace(/#.*/, ''))
    .filter((link) => link !== '' && URL.canParse(link, fetched.url.href))
    .map((link) => new URL(link, fetched.url))
    .filter(({ origin, pathname }) => origins.includes(origin) && paths.some((part) => pathname.includes(part)))
    // An index also links to further indexes, and to all its pages in one file.
    .filter(({ pathname }) => !/\.(?:txt|json|xml|pdf|zip|png)$/.test(pathname));
  const distinct = [...new Map(urls.map((url) => [fileOf(url), url])).values()];
  if (distinct.length === 0) throw new Error(`${index} lists no page on this agent`);
  if (distinct.length > LIMITS.downloadPages)
    throw new Error(`${index} lists more than the limit of ${counted(LIMITS.downloadPages, 'page')}`);
  return distinct;
}

/** By the convention of `llms.txt`, a page's Markdown is at its address plus `.md`. Other sites go by `Accept`. */
async function fetchPage(url: URL, signal: AbortSignal): Promise<Fetched> {
  if (MARKDOWN_PATH.test(url.pathname)) return fetchText(url, signal);
  const fetched = await fetchText(new URL(`${url.origin}${url.pathname.replace(/\/$/, '')}.md`), signal);
  return 'missing' in fetched ? fetchText(url, signal) : fetched;
}

/** A page keeps the path that it has on its site, so that its links to other pages still lead there. */
function fileOf({ pathname }: URL): string {
  const names = pathname.replace(MARKDOWN_PATH, '').split('/').filter(Boolean);
  return `${names.map((name) => name.slice(0, 100).replace(/^\.|[^\w.-]/g, '-')).join('/') || 'index'}.md`;
}

async function replaceFolder(folder: string, pages: ReadonlyMap<string, string>): Promise<void> {
  await mkdir(folder, { recursive: true });
  const scratch = await mkdtemp(`${folder}-`);
  const [fresh, old] = [path.join(scratch, 'new'), path.join(scratch, 'old')];
  try {
    for (const [name, text] of pages) {
      await mkdir(path.dirname(path.join(fresh, name)), { recursive: true });
      await writeFile(path.join(fresh, name), text);
    }
    await rename(folder, old);
    await rename(fresh, folder).catch(async (error: unknown) => {
      await rename(old, folder);
      throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
