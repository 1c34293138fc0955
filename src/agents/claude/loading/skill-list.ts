import { getEnv } from '../../../installation/environment';
import type { Installation } from '../../../installation/installation';
import type { ListedSkill } from '../../../loading/rules';

/** The characters that the list may take with the default model, and what the built-in skills take of them. */
const USUAL_BUDGET = 30_000;
const BUILT_IN_LENGTH = 6000;

/** Every name is listed, and descriptions are added while they fit. */
export function crowdedOut<Skill extends ListedSkill>(skills: readonly Skill[], installation: Installation): Skill[] {
  const budget = Number(getEnv('SLASH_COMMAND_TOOL_CHAR_BUDGET', installation)) || USUAL_BUDGET;
  const nameLength = ({ result }: Skill): number => `- ${result.name ?? ''}\n`.length;
  let room = skills.reduce((left, skill) => left - nameLength(skill), budget - BUILT_IN_LENGTH);
  return skills.filter((skill) => {
    const needed = Math.max(0, (skill.result.promptText?.length ?? 0) + 1 - nameLength(skill));
    if (needed > Math.max(0, room)) return true;
    room -= needed;
    return false;
  });
}
