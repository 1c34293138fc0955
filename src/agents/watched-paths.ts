// Activation loads this module to decide whether to load the rest, so it imports nothing.

const FOLDERS = 'github,claude,agents,agent,copilot,cursor,codex,gemini,windsurf';
const NAMES = 'SKILL,skill,Skill,AGENTS,agents,AGENT,CLAUDE,claude,CLAUDE.local,GEMINI,copilot-instructions';
const SUFFIXES = 'instructions,instruction,agent,chatmode,prompt';

/** For file watchers: the files whose coming, going or change may alter a verdict. */
export const CUSTOMIZATION_GLOBS: readonly string[] = [
  `**/.{${FOLDERS}}/**`,
  `**/{${NAMES}}.md`,
  `**/*.{${SUFFIXES}}.md`,
  '**/{mcp,.mcp,mcp-config,plugin,hooks}.json',
  '**/{.cursorrules,.windsurfrules,.clinerules,.env}',
];

const anyOf = (list: string): string => `(${list.replaceAll('.', '\\.').replaceAll(',', '|')})`;
const LIKELY = new RegExp(
  [
    `/\\.${anyOf(FOLDERS)}/.*\\.(mdc?|json)$`,
    `(/${anyOf(NAMES)}|\\.${anyOf(SUFFIXES)})\\.md$`,
    '/(\\.?mcp|mcp-config|plugin|hooks)\\.json$',
    '/\\.(cursor|windsurf|cline)rules$',
  ].join('|'),
  'i',
);

/** A cheap test by the path alone, which errs toward yes. */
export function mayBeCustomization(file: string): boolean {
  return LIKELY.test(`/${file.replaceAll('\\', '/')}`);
}
