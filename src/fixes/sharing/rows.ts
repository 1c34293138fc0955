import { byAgent, reaches } from '../../loading/by-agent';
import type { AgentId, CheckedFile, CheckedServer, Customizations, Loads } from '../../loading/customizations';
import type { Disk } from '../../loading/disk';
import type { LoadingAgent } from '../../loading/rules';
import type { Patch } from '../draft';

type Item = CheckedFile | CheckedServer;

/** One thing that the person wants agents to have, with every file that defines it for one of them. */
export interface SharingRow<Of extends Item = Item> {
  readonly kind: 'instructions' | 'skill' | 'server';
  /** The one that most agents load comes first. */
  readonly items: readonly [Of, ...Of[]];
  readonly gets: Loads;
}

/** The smallest change by which some more agents get a row. */
export interface Remedy {
  readonly agents: readonly AgentId[];
  /** One sentence, without its full stop where it is the title of `patch`. */
  readonly advice: string;
  /** The same for several rows at once, where `advice` names this row's own file. */
  readonly adviceForMany?: string;
  /** Absent where it takes a hand. */
  patch?(): Promise<Patch>;
}

/**
 * The person's and the project's instructions, skills and servers that some agent loads. What an extension, a plugin
 * or the agent itself brings is meant for that agent alone.
 */
export async function rowsOf(
  { files, servers }: Customizations,
  agents: readonly LoadingAgent[],
  disk: Disk,
): Promise<SharingRow[]> {
  const groups = new Map<string, { kind: SharingRow['kind']; items: [Item, ...Item[]] }>();
  const add = (kind: SharingRow['kind'], identity: string, item: Item): void => {
    if (item.scope !== 'workspace' && item.scope !== 'user') return;
    const group = groups.get(`${kind} ${identity}`);
    groups.set(`${kind} ${identity}`, { kind, items: group ? [...group.items, item] : [item] });
  };
  for (const file of files) {
    if (file.kind !== 'instructions') continue;
    const read = await disk.read(file.file);
    // Copies and links have one text. A file of imports alone is a way in for another, and nothing to share.
    const text = 'text' in read ? read.text.replace(/^@\S+$/gm, '').trim() : file.file;
    if (text) add('instructions', text, file);
  }
  for (const file of files) {
    // An agent keeps the skills that come with it in a hidden folder among the person's.
    const isBundled = /[\\/]skills[\\/]\./.test(file.file);
    if (file.kind === 'skill' && !isBundled) add('skill', file.name, file);
  }
  for (const server of servers) add('server', server.name, server);

  const loaders = (item: Item): number => Object.keys(item.loads).filter((id) => isGot(item, id)).length;
  return [...groups.values()]
    .filter(({ items }) => items.some((item) => loaders(item) > 0))
    .map(({ kind, items }) => ({
      kind,
      items: items.sort((a, b) => loaders(b) - loaders(a)),
      gets: byAgent(agents, ({ id }) => {
        return items.some((item) => isGot(item, id)) || (items.some(({ loads }) => loads[id] === null) ? null : false);
      }),
    }));
}

/** A skill that only the person may start is there all the same. */
export function isGot(item: Pick<Item, 'loads' | 'problems'>, id: AgentId): boolean {
  const causes = item.problems.filter(({ blocks, harnesses }) => blocks && harnesses?.includes(id));
  return reaches(item, id) || (causes.length > 0 && causes.every(({ code }) => code === 'model-invocation-off'));
}
