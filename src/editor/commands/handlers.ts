import * as vscode from 'vscode';
import { showAbout, type Page } from '../../action';
import type { CommandName } from '../../contributions/ids';
import { exportManifest } from '../../manifest/export';
import { InputError } from '../../problem';
import { markSeen } from '../../reports/changes';
import type { TreeNode } from '../../view/node';
import { suggestCapabilities, suggestDocs } from '../../view/suggestions';
import { perform } from '../actions';
import { notify } from '../notify';
import type { Services } from '../services';
import { addToAgents } from './add-to-agents';
import { chooseAgents } from './choose-agents';
import { createGuide } from './create-guide';
import { downloadOfficialDocs } from './download-docs';
import { showLivePick } from './live-pick';
import { copyMcpConfig } from './mcp-config';
import { migrate } from './migrate';
import { allowInPlanAndAsk } from './plan-and-ask';
import { share } from './share';

/** `argument` is what a menu passes: a row of the sidebar, or a file's URI. */
export type CommandHandler = (argument?: unknown) => unknown;

/** What each command does. The views and pages are refreshed after any of them, and a failure is shown. */
export function commandHandlers(services: Services): Record<CommandName, CommandHandler> {
  const { host, log, startCall } = services;
  const show = (page: Page): Promise<void> => perform({ show: page });
  return {
    describe: () => perform(showAbout('now')),
    showProblems: () => perform(showAbout('problems')),
    migrate: (from) =>
      migrate(services, typeof from === 'string' ? from : (from as TreeNode | undefined)?.source?.file),
    chooseAgents: () => chooseAgents(services),
    share: (row) => share(services, rowOf(row)),
    showCost: () => perform(showAbout('cost')),
    showPrompt: () => show({ title: 'Prompt section', report: 'prompt' }),
    explainFile: (uri) => show({ title: 'What loads', report: 'why', input: { name: fileOf(uri) } }),
    searchDocs() {
      showLivePick('Search docs', 'Type a question or a few words', (text, signal) => suggestDocs(text, host, signal));
    },
    downloadDocs: (mirror) => downloadOfficialDocs(services, typeof mirror === 'string' ? mirror : undefined),
    findCapability() {
      showLivePick('Find a capability', 'Type what you want done, such as “query our database”', (text, signal) =>
        suggestCapabilities(text, host, signal),
      );
    },
    async exportManifest() {
      const content = exportManifest(await (await startCall()).manifest());
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'json', content }));
    },
    addToAgents: () => addToAgents(services),
    copyMcpConfig: () => copyMcpConfig(services),
    allowInPlanAndAsk: () => allowInPlanAndAsk(services),
    createGuide: () => createGuide(services),
    async markSeen() {
      const { keptDamaged } = await markSeen(await startCall());
      if (keptDamaged) notify('info', `The earlier baseline was damaged. It is kept as ${keptDamaged}`);
    },
    refresh: () => undefined,
    showLog() {
      log.show();
    },
    async openItemSource(row) {
      const { source } = rowOf(row);
      if (source) await perform({ open: source });
    },
    copyItemName: (row) => vscode.env.clipboard.writeText(rowOf(row).label),
  };
}

function fileOf(argument: unknown): string {
  const uri = argument instanceof vscode.Uri ? argument : vscode.window.activeTextEditor?.document.uri;
  if (!uri || uri.scheme === 'untitled') throw new InputError('Open a saved file first.');
  return uri.fsPath;
}

function rowOf(argument: unknown): TreeNode {
  if (!argument) throw new InputError('Run this from the context menu of a row in the sidebar.');
  return argument as TreeNode;
}
