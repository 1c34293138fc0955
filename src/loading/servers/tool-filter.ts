import * as z from 'zod';
import { listed, oneLine } from '../../text/markdown';
import { finding, switchedOff, type Finding } from '../findings/finding';
import type { ServerConfig } from './server-file';

const namesSchema = z.array(z.string());

/** What a server's lists of tools leave to the model. No server is started, so its own tools are not known. */
export function toolFilter(
  { config, lineOf }: ServerConfig,
  keys: { allow: string; deny: string },
): Finding | undefined {
  const allowed = namesSchema.safeParse(config[keys.allow]).data;
  const denied = namesSchema.safeParse(config[keys.deny]).data ?? [];
  if (!allowed) return denied.length > 0 ? { ...toolsLeftOut(keys.deny, denied), line: lineOf(keys.deny) } : undefined;
  const left = allowed.filter((name) => !denied.includes(name));
  const line = lineOf(keys.allow);
  if (left.length > 0) {
    const message = `${keys.allow} lets only ${shown(left)} reach the model. If it has no tool of exactly such a name, the model gets nothing from it.`;
    return finding('tools-filtered', { message, line });
  }
  const off =
    allowed.length === 0
      ? switchedOff(`its empty ${keys.allow}`, 'Name its tools there, or remove the key.')
      : switchedOff(`${keys.deny}, which takes away every tool in ${keys.allow}`, `Remove one from ${keys.deny}.`);
  return { ...off, line };
}

export function toolsLeftOut(setting: string, names: readonly string[]): Finding {
  return finding('tools-filtered', { data: { setting, names: shown(names) } });
}

function shown(names: readonly string[]): string {
  return listed(
    names.map((name) => oneLine(name, 60)),
    5,
  );
}
