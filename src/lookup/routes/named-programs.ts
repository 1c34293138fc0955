import { KNOWN_PROGRAMS, knownProgram, ORDINARY_WORDS } from '../../shell/known-programs';
import { programsFor } from '../../shell/script-chores';
import type { Shell } from '../../shell/shell';
import { STOP_WORDS } from '../../text/stop-words';
import type { Fit } from '../decide';
import type { Phrasing } from '../phrasing';

const MAX_TOKENS = 40;
const TOKEN = /`[^`]{1,200}`|[\w][\w./+-]*/g;
const PROGRAM_NAME = /^[a-z][\w+-]{1,40}(\.\w+)?$/;
const BEFORE_PROGRAM = /^(run|use|using|with|via|call)$/;
const AFTER_PROGRAM = /^(cli|installed)$/;
/** "Write a Terraform module" is about a program's files, and does not need the program. */
const AUTHORING =
  /^(write|create|generate|make|add|edit|update|change|fix|refactor|review|explain|document|design|set|configure|install|learn|why|read)$/;
/** What is done to a product through its client. */
const CLIENT_VERB =
  /^(list|show|get|see|look|check|inspect|describe|what|which|query|count|connect|open|upload|download|copy|sync|delete|drop|flush|clear|deploy|apply|scale|tail)$/;
/** Test runners, linters and the like, but for those whose names are ordinary words. */
const CHORE_PROGRAMS: ReadonlySet<string> = new Set(
  programsFor().filter((name) => !/^(coverage|next|mix|black|pest|pint|rollup)$/.test(name)),
);
const BY_PRODUCT = new Map(
  KNOWN_PROGRAMS.toReversed().flatMap(
    (known) => known.products?.split(' ').map((name) => [name, known] as const) ?? [],
  ),
);
/** After "run", these are English and no program: a plural, a gerund, an adverb. */
const ENGLISH = /(s|ing|ion|ly|er|ed|thing|again|now|server|app|main|code)$/;

/** The programs that a need names, each with how surely it is meant as the way to do it. */
export function namedPrograms(
  { text, words, capabilities }: Phrasing,
  locate: Shell['locate'],
): { name: string; fit: Fit }[] {
  const tokens = (text.toLowerCase().match(TOKEN) ?? []).slice(0, MAX_TOKENS).map((token) => token.replace(/\.$/, ''));
  const main = capabilities[0]?.meaning;
  return tokens.flatMap((token, at): { name: string; fit: Fit }[] => {
    const [word = '', ...args] = token.replaceAll('`', '').trim().split(' ');
    const [before = '', after = ''] = [tokens[at - 1], tokens[at + 1]];
    const known = knownProgram(word) ?? BY_PRODUCT.get(word);
    if (!PROGRAM_NAME.test(word) || STOP_WORDS.has(word)) return [];
    // One word in backticks may as well be a function's or a file's name.
    const isCommandLine = token.startsWith('`') && (args.length > 0 || BEFORE_PROGRAM.test(before));
    if (isCommandLine || (AFTER_PROGRAM.test(after) && !/s$/.test(word)))
      return [{ name: known?.name ?? word, fit: 'sure' }];
    const isMeans = BEFORE_PROGRAM.test(before);
    if (ORDINARY_WORDS.has(word) && !(known && isMeans)) return [];
    const isVerb = word === words[0];
    if (known) {
      // A product's name need not mean its client: "start Redis" is not for `redis-cli`.
      const isItsJob = known.name === word ? !AUTHORING.test(words[0] ?? '') : CLIENT_VERB.test(words[0] ?? '');
      const isForIt =
        main && !(known.needs && main.startsWith('file.')) ? known.capabilities?.includes(main) === true : isItsJob;
      return [{ name: known.name, fit: isMeans || isVerb || isForIt ? 'sure' : 'loose' }];
    }
    if (locate(word)) return [{ name: word, fit: isMeans || (isVerb && !main) ? 'sure' : 'loose' }];
    if (isMeans && CHORE_PROGRAMS.has(word) && !AUTHORING.test(words[0] ?? '')) return [{ name: word, fit: 'sure' }];
    const isLast = !after || STOP_WORDS.has(after) || /^(-|over$|against$)/.test(after);
    if (!isMeans || !isLast || ENGLISH.test(word) || /\.\w+$/.test(word)) return [];
    // After "with" comes many a word that is no program, so there its absence is only mentioned.
    return [{ name: word, fit: before === 'run' && at <= 3 && !main ? 'close' : 'loose' }];
  });
}
