import type { Problem } from '../../problem';
import type { DocsPage } from '../files/page';
import type { Section } from '../markdown/outline';
import { readable } from '../markdown/readable';

/** Headings that say nothing even below their parents. "Usage" and "Examples" do say something there. */
const VAGUE_HEADING =
  /^(?:misc(?:ellaneous|ellany)?|others?|more|(?:other |more )?(?:stuff|things)|(?:more )?details|notes|general|info(?:rmation)?|etc|untitled|continued|(?:part|section|step) \d+)[.:]?$/i;
/** "It is possible to" leans on nothing, so "it" counts only before other verbs. */
const LEANING_OPENING =
  /^(?:as (?:\w+ ){0,3}(?:above|earlier|previously)|(?:in |with |using |like )?the (?:\w+ )?above|it(?! (?:is|was|can|may|might|would|will|should|has|takes|helps|depends)\b|['’-])(?= )|they(?= )|(?:this|that) (?:also|means)|also,|however,|otherwise,|likewise,|similarly,|the (?:former|latter)|see above)(?!\w)/i;

/** Hints where a section would not make sense as a search hit, read by itself. */
export function wordingProblems({ outline, text }: DocsPage): Problem[] {
  return outline.sections
    .filter(({ level }) => level > 0)
    .flatMap((section) => [...vagueHeading(section), ...leaningOpening(section, text)]);
}

function vagueHeading({ heading, line }: Section): Problem[] {
  if (!VAGUE_HEADING.test(heading)) return [];
  const message = `The heading "${heading}" does not name its subject.`;
  return [
    { code: 'vague-heading', severity: 'info', line, message, fix: 'Use the words that a reader would search for.' },
  ];
}

function leaningOpening({ blocks: [first] }: Section, text: string): Problem[] {
  const opening = first?.kind === 'prose' ? LEANING_OPENING.exec(readable(first, text).trimStart())?.[0] : undefined;
  if (!first || opening === undefined) return [];
  const message = `The section opens with "${opening}", which leans on the text above it.`;
  return [
    {
      code: 'leaning-opening',
      severity: 'info',
      line: first.line,
      message,
      fix: 'Name the subject: a search shows this section alone.',
    },
  ];
}
