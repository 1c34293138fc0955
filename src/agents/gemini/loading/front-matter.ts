import type { TextFile } from '../../../loading/disk';
import { finding, type Finding } from '../../../loading/findings/finding';
import { readFrontMatter, type FrontMatter } from '../../../loading/markdown/front-matter';
import { closeFrontMatter } from '../../../loading/markdown/repairs';
import { missingFrontMatter } from '../../../loading/markdown/shared-findings';

/** The front matter that a skill or subagent cannot do without. */
export function requiredFrontMatter(file: TextFile): FrontMatter | Finding {
  const frontMatter = file.hadBareReturns ? undefined : readFrontMatter(file.text);
  if (!frontMatter) return missingFrontMatter(file);
  return frontMatter.closedAt
    ? frontMatter
    : finding('unclosed-front-matter', { quickFix: closeFrontMatter(frontMatter) });
}

export function missingName(name: string): Finding {
  const quickFix = { title: `Name it ${name}`, edit: { from: 2, to: 2, text: `name: "${name}"\n` } };
  return finding('missing-field', { data: { key: 'name' }, fix: `Add “name: ${name}” to the front matter.`, quickFix });
}
