// What a fix must not do. Each function gives the reason to refuse one, as a sentence, or undefined.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { AGENTS } from '../agents';
import { displayPath, isInside, rootOf } from '../files/paths';
import type { Places } from '../installation/installation';
import { reaches } from '../loading/by-agent';
import type { AgentId, CheckedFile, CheckedServer, Customizations } from '../loading/customizations';
import type { Problem } from '../problem';
import { movedPath, type Move, type Patch } from './draft';

/** What tells a file or server from every other. */
export function subjectKey(item: { readonly file: string; readonly name: string }, file = item.file): string {
  return 'transport' in item ? `${file}\n${item.name}` : file;
}

/**
 * Every agent must still load what it loaded, whether or not it is in play: a team may use more than this person
 * does. Those in play must also find no more fault with it.
 */
export function harmToLoading(
  before: Customizations,
  after: Customizations,
  moves: readonly Move[],
  inPlay: readonly AgentId[],
): string | undefined {
  const itemsOf = ({ files, servers }: Customizations): (CheckedFile | CheckedServer)[] => [
    ...files.filter((file) => file.kind !== 'server'),
    ...servers,
  ];
  const now = new Map(itemsOf(after).map((item) => [subjectKey(item), item]));
  for (const old of itemsOf(before)) {
    const item = now.get(subjectKey(old, movedPath(old.file, moves)));
    for (const { id, title } of AGENTS.filter((agent) => reaches(old, agent.id))) {
      if (!item || !reaches(item, id)) {
        const cause = item?.problems.find(({ blocks, harnesses }) => blocks && harnesses?.includes(id));
        const why = cause?.message.replace(/^Not loaded in .*?\. /, ' ') ?? '';
        return `${title} would no longer load ${old.path}.${why}`;
      }
      // A fix may uncover a fault that the one it mends was hiding.
      const [had, has] = [faultsFor(id, old.problems), faultsFor(id, item.problems)];
      const added = has.find(({ code }) => !had.some((each) => each.code === code));
      if (added && has.length > had.length && inPlay.includes(id)) {
        return `${added.message.replace(/^In .*?: /, '')} ${added.fix}`;
      }
    }
  }
  return undefined;
}

function faultsFor(id: AgentId, problems: readonly Problem[]): Problem[] {
  return problems.filter(({ severity, harnesses }) => severity !== 'info' && harnesses?.includes(id));
}

/** A draft knows nothing of symbolic links, nor of bytes that are no text. `others` are all the checked files. */
export async function harmOnDisk(
  { rewrites, moves }: Patch,
  others: readonly string[],
  places: Places,
): Promise<string | undefined> {
  const shown = (file: string): string => displayPath(file, places);
  const damaged = rewrites.find(({ before }) => before?.includes('\ufffd'));
  if (damaged) return `${shown(damaged.file)} holds bytes that are not text, which saving it would lose.`;
  for (const file of [...rewrites.map((each) => each.file), ...moves.map(({ to }) => to)]) {
    const isElsewhere = !isInside(await resolved(baseOf(file, places)), await resolved(file));
    if (isElsewhere) return `A symbolic link leads ${shown(file)} to a place that others may share.`;
  }
  if (moves.length === 0) return undefined;
  const reals = await Promise.all(others.map(resolved));
  for (const { from } of moves) {
    const real = await resolved(from);
    const alias = others.find((other, at) => isInside(real, reals[at] ?? '') && !isInside(from, other));
    if (alias) return `${shown(alias)} is a symbolic link to it, which a move would break.`;
    if (await isLinked(from, places)) return `${shown(from)} is reached through a symbolic link.`;
  }
  return undefined;
}

/** Whether a symbolic link lies between a file and its workspace folder or the home. */
export async function isLinked(file: string, places: Places): Promise<boolean> {
  const base = baseOf(file, places);
  return path.relative(await resolved(base), await resolved(file)) !== path.relative(base, file);
}

function baseOf(file: string, places: Places): string {
  return rootOf(file, places) ?? (isInside(places.home, file) ? places.home : path.dirname(file));
}

/** The real path of a file that need not exist yet. */
export function resolved(file: string): Promise<string> {
  const parent = path.dirname(file);
  return realpath(file).catch(async () =>
    parent === file ? file : path.join(await resolved(parent), path.basename(file)),
  );
}
