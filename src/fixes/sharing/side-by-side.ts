import { rootOf } from '../../files/paths';
import { agentIds } from '../../loading/by-agent';
import type { CheckedFile, CheckedServer, Loads } from '../../loading/customizations';
import type { Lineup, LoadingAgent } from '../../loading/rules';
import type { Trial } from '../trial';
import { shareInstructions } from './instructions';
import { rowsOf, type Remedy, type SharingRow } from './rows';
import { placesFor, shareSkill } from './skills';

/** An instructions file, a skill or a server, with the agents in play that get it. */
export interface Shared {
  readonly kind: SharingRow['kind'];
  readonly name: string;
  readonly path: string;
  readonly file: string;
  readonly line: number;
  readonly gets: Loads;
  readonly remedies: readonly Remedy[];
}

/** The harnesses of one product share their files, so there is nothing to set side by side. */
export function spansProducts({ inPlay }: Lineup): boolean {
  return new Set(inPlay.map(({ loading }) => loading.product)).size > 1;
}

/** Which agent gets what, and the smallest change that brings each to the rest. `file` asks about that one alone. */
export async function sideBySide(trial: Trial, file?: string): Promise<Shared[]> {
  const { lineup, disk, installation } = trial.context;
  const all = await trial.before();
  const rows = (await rowsOf(all, lineup.inPlay, disk)).filter(({ items }) =>
    items.some((item) => item.file === (file ?? item.file)),
  );
  const missingFrom = ({ gets }: SharingRow): LoadingAgent[] => lineup.inPlay.filter(({ id }) => gets[id] === false);
  const skills = rows.flatMap((row) =>
    row.kind === 'skill' && missingFrom(row).length > 0 ? [row.items[0] as CheckedFile] : [],
  );
  const places = await placesFor(skills, trial);

  async function remediesOf(row: SharingRow): Promise<Remedy[]> {
    const [item] = row.items;
    const missing = missingFrom(row);
    // An agent that finds it and still does not load it needs that mended, not another copy.
    const mends = missing.flatMap(({ id }) => {
      const cause = causeFor(id, row.items);
      return cause ? [{ agents: [id], advice: cause }] : [];
    });
    const unaware = missing.filter(({ id }) => !mends.some(({ agents }) => agents.includes(id)));
    if (unaware.length === 0) return mends;
    if (!('kind' in item)) {
      const root = item.scope === 'workspace' ? rootOf(item.file, installation.places) : undefined;
      return [
        ...mends,
        ...unaware.map(({ id, loading }) => ({ agents: [id], advice: loading.howToDefineServer(root, installation) })),
      ];
    }
    const shares =
      item.kind === 'skill'
        ? shareSkill(item, unaware, places.get(item) ?? [], trial)
        : (await Promise.all(unaware.map((agent) => shareInstructions(item, agent, all, trial)))).flatMap(
            (each) => each ?? [],
          );
    const rest = agentIds(unaware).filter((id) => !shares.some(({ agents }) => agents.includes(id)));
    return [...mends, ...shares, ...(rest.length > 0 ? [{ agents: rest, advice: NO_PLACE }] : [])];
  }

  return Promise.all(
    rows.map(async (row) => {
      const [item] = row.items;
      const { name, path, file: at } = item;
      const line = 'line' in item ? item.line : 1;
      return { kind: row.kind, name, path, file: at, line, gets: row.gets, remedies: merged(await remediesOf(row)) };
    }),
  );
}

const NO_PLACE = 'No move or link would do: write it anew in that agent’s own form.';

/** The findings that say no more than that a file is in another agent's place. */
const ELSEWHERE = ['wrong-folder', 'wrong-file-name', 'other-product', 'hidden-by-another'];

function causeFor(id: string, items: readonly (CheckedFile | CheckedServer)[]): string | undefined {
  const cause = items
    .flatMap(({ problems }) => problems)
    .find(({ blocks, harnesses, code }) => blocks && harnesses?.includes(id) && !ELSEWHERE.includes(code));
  return cause && `${cause.message.replace(/^Not loaded in .*?\. /, '')} ${cause.fix}`;
}

function merged(remedies: readonly Remedy[]): Remedy[] {
  const byAdvice = new Map<string, Remedy>();
  for (const remedy of remedies) {
    byAdvice.set(remedy.advice, {
      ...remedy,
      agents: [...(byAdvice.get(remedy.advice)?.agents ?? []), ...remedy.agents],
    });
  }
  return [...byAdvice.values()];
}
