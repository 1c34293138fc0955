import path from 'node:path';
import { displayPath, isInside } from '../../files/paths';
import type { QuickFix } from '../../problem';
import type { FileKind } from '../customizations';
import type { TextFile } from '../disk';
import type { AgentSources } from '../engine/claims';
import { nameByPath } from '../names';
import type { FileSource, LoadingAgent, LoadingContext, Origin } from '../rules';
import { hasFixedName } from './audience';
import { promptToSkill, skillNameOf, whyNoSkill } from './prompt-to-skill';

/** A file that an agent in its audience does not find. */
export interface MissedFile extends Origin {
  readonly kind: FileKind;
  readonly text: TextFile;
  /** The other agents that do find it. */
  readonly finders: readonly AgentSources<FileSource>[];
}

/** The path at which an agent would find a file, and how to get it there. */
export interface Relocation {
  readonly file: string;
  readonly shown: string;
  /** Another file is there already. */
  readonly isTaken: boolean;
  readonly fix: string;
  readonly quickFix?: QuickFix;
}

/** `root` is the workspace folder that the file is in, and undefined for one of the person's own. */
export async function relocationFor(
  missed: MissedFile,
  { loading }: LoadingAgent,
  root: string | undefined,
  context: LoadingContext,
): Promise<Relocation | undefined> {
  const { installation, lineup, disk } = context;
  const { kind, text } = missed;
  const name =
    kind === 'prompt'
      ? skillNameOf(text)
      : nameByPath(kind, text.file).replace(/^\.+|[-_](instructions?|agent)$/gi, '');
  const toPlace = { kind, file: text.file, name, hasFixedName: hasFixedName(text.file, lineup.products), root };
  const file = loading.usualPath(toPlace, installation);
  if (!file) return undefined;
  const shown = displayPath(file, installation.places);
  // A file system may ignore letter case, so the target can be the very file that is to be renamed.
  const isTaken = (await disk.inAnyCase(file)).some((other) => other !== text.file);
  if (isTaken) return { file, shown, isTaken, fix: `Merge it into ${shown}.` };
  if (kind === 'prompt' && path.basename(file) === 'SKILL.md') {
    const obstacle = whyNoSkill(text, shown);
    if (obstacle) return { file, shown, isTaken, fix: obstacle };
    const caution = isPlainMarkdown(missed) ? 'A script or another tool may read it where it is.' : undefined;
    const quickFix = { ...promptToSkill(text, file, shown), caution };
    return { file, shown, isTaken, fix: `Make it a skill: ${shown}.`, quickFix };
  }
  // One rule among several cannot become the file that holds them all.
  if (path.basename(path.dirname(text.file)) === 'rules' && hasFixedName(file, lineup.products))
    return { file, shown, isTaken, fix: `Put what it says in ${shown}.` };
  if (missed.finders.some((finder) => wouldLose(finder, text.file, file)))
    return { file, shown, isTaken, fix: `Copy it to ${shown}.` };
  return { file, shown, isTaken, fix: `Move it to ${shown}.`, quickFix: await move(missed, file, shown, context) };
}

/** Whether no agent finds a file that is kept like a prompt, and its name does not say that it is one. */
export function isPlainMarkdown({ finders, text }: MissedFile): boolean {
  return finders.length === 0 && !/\.prompts?\.md$/i.test(text.file);
}

/** Whether an agent that finds the file in a folder searches none of the folders that hold `target`. */
function wouldLose({ sources }: AgentSources<FileSource>, file: string, target: string): boolean {
  const searches = (place: string): boolean =>
    sources.some(({ folder }) => folder && folder !== file && isInside(folder, place));
  return searches(file) && !searches(target);
}

async function move(
  { kind, text }: MissedFile,
  target: string,
  shown: string,
  { disk }: LoadingContext,
): Promise<QuickFix | undefined> {
  if (/\.ya?ml$/i.test(text.file)) return undefined;
  const title = `Move to ${shown}`;
  const [from, to] = [path.dirname(text.file), path.dirname(target)];
  const hasOwnFolder =
    kind === 'skill' &&
    nameByPath(kind, text.file) === path.basename(from) &&
    !/^(skills?|\..*)$/i.test(path.basename(from));
  if (!hasOwnFolder || from === to) return { title, moveTo: target };
  // The folder holds the skill's scripts and references, so the file is renamed in place, and the folder moves.
  if (path.basename(text.file) !== 'SKILL.md') {
    return { title: 'Rename to SKILL.md', moveTo: path.join(from, 'SKILL.md') };
  }
  return isInside(from, to) || (await disk.exists(to)) ? undefined : { title, moveFrom: from, moveTo: to };
}
