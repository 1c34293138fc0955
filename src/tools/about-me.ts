import * as z from 'zod';
import { commandButton } from '../action';
import { readNow, type Now } from '../profile/now';
import { renderNow } from '../profile/render-now';
import { changesReport } from '../reports/changes';
import { costReport } from '../reports/cost';
import { guideReport } from '../reports/guide';
import { problemsReport } from '../reports/problems';
import { topics } from '../reports/topics';
import type { Report, Tool } from './tool';

export const PARTS = ['now', 'guide', 'topics', 'problems', 'cost', 'changes'] as const;

type Part = (typeof PARTS)[number];

const nowReport: Report<z.ZodObject, Now> = {
  input: z.object({}),
  run: async (_input, call) => readNow(call, (await problemsReport.run({}, call)).findings),
  render: renderNow,
  buttons: () => [commandButton('findCapability'), commandButton('searchDocs'), commandButton('showCost')],
};

const reports: Record<Part, Report> = {
  now: nowReport,
  guide: guideReport,
  topics,
  problems: problemsReport,
  cost: costReport,
  changes: changesReport,
};

const input = z.object({ part: z.enum(PARTS).optional() });

/** The result also has the fields of the part that was asked for. */
export const aboutMe: Tool<typeof input, { readonly part: Part; readonly manifestHash: string }> = {
  name: 'about_me',
  title: 'About the Agent',
  icon: 'account',
  description:
    'What you, the agent, are right now: identity, mode, model, context use, tools, what is off. Other parts: your guide, docs topics, problems, token cost, changes.',
  summary: 'What the agent is right now, and what is off.',
  whenCut: 'describe_capability gives any one entry in full.',
  input,
  async run({ part = 'now' }, call) {
    const [manifestHash, result] = await Promise.all([call.manifestHash(), reports[part].run({}, call)]);
    return { part, manifestHash, ...result };
  },
  render: (result, reader) => reports[result.part].render(result, reader),
  buttons: (result) => reports[result.part].buttons?.(result) ?? [],
  cite: (result) => reports[result.part].cite?.(result) ?? [],
};
