import * as z from 'zod';
import { downloadDocs, type Download } from '../docs/download/download';
import { officialDocsFolder } from '../docs/sources/agent-sources';
import { InputError, messageOf } from '../problem';
import { bullets, code, counted, joinBlocks, plain } from '../text/markdown';
import type { Report } from '../tools/tool';

export interface DownloadResult extends Download {
  readonly agent: string;
  readonly index: string;
  readonly folder: string;
  /** Why nothing was downloaded. */
  readonly failure?: string;
}

const input = z.object({ index: z.url({ protocol: /^https?$/ }).optional() });

/** It lives among the terminal's commands, so that no tool and no page of the editor can reach it. */
export const downloadCommand: Report<typeof input, DownloadResult> = {
  input,
  async run({ index }, { roster: { subject }, installation, caller: { signal } }) {
    const official = subject?.docs?.official;
    if (!subject || !official)
      throw new InputError('No official docs are known for this agent; choose another with --harness.');
    const target = {
      agent: subject.title,
      index: index ?? official.index,
      folder: officialDocsFolder(subject, installation),
    };
    const onProgress = (done: number, total: number): void => {
      if (process.stderr.isTTY) process.stderr.write(`\r${done} of ${total} pages${done === total ? '\n' : ''}`);
    };
    const download = await downloadDocs({ ...official, index: target.index }, target.folder, {
      signal,
      onProgress,
    }).catch((error: unknown) => ({ pages: 0, leftOut: [], failure: messageOf(error) }));
    return { ...target, ...download };
  },
  render({ agent, folder, pages, leftOut, failure }) {
    if (failure) return `Nothing was downloaded: ${plain(failure, 500)}. Any earlier copy is kept.`;
    return joinBlocks(
      `Downloaded ${counted(pages, 'page')} of ${plain(agent)}’s official docs to ${code(folder)}. Docs search now includes them.`,
      bullets(leftOut.map(({ url, reason }) => `Left out: ${code(url)} ${plain(reason)}.`)),
    );
  },
};
