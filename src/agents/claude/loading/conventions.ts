// Where files for Claude Code belong.
import path from 'node:path';
import type { Installation } from '../../../installation/installation';
import { skillSlug } from '../../../loading/names';
import type { FileToPlace, Product } from '../../../loading/rules';
import { claudeHome } from '../home';

export const PRODUCT: Product = {
  title: 'Claude Code',
  folders: ['.claude'],
  instructions: ['CLAUDE.md', 'CLAUDE.local.md'],
  patterns: [
    { kind: 'skill', path: /^\/\.claude\/(command\/(?!readme).+\.md|commands\/(?!readme).+\.(md|markdown|txt))$/i },
    { kind: 'agent', path: /^\/\.claude\/(sub-?agents?\/(?!readme).+\.md|agents\/.+\.markdown)$/i },
    { kind: 'instructions', path: /^\/\.claude\/rules?\.md$/i },
  ],
};

export function usualPath(
  { kind, name, hasFixedName, root }: FileToPlace,
  installation: Installation,
): string | undefined {
  const base = root ? path.join(root, '.claude') : claudeHome(installation);
  switch (kind) {
    case 'skill':
    case 'prompt':
      return path.join(base, 'skills', skillSlug(name), 'SKILL.md');
    case 'agent':
      return path.join(base, 'agents', `${name}.md`);
    case 'instructions':
      return hasFixedName ? path.join(root ?? base, 'CLAUDE.md') : path.join(base, 'rules', `${name}.md`);
    default:
      // Hooks are a part of the settings, and have no file of their own.
      return undefined;
  }
}
