import path from 'node:path';
import { displayPath, isInside } from '../../files/paths';
import type { FileKind, QuickFix } from '../customizations';
import type { TextFile } from '../disk';
import type { LoadingContext, Origin } from '../rules';
import { fieldOf, readFrontMatter } from '../markdown/front-matter';
import { nameByPath, skillSlug } from '../names';

/** A file that a harness does not find. */
export interface Stray extends Origin {
  readonly kind: FileKind;
  readonly text: TextFile;
  /** Whether some other harness finds it. */
  readonly isFound: boolean;
}

/** The path at which every harness would find a file, and how to get it there. */
export interface UsualPlace {
  readonly file: string;
  readonly shown: string;
  /** Another file is there already. */
  readonly isTaken: boolean;
  readonly fix: string;
  readonly quickFix: QuickFix | undefined;
}

/** `AGENTS.md` and its like, which go by a fixed name. */
export const STANDING_NAME = /^(agents?|claude|gemini|copilot)(\.local|\.override)?\.md$|^\.\w+rules$/i;

const LOST_IN_A_SKILL = ['agent', 'mode', 'model', 'tools'];

/** `root` is the workspace folder that the file is in, and undefined for one of the person's own. */
export async function usualPlace(stray: Stray, root: string | undefined, context: LoadingContext): Promise<UsualPlace> {
  const { places } = context.installation;
  const file = usualPath(stray, root ? path.join(root, '.github') : path.join(places.home, '.copilot'), root);
  const shown = displayPath(file, places);
  const isTaken = await isOccupied(file, stray.text.file, context);
  const fix = isTaken ? `Merge it into ${shown}.` : `Move it to ${shown}.`;
  return { file, shown, isTaken, fix, quickFix: isTaken ? undefined : await move(stray, file, shown, context) };
}

function usualPath({ kind, text: { file } }: Stray, base: string, root: string | undefined): string {
  const fileName = path.basename(file);
  const name = nameByPath(kind, file).replace(/^\.+|[-_](instructions?|agent)$/gi, '');
  switch (kind) {
    case 'skill':
    case 'prompt':
      return path.join(base, 'skills', skillSlug(name), 'SKILL.md');
    case 'agent':
      return path.join(base, 'agents', `${name}.agent.md`);
    case 'instructions':
      if (STANDING_NAME.test(fileName) && root) return path.join(root, 'AGENTS.md');
      if (STANDING_NAME.test(fileName) || /^(copilot[-_.]?)?instructions?\.md$/i.test(fileName)) {
        return path.join(base, 'copilot-instructions.md');
      }
      return path.join(base, 'instructions', `${name}.instructions.md`);
    default:
      return path.join(base, 'hooks', `${path.parse(file).name}.json`);
  }
}

/** Where letter case means nothing to the file system, a file does not stand in its own way. */
async function isOccupied(target: string, file: string, { disk }: LoadingContext): Promise<boolean> {
  return (await disk.inAnyCase(target)).some((other) => other !== file);
}

async function move(
  { kind, text }: Stray,
  target: string,
  shown: string,
  { disk }: LoadingContext,
): Promise<QuickFix | undefined> {
  const fields = readFrontMatter(text.text)?.fields;
  if (kind === 'prompt' && LOST_IN_A_SKILL.some((key) => fieldOf(fields, key))) return undefined;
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
