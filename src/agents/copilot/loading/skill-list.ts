import { getEnv } from '../../../installation/environment';
import type { Installation } from '../../../installation/installation';
import type { ListedSkill } from '../../../loading/rules';

const USUAL_BUDGET = 15_000;
const SCOPES: readonly ListedSkill['scope'][] = ['workspace', 'user', 'plugin', 'extension'];
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

export function skillEntry(name: string, description: string): string {
  const escaped = description.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
  return `<skill>\n  <name>${name}</name>\n  <description>${escaped}</description>\n  <location>project</location>\n</skill>\n`;
}

/** Copilot describes skills, the nearest first and then by name, until their entries fill a budget of characters. */
export function crowdedOut<Skill extends ListedSkill>(skills: readonly Skill[], installation: Installation): Skill[] {
  let room = Number(getEnv('SKILL_CHAR_BUDGET', installation)) || USUAL_BUDGET;
  const key = ({ scope, result }: Skill): string => `${SCOPES.indexOf(scope)}${result.name ?? ''}`;
  return skills
    .toSorted((a, b) => (key(a) < key(b) ? -1 : 1))
    .filter(({ result }) => (room -= result.promptText?.length ?? 0) < 0);
}
