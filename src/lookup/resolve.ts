import { InputError } from '../problem';
import { oneLine } from '../text/markdown';
import { nearestNames } from '../text/nearest';
import { KINDS, type Entry, type Kind, type Manifest } from '../manifest/manifest';
import type { Workbench } from '../workbench/workbench';
import type { Findable } from './listings';

/** A name as it was asked for: `skill:deploy` and `#readFile` say what kind they mean. */
export interface Wanted {
  readonly name: string;
  readonly kind?: Kind;
}

export function parseWanted(text: string): Wanted {
  const bare = text.replace(/^([`"'])(.+)\1$/, '$2');
  const kind = KINDS.find((each) => bare.startsWith(`${each}:`));
  return { name: (kind ? bare.slice(kind.length + 1).trim() : bare).replace(/^#(tool:)?/, ''), kind };
}

export function findablesOf(workbench: Workbench | undefined): Findable[] {
  return [
    ...(workbench?.settings ?? []).map((setting) => ({ kind: 'setting' as const, ...setting })),
    ...(workbench?.commands ?? []).map((command) => ({ kind: 'command' as const, ...command })),
  ];
}

/** Everything with that name, the closest fit first: its own name, then another, then any spelling of either. */
export function namesakes({ name, kind }: Wanted, all: readonly Findable[]): Findable[] {
  const ofKind = all.filter((item) => kind === undefined || item.kind === kind);
  const loose = looseForm(name);
  const tiers = [
    ofKind.filter((item) => namesOf(item)[0] === name),
    ofKind.filter((item) => namesOf(item).includes(name)),
  ].flatMap((tier) => tier.sort((a, b) => Number(isOff(a)) - Number(isOff(b))));
  if (tiers.length > 0) return [...new Set(tiers)];
  return ofKind.filter((item) => loose !== '' && namesOf(item).some((other) => looseForm(other) === loose));
}

export function isOwnName({ name, kind }: Wanted, { entries }: Manifest): boolean {
  return entries.some((entry) => entry.name === name && (kind ?? entry.kind) === entry.kind);
}

/** Says that there is no such thing, with the names that are nearest in spelling and then in meaning. */
export function notFound(
  { name, kind }: Wanted,
  all: readonly Findable[],
  related: readonly Findable[],
  blindSpots: readonly string[],
): InputError {
  const ids = all
    .filter((item) => kind === undefined || item.kind === kind)
    .flatMap((item) => (isEntry(item) ? namesOf(item) : item.id));
  const near = new Set([...nearestNames(name, ids), ...related.map((item) => namesOf(item)[0] ?? '')]);
  const isDotted = kind === undefined && /^[\w-]+(\.[\w-]+)+$/.test(name);
  const absent = isDotted ? 'no such setting here, and no such command' : `no such ${kind ?? 'capability'} here`;
  const verdict = blindSpots.length > 0 ? 'Nothing that can be seen from here is named' : `There is ${absent}:`;
  const suggestion =
    near.size > 0
      ? `Nearest: ${[...near]
          .slice(0, 5)
          .map((id) => oneLine(id, 120))
          .join(', ')}.`
      : 'Look for it by what it does.';
  return new InputError([`${verdict} ${oneLine(name, 120)}.`, suggestion, ...blindSpots].join(' '));
}

export function namesOf(item: Findable): string[] {
  if (item.kind === 'command') return item.title ? [item.id, item.title] : [item.id];
  if (item.kind === 'setting') return [item.id];
  const commands = item.kind === 'agent' ? (item.participant?.commands ?? []) : [];
  return [item.name, ...item.aliases, ...commands.map(({ name }) => `/${name}`)];
}

function isEntry(item: Findable): item is Entry {
  return item.kind !== 'command' && item.kind !== 'setting';
}

function isOff(item: Findable): boolean {
  return isEntry(item) && item.state === 'off';
}

/** Local offers `readFile` to the model as `read_file`. */
function looseForm(name: string): string {
  return name.toLowerCase().replace(/[\s_/@…-]|\.+$/g, '');
}
