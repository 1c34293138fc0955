import { addressOf, type Button } from '../action';
import type { Caller } from '../call/call';
import type { Host } from '../call/host';
import { InputError } from '../problem';
import { plain } from '../text/markdown';
import { PERSON } from '../text/reader';
import { ask } from '../tools/run/ask';
import type { Citation, Report } from '../tools/tool';
import { withRenderedQuotes } from './quotes';

/** What a page or a chat shows. */
export interface PersonAnswer {
  readonly markdown: string;
  /** The places read that no link or button leads to. */
  readonly citations?: readonly Citation[];
  readonly buttons?: readonly Button[];
}

/** The result that a model would get, rendered for a person. */
export async function answerPerson(report: Report, input: unknown, host: Host, caller: Caller): Promise<PersonAnswer> {
  try {
    const result = await ask(report, input, host, caller);
    const markdown = withRenderedQuotes(report.render(result, PERSON));
    const buttons = report.buttons?.(result) ?? [];
    const offered = [markdown, ...buttons.map(({ action }) => addressOf(action))].join();
    const isNew = ({ file, line }: Citation): boolean => !offered.includes(addressOf({ open: { file, line } }));
    return { markdown, buttons, citations: report.cite?.(result).filter(isNew) };
  } catch (error) {
    if (error instanceof InputError) return { markdown: plain(error.message) };
    throw error;
  }
}
