import type { ApprovalContext } from '../../approvals/approval';
import type { BuiltInTool } from '../agent';
import { matchesCommand, rulesOf, type Rule } from './approvals/rules';
import { readProject } from './project';
import { BUILT_IN_TOOLS, TOOLS_IN_PLACE_OF_BASH } from './tools';

/** A deny rule on a whole tool keeps it from the model. */
export async function configuredTools({ installation, disk }: ApprovalContext): Promise<BuiltInTool[]> {
  const project = await readProject(installation.places.roots[0]?.path, installation, disk);
  const denials = rulesOf(project).filter(({ list, pattern }) => list === 'deny' && pattern === undefined);
  const denialOf = (names: readonly string[]): Rule | undefined =>
    denials.find(({ text }) => names.some((name) => matchesCommand(text.replace(/\(\*\)$/, ''), name)));
  const shellDenial = denialOf(['Bash']);
  return [...BUILT_IN_TOOLS, ...(shellDenial ? TOOLS_IN_PLACE_OF_BASH : [])].map((tool) => ({
    ...tool,
    removedBy: denialOf([tool.name, ...(tool.aliases ?? [])]) ?? (tool.name === 'Monitor' ? shellDenial : undefined),
  }));
}
