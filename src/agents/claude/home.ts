import path from 'node:path';
import { MEGABYTE } from '../../files/read-text';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';

export function claudeHome(installation: Installation): string {
  return path.resolve(installation.places.home, getEnv('CLAUDE_CONFIG_DIR', installation) || '.claude');
}

/** `.claude.json` grows with use, far past the size of a settings file. */
export const MAX_STATE_BYTES = 32 * MEGABYTE;

/** `.claude.json`, which holds the person's MCP servers and trust, beside credentials that are never read. */
export function stateFile(installation: Installation): string {
  const isMoved = Boolean(getEnv('CLAUDE_CONFIG_DIR', installation));
  return path.join(isMoved ? claudeHome(installation) : installation.places.home, '.claude.json');
}

/** Where an organization puts the settings and instructions that a person cannot overrule. */
export function managedFolder({ app }: Installation): string {
  if (app.platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return app.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

/** A path or a name as Claude Code writes it in the name of a folder. */
export function asFolderName(text: string): string {
  return text.replace(/[^a-zA-Z\d]/g, '-');
}
