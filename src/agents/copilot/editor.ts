import type { EditorLink } from '../agent';
import { isInAgentHost } from './agent-host';

/** The built-in tools that VS Code 1.139 passes on to Copilot, which brings its own for the rest. */
const FORWARDED: ReadonlySet<string> = new Set(
  `createAndRunTask runTask getTaskOutput problems runTests testFailure rename usages toolSearch createJupyterNotebook
  editNotebook runNotebookCell getNotebookSummary readNotebookCellOutput openBrowserPage readPage screenshotPage
  navigatePage clickElement typeInPage hoverElement dragElement handleDialog runPlaywrightCode`.split(/\s+/),
);

const RECEIVED = { extension: null, 'extension tool': true, server: null, participant: false };

export const editorLink: EditorLink = {
  receives: (part) => (part.kind === 'built-in tool' ? FORWARDED.has(part.name) : RECEIVED[part.kind]),
  hostsCaller: isInAgentHost,
  toolName: ({ referenceName }) => referenceName?.split('/').at(-1),
};
