import path from 'node:path';
import { displayPath, posixRelative, rootOf } from '../../files/paths';
import { agentIds } from '../../loading/by-agent';
import type { CheckedFile } from '../../loading/customizations';
import { withoutVariant } from '../../loading/placement/audience';
import type { LoadingAgent } from '../../loading/rules';
import type { Draft } from '../draft';
import type { Trial } from '../trial';
import type { Remedy } from './rows';

/** One change that may do, to be tried in memory. */
interface Way {
  readonly advice: string;
  readonly adviceForMany?: string;
  readonly isPossible: boolean;
  /** Where the text is afterwards. */
  readonly at: string;
  readonly draft: () => Promise<Draft>;
}

/** The fewest changes by which the agents get an instructions file too. `quick` sees only instructions. */
export async function shareInstructions(
  item: CheckedFile,
  missing: readonly LoadingAgent[],
  quick: Trial,
  whole: Trial,
): Promise<Remedy[]> {
  const found = await Promise.all(missing.map((agent) => remedyFor(item, agent, quick, whole)));
  let left = agentIds(missing);
  return found
    .sort((a, b) => b.agents.length - a.agents.length)
    .flatMap((remedy) => {
      const agents = left.filter((id) => remedy.agents.includes(id));
      left = left.filter((id) => !agents.includes(id));
      return agents.length > 0 ? [{ ...remedy, agents }] : [];
    });
}

/** An import in the agent's own file, or the file taking the name that the agent reads. Either may serve others too. */
async function remedyFor(item: CheckedFile, agent: LoadingAgent, trial: Trial, whole: Trial): Promise<Remedy> {
  const { installation, disk } = trial.context;
  const { file, name, path: shown } = item;
  const isAlways = Object.values(item.delivery).includes('always');
  const root = item.scope === 'workspace' ? (rootOf(file, installation.places) ?? path.dirname(file)) : undefined;
  const own = agent.loading.usualPath({ kind: 'instructions', file, name, hasFixedName: isAlways, root }, installation);
  const agents = [agent.id];
  if (!own || own === file) return { agents, advice: 'Copy what it should know to instructions that it loads.' };
  const target = displayPath(own, installation.places);
  if (!isAlways) {
    const advice = (to: string): string => `Copy what it should know to ${to}, and say which files that is for.`;
    return {
      agents,
      advice: advice(target),
      adviceForMany: advice(path.basename(own).startsWith(name) ? path.posix.dirname(target) : target),
    };
  }
  if (withoutVariant(file) !== file) {
    return { agents, advice: `It is yours alone, and ${target} may be shared: copy only what others may see.` };
  }

  const [text, ownText] = await Promise.all([file, own].map(async (each) => textOf(await disk.read(each))));
  const isFree = !(await disk.exists(own));
  const importOf = (imported: string, into: string): string => `@${posixRelative(path.dirname(into), imported)}`;
  // An agent may fall back on a shared file only for as long as it has none of its own.
  const fallbacks = (await trial.before()).files.filter(
    (each) =>
      isFree && each.kind === 'instructions' && each.loads[agent.id] && path.dirname(each.file) === path.dirname(own),
  );
  const imports = (files: readonly string[]): string => files.map((each) => `${importOf(each, own)}\n`).join('');
  const withImport = (files: readonly string[]): Promise<Draft> =>
    trial.start.withText(own, `${ownText ? `${ownText.trimEnd()}\n\n` : ''}${imports(files)}`);
  const lines = [...fallbacks.map((each) => each.file), file];
  // One of a folder of rules should not become the project's main instructions.
  const isMain = path.dirname(file) === path.dirname(own) || path.basename(path.dirname(file)).startsWith('.');
  const mayMove = isFree && isMain && !item.importedBy?.length;
  const ways: Way[] = [
    {
      advice: `Add the line ${importOf(file, own)} to ${target}`,
      adviceForMany: `Import each in ${target}, with a line of @ and its path.`,
      isPossible: isFree || ownText !== undefined,
      at: file,
      draft: () => withImport([file]),
    },
    {
      advice: `Create ${target} with the lines ${lines.map((each) => importOf(each, own)).join(' and ')}`,
      isPossible: lines.length > 1,
      at: file,
      draft: () => withImport(lines),
    },
    {
      advice: `Move its text to ${target}, and leave the line ${importOf(own, file)} in ${shown}`,
      isPossible: mayMove && text !== undefined && path.dirname(file) === path.dirname(own),
      at: own,
      draft: async () => (await trial.start.withText(own, text ?? '')).withText(file, `${importOf(own, file)}\n`),
    },
    {
      advice: `Move it to ${target}`,
      isPossible: mayMove,
      at: own,
      draft: () => trial.start.withFix(file, { title: '', moveTo: own }),
    },
  ];
  for (const { advice, adviceForMany, at, isPossible, draft } of ways) {
    if (!isPossible) continue;
    const tried = await draft();
    const { harm, after } = await trial.of(tried);
    const loads = after.files.find((each) => each.file === at)?.loads ?? {};
    // A text that moves must still reach, at its new place, every agent that had it.
    const isKept = Object.keys(item.loads).every((id) => !item.loads[id] || loads[id]);
    if (harm !== undefined || !loads[agent.id] || !isKept) continue;
    const gaining = Object.keys(loads).filter((id) => loads[id] && !item.loads[id]);
    return { agents: gaining, advice, adviceForMany, patch: async () => (await whole.harmless(tried)).patch };
  }
  return { agents, advice: `Copy what it should know to ${target}.` };
}

function textOf(read: { text: string } | { failure: string }): string | undefined {
  return 'text' in read ? read.text : undefined;
}
