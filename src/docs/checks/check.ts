import type { Problem } from '../../problem';
import type { Page } from '../files/page';
import type { Contents } from '../files/shelf';
import type { Job } from '../job';
import { linksIn, stretchesWithLinks } from '../markdown/links';
import type { CheckedFile } from '../results';
import { declaredTopics } from '../topics';
import { LinkChecker } from './links';
import { wordingProblems } from './wording';

/** Every file of a source, with what an author should mend in it. */
export async function checkSource(contents: Contents, job: Job): Promise<CheckedFile[]> {
  const files: CheckedFile[] = [];
  const links = new LinkChecker(contents);
  for (const page of contents.pages.values()) {
    const problems = [...frontMatterProblems(page), ...wordingProblems(page)];
    const progress = { source: contents.source.title, done: files.length, total: contents.pages.size };
    await job.pause(progress);
    for (const stretch of stretchesWithLinks(page.outline.blocks, page.text)) {
      await job.pause(progress);
      for (const link of linksIn(stretch)) {
        const problem = links.problemOf(link, page);
        if (problem) problems.push(problem);
      }
    }
    files.push({ file: page.file, problems: problems.sort((a, b) => a.line - b.line) });
  }
  const routeProblems = declaredTopics(contents).problems;
  for (const { file } of contents.routeFiles) {
    const problems = routeProblems.flatMap(({ file: where, ...problem }) => (where === file ? [problem] : []));
    files.push({ file, problems });
  }
  for (const { file, reason } of contents.skipped) {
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

function frontMatterProblems({ outline: { frontMatter } }: Page): Problem[] {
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
