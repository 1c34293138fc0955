import assert from 'node:assert/strict';
import { createHost } from '../../../src/call/host';
import type { Installation } from '../../../src/installation/installation';
import { ask } from '../../../src/tools/run/ask';
import type { Report } from '../../../src/tools/tool';
import { customizationsOf, installationOf, type Files } from '../../support/installation';

export const withHeader = (header: string, body = 'Do the work.') => `---\n${header}\n---\n${body}\n`;

export const withSettings = (settings: Record<string, unknown>) => ({ editorSetting: (id: string) => settings[id] });

export function checked(files: Files, overrides: Partial<Installation> = {}) {
  return customizationsOf(installationOf(files, overrides));
}

/** The verdict on a workspace's only file. */
export async function checkedFile(path: string, text: Files[string], overrides: Partial<Installation> = {}) {
  const { files } = await checked({ [path]: text }, overrides);
  assert.equal(files.length, 1);
  return files[0] as any;
}

/** Each finding as “severity code:line”. */
export const summary = ({ problems }: { problems: readonly any[] }) =>
  problems.map(({ severity, code, line }) => `${severity} ${code}:${line}`);

export function run<Result extends object>(
  report: Report<any, Result>,
  { harness, ...input }: any,
  installation: Installation,
) {
  const host = createHost({ readInstallation: async () => installation });
  return ask(report, input, host, {
    signal: new AbortController().signal,
    harnesses: harness && [harness].flat(),
  }).finally(() => host.dispose());
}
