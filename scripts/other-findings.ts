import type { FindingRow } from '../src/loading/findings/row';

export type DocumentedFinding = Pick<FindingRow, 'title' | 'explanation' | 'severity' | 'fix'>;

/** The problems that do not come from the loading rules, for the manual. Those of `check-docs` are on its own page. */
export const OTHER_FINDINGS: Readonly<Record<string, DocumentedFinding>> = {
  'dead-approval-rule': {
    title: 'an approval rule that never decides',
    explanation:
      'The rule, or its whole file, is written so that the agent drops it or no command can match it. Commands then ask or run as if it were not there.',
    severity: 'warning',
    fix: 'Rewrite it as the message says.',
  },
  'server-failed': {
    title: 'an MCP server failed when it last started',
    explanation:
      'The agent’s log shows the failure, and the server’s file has not been saved since. `diagnose` and the list of problems give it, and `check` does not.',
    severity: 'warning',
    fix: 'Mend what its output names, then start it again.',
  },
  'hook-failed': {
    title: 'a hook failed when it last ran',
    explanation:
      'The agent’s log shows the failure, and the hook’s file has not been saved since. `diagnose` and the list of problems give it, and `check` does not.',
    severity: 'warning',
    fix: 'Mend what its output names. Its next run that succeeds clears this.',
  },
  'not-in-this-chat': {
    title: 'the calling chat did not load it',
    explanation:
      'The rules would load the file or server, and the chat’s own record does not list it, or shows that it failed or needs a sign-in.',
    severity: 'warning',
    fix: 'Start a new chat if it is newer than this one. For a server, type /mcp.',
  },
  'unreadable-scripts': {
    title: 'a file of the project’s scripts cannot be read',
    explanation:
      'A `package.json`, a Makefile or their like is damaged or too large, so `find_capability` may miss the commands in it.',
    severity: 'warning',
    fix: 'Correct it at the line given.',
  },
  'unreadable-catalog': {
    title: 'a catalog cannot be read',
    explanation: 'What it offers is missing from `extensions_catalog` and `find_capability`.',
    severity: 'warning',
    fix: 'Correct it, or take it out of the catalogs.',
  },
  'invalid-tool': {
    title: 'a tool in a `--tools` file is left out',
    explanation: 'The entry is not of the form that a tool has. The file’s other tools still count.',
    severity: 'warning',
    fix: 'Give it a name and a description, both as text.',
  },
  'duplicate-tool': {
    title: 'two extensions declare one tool name',
    explanation: 'The editor gives the name to one of them, and no chat is offered the other’s tool.',
    severity: 'warning',
    fix: 'Disable one of the two extensions, or ask a publisher to rename the tool.',
  },
  'schema-too-large': {
    title: 'a tool’s input schema is left out',
    explanation: 'The schema is too large or too deeply nested to be shown. The tool itself is still listed.',
    severity: 'warning',
    fix: 'Ask its author for a smaller schema.',
  },
  'invalid-contribution': {
    title: 'a fault in what an extension adds to chat',
    explanation:
      'An entry under `contributes` in the extension’s `package.json` is not of the form that the editor takes.',
    severity: 'warning',
    fix: 'Update the extension, or tell its publisher.',
  },
  'invalid-declaration': {
    title: 'an extension’s `contributes.selfKnowledge` is ignored',
    explanation: 'The docs, help and needs that it declares are not of the form that the API page gives.',
    severity: 'warning',
    fix: 'Update the extension, or tell its author.',
  },
};
