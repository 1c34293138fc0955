import path from 'node:path';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';

export function copilotHome(installation: Installation): string {
  return path.resolve(installation.places.home, getEnv('COPILOT_HOME', installation) || '.copilot');
}

export function copilotCache(installation: Installation): string {
  const { app, places } = installation;
  const own = getEnv('COPILOT_CACHE_HOME', installation);
  if (own) return own;
  if (app.platform === 'darwin') return path.join(places.home, 'Library', 'Caches', 'copilot');
  const [variable, usual] = app.platform === 'win32' ? ['LOCALAPPDATA', 'AppData/Local'] : ['XDG_CACHE_HOME', '.cache'];
  return path.join(getEnv(variable, installation) || path.join(places.home, usual), 'copilot');
}
