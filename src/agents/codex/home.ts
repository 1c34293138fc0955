import path from 'node:path';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';

export function codexHome(installation: Installation): string {
  return path.resolve(installation.places.home, getEnv('CODEX_HOME', installation) || '.codex');
}
