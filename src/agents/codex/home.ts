import path from 'node:path';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';

export function codexHome(installation: Installation): string {
  const { app, places, editorSetting } = installation;
  const ofEditor = app.surface === 'editor' && editorSetting('chat.agentHost.codexAgent.codexHome');
  const moved = (typeof ofEditor === 'string' && ofEditor) || getEnv('CODEX_HOME', installation);
  return path.resolve(places.home, moved || '.codex');
}

/** The folder of the configuration and requirements that an administrator sets for the machine. */
export function machineFolder(installation: Installation): string {
  if (installation.app.platform !== 'win32') return '/etc/codex';
  return path.join(getEnv('ProgramData', installation) ?? 'C:\\ProgramData', 'OpenAI', 'Codex');
}

/** What follows `--profile` for a `NAME.config.toml` in the home. */
export function profileName(file: string): string {
  return path.basename(file, '.config.toml');
}
