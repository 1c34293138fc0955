import { keyOf } from './keys';
import { settingValue } from './setting-value';
import type { Workbench } from './workbench';

/** A setting with the value that it has here, or a command with the key that runs it here. */
export type WorkbenchFact = { readonly id: string } & ({ readonly value: unknown } | { readonly key: string });

/** The dotted names in a text's code spans, which may be settings or commands. */
export function dottedNamesIn(markdown: string): string[] {
  return [...new Set(markdown.match(/(?<=`)[a-z]\w*(?:\.\w+)+(?=`)/g))];
}

export function workbenchFacts(ids: readonly string[], workbench: Workbench): WorkbenchFact[] {
  return ids.flatMap((id): WorkbenchFact | [] => {
    const setting = workbench.settings.find((each) => each.id === id);
    if (setting) return { id, value: settingValue(setting, workbench.inspect(id)).value };
    const key = keyOf(workbench, id);
    return key ? { id, key } : [];
  });
}
