import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Problem } from '../../problem';
import { nearestNames } from '../../text/nearest';
import type { Page } from '../files/page';
import type { Contents } from '../files/shelf';
import { linkTarget } from '../link-target';
import type { Link } from '../markdown/links';
import { sectionAt } from '../markdown/outline';

/** What is wrong with a link, where that is certain. */
export function linkProblem({ url, line }: Link, from: Page, contents: Contents): Problem | undefined {
  const target = linkTarget(url, from, contents);
  if (!target) return undefined;
  const { page, anchor } = target;
  if (page) {
    if (anchor === '' || sectionAt(page.outline, anchor)) return undefined;
    const [near] = nearestNames(anchor, page.outline.anchors.keys());
    const message = `The link to ${url} is broken: ${page.path} has no such heading.`;
    return {
      code: 'broken-link',
      severity: 'error',
      line,
      message,
      fix: near ? `Link to #${near}.` : 'Link to a heading that exists.',
    };
  }
  if (target.path === undefined || existsSync(path.join(contents.source.folder, target.path))) return undefined;
  const message = `The link to ${url} is broken: there is no such file.`;
  return { code: 'broken-link', severity: 'error', line, message, fix: 'Correct the path, or remove the link.' };
}
