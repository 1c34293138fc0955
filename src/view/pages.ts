import * as z from 'zod';
import { pageSchema, type Page } from '../action';
import type { Caller } from '../call/call';
import type { Host } from '../call/host';
import { parseJsonc } from '../files/jsonc';
import { EDITOR_PROMPT_FILE, promptFor } from '../profile/prompt';
import { changesReport } from '../reports/changes';
import { migrationReport } from '../reports/migration';
import { why } from '../reports/why';
import { fenced, joinBlocks } from '../text/markdown';
import { aboutMe } from '../tools/about-me';
import { describeCapability } from '../tools/describe-capability';
import { extensionsCatalog } from '../tools/extensions-catalog';
import { findCapability } from '../tools/find-capability';
import { readDocs } from '../tools/read-docs';
import { wholeAnswer } from '../tools/run/ask';
import { searchDocs } from '../tools/search-docs';
import type { Report } from '../tools/tool';
import { answerPerson, type PersonAnswer } from './person-answer';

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
  path: z.string().optional(),
  side: z.enum(['before', 'after']),
});

/** One side of a change, for the diff editor. */
const changeReport: Report<typeof changeInput, { text: string }> = {
  input: changeInput,
  async run({ kind, name, source, path, side }, call) {
    const { changes } = await changesReport.run({}, call);
    const change = changes.find(
      (each) => each.kind === kind && each.name === name && each.source === source && each.path === path,
    );
    return { text: change?.[side] ?? '' };
  },
  render: ({ text }) => text,
};

const reports: Record<Page['report'], Report> = {
  about: aboutMe,
  capability: describeCapability,
  need: findCapability,
  why,
  docs: searchDocs,
  read: readDocs,
  catalog: extensionsCatalog,
  prompt: promptReport,
  change: changeReport,
  migration: migrationReport,
};

export function answerPage({ report, input }: Page, host: Host, caller: Caller): Promise<PersonAnswer> {
  return answerPerson(reports[report], input, host, caller);
}

/** One side of a diff, as plain text. `address` is a `Page` as JSON. */
export async function pageText(address: string, host: Host, caller: Caller): Promise<string> {
  const { data: page } = pageSchema.safeParse(parseJsonc(address).value);
  if (!page) return 'There is no such page.';
  return (await wholeAnswer(reports[page.report], page.input, host, caller)).markdown;
}
