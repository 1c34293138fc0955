import { z } from 'zod';
import type { Installation } from '../installation/installation';
import { evaluateWhen, type Truth } from '../installation/when';
import { bindingsOf } from './keys';
import type { CommandInfo, Workbench } from './workbench';

const item = z.object({ command: z.string(), when: z.string().optional(), enablement: z.string().optional() });
const items = z.array(item.optional().catch(undefined)).catch([]);
const contributesSchema = z.object({
  commands: items,
  menus: z.object({ commandPalette: items }).optional().catch(undefined),
});

/** Whether the person can run a command, by a key or from the Command Palette. Null where that depends on the moment. */
export function commandReach(
  workbench: Workbench,
  { extensions, editorSetting, trusted }: Installation,
): (command: CommandInfo) => Truth {
  const conditions = new Map<string, string[]>();
  for (const { packageJson } of extensions) {
    const { commands = [], menus } = contributesSchema.safeParse(packageJson.contributes).data ?? {};
    for (const { command = '', when, enablement = when } of [...commands, ...(menus?.commandPalette ?? [])].map(
      (each) => ({ ...each }),
    )) {
      if (enablement) conditions.set(command, [...(conditions.get(command) ?? []), `(${enablement})`]);
    }
  }
  const context = { setting: editorSetting, keys: { isWorkspaceTrusted: trusted } };
  return (command) => {
    if (bindingsOf(workbench, command.id).length > 0) return true;
    return hasPaletteTitle(command) && evaluateWhen(conditions.get(command.id)?.join(' && ') ?? 'true', context);
  };
}

/** The text editor's own commands give out no title. Others without one are not in the Command Palette. */
export function hasPaletteTitle({ id, title }: CommandInfo): boolean {
  return title !== '' || id.startsWith('editor.');
}
