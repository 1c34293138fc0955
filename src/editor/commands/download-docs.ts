import * as vscode from 'vscode';
import { AGENTS } from '../../agents';
import { downloadDocs } from '../../docs/download/download';
import { officialDocsFolder } from '../../docs/sources/agent-sources';
import { InputError, messageOf } from '../../problem';
import { counted } from '../../text/markdown';
import { withSignal } from '../cancellation';
import { notify } from '../notify';
import type { Services } from '../services';

/** `mirror` is the address of an `llms.txt` to use in place of the vendor's. */
export async function downloadOfficialDocs({ startCall, log }: Services, mirror?: string): Promise<void> {
  const choices = AGENTS.flatMap((agent) => {
    const official = agent.docs?.official;
    return official ? { label: agent.title, description: mirror ?? official.index, agent, official } : [];
  });
  // A model can run commands too, so nothing is fetched until a person has picked the address.
  const choice = await vscode.window.showQuickPick(choices, {
    placeHolder: 'Whose official docs should be downloaded?',
  });
  if (!choice) return;
  const docs = { ...choice.official, index: choice.description };
  const folder = officialDocsFolder(choice.agent, (await startCall()).installation);
  const title = `Downloading ${choice.label}’s official docs`;
  await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    async (progress, token) => {
      const onProgress = (done: number, total: number): void => {
        progress.report({ increment: 100 / total, message: `${done} of ${total}` });
      };
      try {
        const { pages, leftOut } = await withSignal(token, (signal) =>
          downloadDocs(docs, folder, { signal, onProgress }),
        );
        for (const { url, reason } of leftOut) log.info(`Left out: ${url} ${reason}.`);
        const rest =
          leftOut.length > 0 ? ` The log lists ${counted(leftOut.length, 'page')} that could not be had.` : '';
        notify('info', `Docs search now includes ${counted(pages, 'page')} of ${choice.label}’s official docs.${rest}`);
      } catch (error) {
        if (token.isCancellationRequested) return;
        throw new InputError(`Nothing was downloaded: ${messageOf(error)}. Any earlier copy is kept.`);
      }
    },
  );
}
