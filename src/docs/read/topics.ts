import { slug } from 'github-slugger';
import path from 'node:path';
import { parseJsonc } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import type { LocatedProblem } from '../../problem';
import type { DocsPage } from '../files/page';
import type { SourceSnapshot } from '../files/source-cache';
import type { Job } from '../job';
import { pageAt } from './link-target';
import type { Section } from '../markdown/outline';
import type { TopicRoute } from '../results';

export interface Topic {
  readonly name: string;
  readonly page: DocsPage;
  readonly section?: Section;
  readonly isDeclared?: true;
}

interface Declaration {
  readonly name: string;
  readonly target: unknown;
  readonly folder: string;
  readonly file: string;
  readonly line: number;
}

const MAX_NAME_LENGTH = 60;
/** A longer title makes a worse name than the file's. */
const MAX_TITLE_WORDS = 5;
const MAX_DECLARED = 1000;

export function topicName(text: string): string {
  return slug(text.trim().slice(0, MAX_NAME_LENGTH).replace(/[./]/g, ' ')).replace(/-+/g, '-').replace(/^-|-$/g, '');
}

/** The declared topics, then at least one for each of the first `maxPages` pages. Names are unique in a source. */
export async function topicsOf(snapshot: SourceSnapshot, job: Job, maxPages = Infinity): Promise<Topic[]> {
  const topics = new Map(declaredTopics(snapshot).topics.map((topic) => [topic.name, topic]));
  for (const page of [...snapshot.pages.values()].slice(0, maxPages)) {
    await job.pause();
    const { frontMatter, title, sections } = page.outline;
    if (snapshot.source.isFaq) {
      for (const section of sections.filter(({ level }) => level === 2)) {
        const name = topicName(section.heading.replace(/^How (?:do|can) I /, ''));
        topics.set(name, { name, page, section });
      }
      continue;
    }
    const isFree = (name: string): boolean => name !== '' && (topics.get(name)?.page ?? page) === page;
    const written = frontMatter.topics.map(topicName).filter(isFree);
    const bare = page.path.replace(/\.\w+$/, '');
    const isSentence = title.split(' ').length > MAX_TITLE_WORDS;
    const derived = [isSentence ? '' : title, path.posix.basename(bare), bare.replaceAll('/', ' ')]
      .map(topicName)
      .find(isFree);
    for (const name of written.length > 0 ? written : [derived ?? page.path]) {
      if (!topics.has(name)) topics.set(name, { name, page });
    }
  }
  return [...topics.values()];
}

export function routeOf({ name, page, section, isDeclared }: Topic): TopicRoute {
  const { id, source, path: relative, file, line, heading } = page.locationOf(section);
  return { topic: name, id, source, path: relative, file, line, title: heading, isDeclared };
}

/** The routes of `topics.json` files and of an extension's `package.json`, and what is wrong with them. */
export function declaredTopics(snapshot: SourceSnapshot): { topics: Topic[]; problems: LocatedProblem[] } {
  const problems: LocatedProblem[] = [];
  const manifest = { folder: '.', file: path.join(snapshot.source.folder, 'package.json'), line: 1 };
  const declarations: Declaration[] = [
    ...Object.entries(snapshot.source.topics ?? {}).map(([name, target]) => ({ name, target, ...manifest })),
    ...snapshot.routeFiles.flatMap((file) => declarationsIn(file, problems)),
  ];
  const topics = declarations.flatMap(({ name, target, folder, file, line }) => {
    const [written = '', anchor] = typeof target === 'string' ? target.replaceAll('\\', '/').split('#') : [];
    const page = written === '' ? undefined : pageAt(path.posix.join(folder, written), snapshot.pages);
    const section = anchor ? page?.anchors.find(anchor) : undefined;
    if (page && (section || !anchor))
      return [{ name: topicName(name) || 'topic', page, section, isDeclared: true as const }];
    const message = `The topic "${name}" leads to ${page ? `#${anchor ?? ''}, which is no heading of ${written}` : `${written || 'nothing'}, which is no page of these docs`}.`;
    const fix = 'Give the path of a page from this file’s folder, with #heading if you like.';
    problems.push({ file, line, code: 'broken-route', severity: 'error', message, fix });
    return [];
  });
  return { topics, problems };
}

function declarationsIn({ text, file, path: relative }: DocsPage, problems: LocatedProblem[]): Declaration[] {
  const { value, error, lineOf } = parseJsonc(text);
  if (error) {
    const message = `Invalid JSON: ${error.cause}.`;
    problems.push({
      file,
      line: error.line,
      code: 'invalid-routes',
      severity: 'error',
      message,
      fix: 'Correct the JSON at this line.',
    });
  }
  // Other tools keep files of this name too.
  if (!isRecord(value) || !Object.values(value).some((target) => typeof target === 'string')) return [];
  const folder = path.posix.dirname(relative);
  return Object.entries(value)
    .slice(0, MAX_DECLARED)
    .map(([name, target]) => ({ name, target, folder, file, line: lineOf([name]) }));
}
