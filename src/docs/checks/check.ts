import type { Problem } from '../../problem';
import type { DocsPage } from '../files/page';
import type { SourceSnapshot } from '../files/source-cache';
import { MARKDOWN_EXTENSION } from '../formats/to-markdown';
import type { Job } from '../job';
import { linksIn, chunksWithLinks } from '../markdown/links';
import type { CheckedDocsFile } from '../results';
import { declaredTopics } from '../read/topics';
import { LinkChecker } from './links';
import { wordingProblems } from './wording';

/** Every file of a source, with what an author should mend in it. */
export async function checkSource(snapshot: SourceSnapshot, job: Job): Promise<CheckedDocsFile[]> {
  const files: CheckedDocsFile[] = [];
  const links = new LinkChecker(snapshot);
  for (const page of snapshot.pages.values()) {
    const problems = [...frontMatterProblems(page), ...wordingProblems(page)];
    const progress = { source: snapshot.source.title, done: files.length, total: snapshot.pages.size };
    await job.pause(progress);
    // Other formats have their own rules for links, which their conversion to Markdown does not keep.
    for (const chunk of MARKDOWN_EXTENSION.test(page.path) ? chunksWithLinks(page.outline.blocks, page.text) : []) {
      await job.pause(progress);
      for (const link of linksIn(chunk)) {
        const problem = links.problemOf(link, page);
        if (problem) problems.push(problem);
      }
    }
    files.push({ file: page.file, problems: problems.sort((a, b) => a.line - b.line) });
  }
  const routeProblems = declaredTopics(snapshot).problems;
  for (const { file } of snapshot.routeFiles) {
    const problems = routeProblems.flatMap(({ file: where, ...problem }) => (where === file ? [problem] : []));
    files.push({ file, problems });
  }
  for (const { file, reason } of snapshot.skipped) {
    const fix = 'Mend it, or leave it out with selfKnowledge.docs.exclude.';
    files.push({
      file,
      problems: [
        { code: 'skipped-file', severity: 'warning', line: 1, message: `It is not searched: it ${reason}.`, fix },
      ],
    });
  }
  return files;
}

function frontMatterProblems({ outline: { frontMatter } }: DocsPage): Problem[] {
  if (!frontMatter.error) return [];
  const { line, cause } = frontMatter.error;
  const message = `The front matter cannot be read: ${cause}.`;
  return [
    {
      code: 'invalid-front-matter',
      severity: 'warning',
      line,
      message,
      fix: 'Correct it; a value that holds a colon needs quotes.',
    },
  ];
}
