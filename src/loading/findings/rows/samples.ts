// Builders of the small workspaces that prove each row.
import type { Sample } from '../row';

export const frontMatter = (fields: string): string => `---\n${fields}\n---\nTidy up.\n`;
export const SOUND = frontMatter('description: Tidies');
export const SKILL = '.github/skills/a/SKILL.md';
export const URL = 'http://localhost/mcp';

export const skill = (fields: string): Sample => ({ files: { [SKILL]: frontMatter(fields) } });
export const instructions = (fields: string): Sample => ({
  files: { '.github/instructions/a.instructions.md': frontMatter(fields) },
});
export const json = (path: string, value: object): Sample => ({ files: { [path]: JSON.stringify(value) } });
export const hook = (entry: object): Sample => json('.github/hooks/a.json', { hooks: { PreToolUse: [entry] } });
export const server = (config: object): Sample => json('.mcp.json', { mcpServers: { a: config } });
