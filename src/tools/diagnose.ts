import * as z from 'zod';
import { approvalReport, type ShownApproval } from '../reports/approval';
import { problemsReport, type Problems } from '../reports/problems';
import { why } from '../reports/why';
import type { Why } from '../reports/why/result';
import { joinBlocks } from '../text/markdown';
import { queryText, type Tool } from './tool';

export interface Diagnosis {
  readonly approval?: ShownApproval;
  readonly why?: Why;
  /** Present when nothing was named. */
  readonly problems?: Problems;
}

/** Models often send an empty text for an input that they mean to leave out. */
const optionalText = z.preprocess((text) => (text === '' ? undefined : text), queryText.optional()).optional();

const input = z.object({ name: optionalText, command: optionalText });

export const diagnose: Tool<typeof input, Diagnosis> = {
  name: 'diagnose',
  title: 'Diagnose',
  icon: 'pulse',
  description:
    'Why a skill, instructions file, agent, hook, MCP server or tool (name or path) is ignored or fails, with the fix; which instructions apply to a file; whether a shell command needs approval. No input: all problems.',
  summary: 'Says why something is ignored or fails, and whether a shell command asks for approval.',
  whenCut: 'Or name one file, folder or server.',
  input,
  async run({ name, command }, call) {
    if (name === undefined && command === undefined) return { problems: await problemsReport.run({}, call) };
    return {
      approval: command === undefined ? undefined : await approvalReport.run({ command }, call),
      why: name === undefined ? undefined : await why.run({ name }, call),
    };
  },
  render: (result, reader) =>
    joinBlocks(
      result.approval && approvalReport.render(result.approval, reader),
      result.why && why.render(result.why, reader),
      result.problems && problemsReport.render(result.problems, reader),
    ),
  cite: (result) =>
    [
      result.approval && approvalReport.cite?.(result.approval),
      result.why && why.cite?.(result.why),
      result.problems && problemsReport.cite?.(result.problems),
    ].flatMap((citations) => citations ?? []),
};
