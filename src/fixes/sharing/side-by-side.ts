import { byAgent } from '../../loading/by-agent';
import { checkCustomizations } from '../../loading/check-customizations';
import type { CheckedFile, CheckedServer, Customizations, Loads } from '../../loading/customizations';
import type { Lineup, LoadingAgent } from '../../loading/rules';
import { subjectKey } from '../harm';
import { Trial } from '../trial';
import { shareInstructions } from './instructions';
import { isGot, rowsOf, type Remedy, type SharingRow } from './rows';
import { shareServer } from './servers';
import { adviceByHand, placesFor, shareSkill } from './skills';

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

const KINDS = ['instructions', 'skill', 'server'] as const;

/** The harnesses of one product share their files, so there is nothing to set side by side. */
export function spansProducts({ inPlay }: Lineup): boolean {
  return new Set(inPlay.map(({ loading }) => loading.product)).size > 1;
}

/** Which agent gets what, and the smallest change that brings each to the rest. `file` asks about that one alone. */
export async function sideBySide({ context }: Trial, file?: string): Promise<Shared[]> {
  const { lineup, disk, installation } = context;
  // A folder that an agent does not trust yet would make every change look useless to it, and harmless.
  const trusting = { ...context, installation: { ...installation, assumesTrust: true } };
  const [whole, quick] = [new Trial(trusting), new Trial({ ...trusting, kinds: ['instructions'] })];
  const [now, onceTrusted] = await Promise.all([
    checkCustomizations(installation, { ...lineup, reported: lineup.inPlay }, disk, undefined, KINDS),
    new Trial({ ...trusting, kinds: KINDS }).before(),
  ]);
  const rows = (await rowsOf(onceTrusted, lineup.inPlay, disk)).filter(({ items }) =>
    items.some((item) => item.file === (file ?? item.file)),
  );
  const missingFrom = ({ gets }: SharingRow): LoadingAgent[] => lineup.inPlay.filter(({ id }) => gets[id] === false);
  const skills = rows.flatMap((row) =>
    row.kind === 'skill' && missingFrom(row).length > 0 ? [row.items[0] as CheckedFile] : [],
  );
  const places = await placesFor(skills, whole);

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
    if (!('kind' in item))
      return [...mends, ...(await Promise.all(unaware.map((agent) => shareServer(item, agent, whole))))];
    if (item.kind !== 'skill') return [...mends, ...(await shareInstructions(item, unaware, quick, whole))];
    const shares = shareSkill(item, unaware, places.get(item) ?? [], whole);
    const rest = unaware.filter(({ id }) => !shares.some(({ agents }) => agents.includes(id)));
    return [...mends, ...shares, ...(await Promise.all(rest.map((agent) => adviceByHand(item, agent, whole))))];
  }

  const asItIs = new Map([...now.files, ...now.servers].map((item) => [subjectKey(item), item]));
  return Promise.all(
    rows.map(async (row) => {
      const [item] = row.items;
      const { name, path, file: at } = item;
      const line = 'line' in item ? item.line : 1;
      const present = row.items.flatMap((each) => asItIs.get(subjectKey(each)) ?? []);
      const distrusting = lineup.inPlay.filter(({ id }) => row.gets[id] && !present.some((each) => isGot(each, id)));
      const gets = { ...row.gets, ...byAgent(distrusting, () => false) };
      const trust = distrusting.map((agent) => ({ agents: [agent.id], advice: trustAdvice(agent, now) }));
      return {
        kind: row.kind,
        name,
        path,
        file: at,
        line,
        gets,
        remedies: merged([...trust, ...(await remediesOf(row))]),
      };
    }),
  );
}

function trustAdvice({ id }: LoadingAgent, { files, servers }: Customizations): string {
  const cause = [...files, ...servers]
    .flatMap(({ problems }) => problems)
    .find(({ code, harnesses }) => code === 'untrusted-workspace' && harnesses?.includes(id));
  return `It loads once the folder is trusted. ${cause?.fix ?? 'Start the agent there and trust it.'}`;
}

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
