// Activation loads this module to decide whether to load the rest, so it takes the agents' paths from a generated list.
import { folders, instructions } from './owned-paths.json';

const SUFFIXES = ['.instructions', '-instructions', '.instruction', '.agent', '.chatmode', '.prompt'];
const NAMES = [
  ...instructions,
  'SKILL.md',
  'Skill.md',
  'mcp.json',
  '.mcp.json',
  'mcp-config.json',
  'plugin.json',
  'hooks.json',
];
const LOWER_CASE_NAMES = NAMES.map((name) => name.toLowerCase());

/** For file watchers: the files whose coming, going or change may alter a verdict. */
export const CUSTOMIZATION_GLOBS: readonly string[] = [
  `**/{${folders.join()}}/**`,
  `**/{${[...new Set([...NAMES, ...LOWER_CASE_NAMES, '.env'])].join()}}`,
  `**/*{${SUFFIXES.join()}}.md`,
];

/** A cheap test by the path alone, which errs toward yes. */
export function mayBeCustomization(file: string): boolean {
  const parts = file.toLowerCase().split(/[\\/]/);
  const name = parts.pop() ?? '';
  return (
    LOWER_CASE_NAMES.includes(name) ||
    SUFFIXES.some((suffix) => name.endsWith(`${suffix}.md`)) ||
    (/\.(mdc?|json|toml)$/.test(name) && parts.some((part) => folders.includes(part)))
  );
}
