import path from 'node:path';
import type { Installation } from '../../installation/installation';

/** The editor reads Copilot's usual home, wherever `COPILOT_HOME` points. */
export function localHome({ places }: Installation): string {
  return path.join(places.home, '.copilot');
}
