import { z } from 'zod';
import type { Caller } from '../call/call';
import type { Host } from '../call/host';
import { parseJsonc } from '../files/jsonc';
import type { Kind } from '../manifest/manifest';
import { InputError } from '../problem';
import { EDITOR_PROMPT_FILE, promptFor } from '../profile/prompt';
import { changesReport } from '../reports/changes';
import { why } from '../reports/why';
import { fenced, joinBlocks, plain, withWrappingQuotes } from '../text/markdown';
import { aboutMe } from '../tools/about-me';
import { describeCapability } from '../tools/describe-capability';
import { findCapability } from '../tools/find-capability';
import { ask } from '../tools/run/ask';
import type { Report } from '../tools/tool';

const promptReport: Report<z.ZodObject, { enabled: boolean; ownPrompt: string }> = {
  input: z.object({}),
  run: (_input, call) =>
    Promise.resolve({ enabled: call.installation.settings['prompt.enabled'], ownPrompt: promptFor(call) }),
  render: ({ enabled, ownPrompt }) =>
    joinBlocks(
      '# The prompt section',
      enabled
        ? 'The editor adds this to every chat request. The setting `selfKnowledge.prompt.enabled` turns it off.'
        : 'The editor does not add this, because the setting `selfKnowledge.prompt.enabled` is off.',
      fenced(EDITOR_PROMPT_FILE.trim(), 'markdown'),
      '`@self` gives its model this version, which states the identity:',
      fenced(ownPrompt, 'markdown'),
    ),
};

const changeInput = z.object({
  kind: z.string(),
  name: z.string(),
  source: z.string(),
  side: z.enum(['before', 'after']),
});

/** One side of a change, for the diff editor. */
const changeReport: Report<typeof changeInput, { text: string }> = {
  input: changeInput,
  async run({ kind, name, source, side }, call) {
    const { changes } = await changesReport.run({}, call);
    const change = changes.find((each) => each.kind === kind && each.name === name && each.source === source);
    return { text: change?.[side] ?? '' };
  },
  render: ({ text }) => text,
};

const reports = {
  about: aboutMe,
  capability: describeCapability,
  need: findCapability,
  why,
  prompt: promptReport,
  change: changeReport,
} satisfies Record<string, Report>;

const pageSchema = z.object({
  title: z.string(),
  report: z.enum(Object.keys(reports) as (keyof typeof reports)[]),
  input: z.record(z.string(), z.unknown()).optional(),
});

/** A read-only document that the editor shows: a question to a report. */
export type Page = z.output<typeof pageSchema>;

/** The text of the page that `address`, a `Page` as JSON, asks for. */
export async function pageText(address: string, host: Host, caller: Caller): Promise<string> {
  const { data: page } = pageSchema.safeParse(parseJsonc(address).value);
  if (!page) return 'There is no such page.';
  const report: Report = reports[page.report];
  try {
    const text = report.render(await ask(report, page.input, host, caller));
    if (page.report === 'change') return text;
    return joinBlocks(
      withWrappingQuotes(text),
      page.report !== 'prompt' && '---\n\n*This is what the agent reads when it asks the same.*',
    );
  } catch (error) {
    if (error instanceof InputError) return plain(error.message);
    throw error;
  }
}

export function capabilityPage(kind: Kind, name: string): Page {
  return { title: name, report: 'capability', input: { name: `${kind}:${name}` } };
}
