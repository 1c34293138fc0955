import { addressOf, type Action } from '../action';

/** Whom a result is rendered for. One renderer serves both readers, and asks this wherever they differ. */
export interface Reader {
  say<T>(toModel: T, toPerson: T): T;
  /** Makes `label`, which is Markdown, a link for a person. A model gets the label alone. */
  link(label: string, action: Action | undefined): string;
}

/** Also for the terminal, where a model may be the one that runs the command, and nothing can be clicked. */
export const MODEL: Reader = { say: (toModel) => toModel, link: (label) => label };

export const PERSON: Reader = {
  say: (_toModel, toPerson) => toPerson,
  // Chat's parser unescapes brackets in a link's label and misreads doubled backticks, so such a label could break out.
  link: (label, action) => (action && !/]|``/.test(label) ? `[${label}](${addressOf(action)})` : label),
};

/** Takes the addresses out again, for a model that is shown what a person saw. */
export function withoutAddresses(markdown: string): string {
  return markdown.replace(/\[([^[\]]*)\]\(command:[^)]*\)/g, '$1');
}
