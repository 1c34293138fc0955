import * as z from 'zod';
import type { Extension, Installation } from '../installation/installation';
import { evaluateWhen, type Truth } from '../installation/when';
import type { CommandInfo, Workbench } from './workbench';

const item = z.object({ command: z.string(), when: z.string().optional(), enablement: z.string().optional() });
const items = z.array(item.optional().catch(undefined)).catch([]);
const contributesSchema = z.object({
  commands: items,
  menus: z.object({ commandPalette: items }).optional().catch(undefined),
});

/** For each command that extensions put a condition on, the clause under which the Command Palette lists it. */
export function paletteConditions(extensions: readonly Extension[]): ReadonlyMap<string, string> {
  const conditions = new Map<string, string>();
  for (const { packageJson } of extensions) {
    const { commands = [], menus } = contributesSchema.safeParse(packageJson.contributes).data ?? {};
    for (const each of [...commands, ...(menus?.commandPalette ?? [])]) {
      const clause = each?.enablement ?? each?.when;
      if (each && clause) conditions.set(each.command, `${conditions.get(each.command) ?? 'true'} && (${clause})`);
    }
  }
  return conditions;
}

/** Whether the person can run a command, by a key or from the Command Palette. Null where that depends on the moment. */
export function commandReach(
  { bindings }: Workbench,
  conditions: ReadonlyMap<string, string>,
  { editorSetting, trusted }: Installation,
): (command: CommandInfo) => Truth {
  const bound = new Set(bindings.map(({ command }) => command));
  const context = { setting: editorSetting, keys: { isWorkspaceTrusted: trusted } };
  return (command) =>
    bound.has(command.id) || (hasPaletteTitle(command) && evaluateWhen(conditions.get(command.id) ?? 'true', context));
}

/** The text editor's own commands give out no title. Others without one are not in the Command Palette. */
export function hasPaletteTitle({ id, title }: CommandInfo): boolean {
  return title !== '' || id.startsWith('editor.');
}
