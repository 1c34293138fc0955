/**
 * Where an agent's own documentation is. All of it is searched as the source `agent`.
 *
 * The guide is a Markdown page with one `##` section for each task. The heading is the question that a person would
 * ask, and a few lines answer it. A `<!-- keywords: … -->` line below the heading lists other words for the task, which
 * are searched like the heading and never shown. Every flag, slash command, setting, command id and environment
 * variable stands in a code span, where the conformance suite finds it and looks it up in the real agent. Each answer
 * from the guide names the agent's `observedOn`.
 */
export interface AgentDocs {
  /** The guide's path in this package: `media/guides/<id>.md`. */
  readonly guide: string;
  readonly program?: AgentProgram;
  readonly shipped?: readonly ShippedDocs[];
  readonly official?: OfficialDocs;
}

/** The agent's executable, whose help is searched. */
export interface AgentProgram {
  /** Its name on `PATH`. */
  readonly name: string;
  /** The arguments of each run that prints a page of help and does nothing else, such as `['mcp', '--help']`. */
  readonly help: readonly (readonly string[])[];
}

/** A folder of pages that is installed with the agent. `folder` is relative to the place that `in` names, with `/`. */
export type ShippedDocs = { readonly folder: string } & (
  | { readonly in: 'extension'; readonly id: string }
  /** The npm package that the agent's executable belongs to. */
  | { readonly in: 'package'; readonly name: string }
  | { readonly in: 'home' }
);

/** The vendor's pages, which are fetched only when the person asks for a download. */
export interface OfficialDocs {
  /** The address of the vendor's `llms.txt`. */
  readonly index: string;
  /** Of the pages that it lists, those whose URL path holds one of these texts. Without it, all. */
  readonly paths?: readonly string[];
}
