import path from 'node:path';
import { displayPath, posixRelative, rootOf } from '../../files/paths';
import type { CheckedFile, Customizations } from '../../loading/customizations';
import { withoutVariant } from '../../loading/placement/audience';
import type { LoadingAgent } from '../../loading/rules';
import type { Draft } from '../draft';
import type { Trial } from '../trial';
import type { Remedy } from './rows';

/** One change that may do, to be tried in memory. */
interface Way {
  readonly advice: string;
  readonly isPossible: boolean;
  /** Where the text is afterwards. */
  readonly at: string;
  readonly draft: () => Promise<Draft>;
}

/** How `agent` gets an instructions file too: by an import in its own, or by the file taking the name that it reads. */
export async function shareInstructions(
  item: CheckedFile,
  agent: LoadingAgent,
  all: Customizations,
  trial: Trial,
): Promise<Remedy | undefined> {
  const { installation, disk } = trial.context;
  const { file, name, path: shown } = item;
  const isAlways = Object.values(item.delivery).includes('always');
  const root = item.scope === 'workspace' ? (rootOf(file, installation.places) ?? path.dirname(file)) : undefined;
  const own = agent.loading.usualPath({ kind: 'instructions', file, name, hasFixedName: isAlways, root }, installation);
  if (!own || own === file) return undefined;
  const target = displayPath(own, installation.places);
  const agents = [agent.id];
  if (!isAlways) return { agents, advice: `Copy what it should know to ${target}, and say which files that is for.` };
  if (withoutVariant(file) !== file) {
    return { agents, advice: `It is yours alone, and ${target} may be shared: copy only what others may see.` };
  }

  const [text, ownText] = await Promise.all([file, own].map(async (each) => textOf(await disk.read(each))));
  const isFree = !(await disk.exists(own));
  const importOf = (imported: string, into: string): string => `@${posixRelative(path.dirname(into), imported)}`;
  // An agent may fall back on a shared file only for as long as it has none of its own.
  const fallbacks = all.files.filter(
    (each) =>
      isFree && each.kind === 'instructions' && each.loads[agent.id] && path.dirname(each.file) === path.dirname(own),
  );
  const imports = (files: readonly string[]): string => files.map((each) => `${importOf(each, own)}\n`).join('');
  const withImport = (files: readonly string[]): Promise<Draft> =>
    trial.start.withText(own, `${ownText ? `${ownText.trimEnd()}\n\n` : ''}${imports(files)}`);
  const lines = [...fallbacks.map((each) => each.file), file];
  const mayMove = isFree && !item.importedBy?.length;
  const ways: Way[] = [
    {
      advice: `Add the line ${importOf(file, own)} to ${target}`,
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
  for (const { advice, at, isPossible, draft } of ways) {
    if (!isPossible) continue;
    const { patch, harm, after } = await trial.of(await draft());
    const isReached = after.files.some((each) => each.file === at && each.loads[agent.id]);
    // A text that moves must still reach, at its new place, every agent that had it.
    const isKept = Object.keys(item.loads).every(
      (id) => !item.loads[id] || after.files.some((each) => each.file === at && each.loads[id]),
    );
    if (harm === undefined && isReached && isKept) return { agents, advice, patch: () => Promise.resolve(patch) };
  }
  return { agents, advice: `Copy what it should know to ${target}.` };
}

function textOf(read: { text: string } | { failure: string }): string | undefined {
  return 'text' in read ? read.text : undefined;
}
