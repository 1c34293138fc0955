import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';

export interface KeyBinding {
  /** As in `keybindings.json`, such as `ctrl+k ctrl+s`. */
  readonly key: string;
  readonly command: string;
  readonly when?: string;
  readonly args?: unknown;
  readonly setBy: 'default' | 'user';
}

interface Keymap {
  readonly bindings: readonly KeyBinding[];
}

const ruleSchema = z.object({
  key: z.string().default(''),
  command: z.string().default(''),
  when: z.string().optional(),
  args: z.unknown().optional(),
});

const MODIFIERS = ['ctrl', 'shift', 'alt', 'meta'];

/** The bindings in force, from the parsed default list and the person's `keybindings.json`. */
export function resolveBindings(defaults: unknown, overrides: unknown): KeyBinding[] {
  const own = rulesOf(overrides, 'user');
  const removals = own.filter(({ command }) => command.startsWith('-'));
  const added = own.filter(({ command, key }) => key && !command.startsWith('-'));
  const kept = rulesOf(defaults, 'default').filter((rule) => !removals.some((removal) => removes(removal, rule)));
  return [
    ...kept.filter((rule) => !added.some((later) => shadows(later, rule))),
    ...added.filter((rule, index) => rule.command && !added.slice(index + 1).some((later) => shadows(later, rule))),
  ];
}

/** A command's bindings, the one that the editor shows first. */
export function bindingsOf({ bindings }: Keymap, command: string): KeyBinding[] {
  return bindings.filter((binding) => binding.command === command).reverse();
}

/** The key that runs a command here, as people write it: `Ctrl+Shift+I`. With `args`, the key for just those. */
export function keyOf(workbench: Keymap, command: string, args?: unknown): string | undefined {
  const binding = bindingsOf(workbench, command).find((each) => isDeepStrictEqual(each.args, args));
  return binding && keyLabel(binding.key);
}

export function keyLabel(key: string): string {
  return key.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

function rulesOf(list: unknown, setBy: KeyBinding['setBy']): KeyBinding[] {
  return (Array.isArray(list) ? list : []).flatMap((item) => {
    const { data } = ruleSchema.safeParse(item);
    return data ? [{ ...data, key: data.key.trim().toLowerCase(), setBy }] : [];
  });
}

function removes(removal: KeyBinding, rule: KeyBinding): boolean {
  if (removal.command !== `-${rule.command}` || !covers(removal, rule)) return false;
  return `${chordsOf(rule.key)} `.startsWith(removal.key && `${chordsOf(removal.key)} `);
}

function shadows(later: KeyBinding, rule: KeyBinding): boolean {
  return later.command !== rule.command && chordsOf(later.key) === chordsOf(rule.key) && covers(later, rule);
}

/** Whether the first rule applies wherever the second does, as far as comparing their `&&` terms shows. */
function covers(wide: KeyBinding, narrow: KeyBinding): boolean {
  const termsOf = ({ when = '' }: KeyBinding): string[] => when.replace(/\s/g, '').split('&&').filter(Boolean);
  return termsOf(wide).every((term) => termsOf(narrow).includes(term));
}

/** `shift+cmd+p` and `cmd+shift+p` are one key. */
function chordsOf(key: string): string {
  const chords = key.replace(/\b(cmd|win)\b/g, 'meta').split(/\s+/);
  const order = (part: string): number => (MODIFIERS.includes(part) ? MODIFIERS.indexOf(part) : MODIFIERS.length);
  return chords
    .map((chord) =>
      chord
        .split('+')
        .sort((a, b) => order(a) - order(b))
        .join('+'),
    )
    .join(' ');
}
