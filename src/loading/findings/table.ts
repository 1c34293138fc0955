import { HOOKS_ROWS } from './rows/hooks';
import { INSTRUCTIONS_ROWS } from './rows/instructions';
import { PLACEMENT_ROWS } from './rows/placement';
import { READING_ROWS } from './rows/reading';
import { SERVERS_ROWS } from './rows/servers';
import { SKILLS_AND_AGENTS_ROWS } from './rows/skills';
import { SWITCHES_ROWS } from './rows/switches';

/** Every kind of finding, by its code. People silence findings by code, so none is ever renamed. */
export const FINDINGS = {
  ...PLACEMENT_ROWS,
  ...READING_ROWS,
  ...SKILLS_AND_AGENTS_ROWS,
  ...INSTRUCTIONS_ROWS,
  ...SWITCHES_ROWS,
  ...HOOKS_ROWS,
  ...SERVERS_ROWS,
};

export type FindingCode = keyof typeof FINDINGS;
