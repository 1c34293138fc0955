// Why a harness does not find a file, and the path at which every harness would.
import path from 'node:path';
import { displayPath, isInside, posixRelative } from '../files/paths';
import type { FileKind, QuickFix } from './customizations';
import type { TextFile } from './disk';
import { blocks, type Flaw } from './flaw';
import type { Context, FileSource, Origin } from './harness';
import { fieldOf, readFrontMatter } from './markdown/front-matter';
import { nameByPath, skillSlug } from './names';

export interface Stray extends Origin {
  readonly kind: FileKind;
  readonly text: TextFile;
  /** Whether some other harness finds it. */
  readonly isFound: boolean;
}

const OTHER_PRODUCTS: readonly (readonly [RegExp, string])[] = [
  [/^\.claude\/|(^|\/)claude(\.local)?\.md$/i, 'Claude Code'],
  [/^\.gemini\/|(^|\/)gemini\.md$/i, 'Gemini CLI'],
  [/^\.cursor(\/|rules$)/, 'Cursor'],
  [/^\.windsurf(\/|rules$)/, 'Windsurf'],
  [/^\.clinerules$/, 'Cline'],
  [/^\.codex\/|AGENTS\.override\.md$/, 'Codex'],
];
const STANDING_NAME = /^(agents?|claude|gemini)(\.\w+)?\.md$|^\.\w+rules$/i;
const LOST_IN_A_SKILL = ['agent', 'mode', 'model', 'tools'];

export function otherProductOf(relative: string): string | undefined {
  return OTHER_PRODUCTS.find(([pattern]) => pattern.test(relative))?.[1];
}

/** `sources` are those of the harness that does not find the file. */
export async function misplaced(stray: Stray, sources: readonly FileSource[], context: Context): Promise<Flaw> {
  const { kind, scope, text } = stray;
  const { file } = text;
  if (scope === 'extension' || scope === 'plugin') {
    const fix = `Ask the author of the ${scope} to offer it as a skill.`;
    return blocks(kind === 'prompt' ? 'prompt-file' : 'wrong-folder', `This part of the ${scope} is not read.`, fix, {
      deliberate: true,
    });
  }
  const { places } = context.installation;
  const root = scope === 'workspace' ? places.roots.find((each) => isInside(each.path, file))?.path : undefined;
  const relative = posixRelative(root ?? places.home, file);
  const target = usualPath(stray, root ? path.join(root, '.github') : path.join(places.home, '.copilot'), root);
  const shown = displayPath(target, places);
  const isTaken = await isOccupied(target, file, context);
  const fix = isTaken ? `Merge it into ${shown}.` : `Move it to ${shown}.`;
  const quickFix = isTaken ? undefined : await move(stray, target, shown, context);

  const outer = kind === 'skill' && (await outerSkill(file, root ?? places.home, context));
  if (outer) {
    const hidesAll = /^skills$/i.test(path.basename(path.dirname(outer)));
    const advice = hidesAll ? `Move ${displayPath(outer, places)} into a folder of its own.` : fix;
    const cause = `It lies inside the skill ${displayPath(outer, places)}.`;
    return blocks('inside-another-skill', cause, advice, { deliberate: !hidesAll });
  }
  if (kind === 'prompt' && !sources.some((source) => source.kind === 'prompt')) {
    return blocks('prompt-file', 'Prompt files are not read there.', `Make it a skill: ${shown}.`, { quickFix });
  }
  const folder = sources.find(
    (source) => source.kind === kind && source.folder && isInside(source.folder, file),
  )?.folder;
  if (folder) {
    const isTooDeep =
      posixRelative(folder, file).split('/').length > (kind === 'skill' ? 2 : kind === 'instructions' ? 6 : 1);
    const cause = `It lies too deep below ${displayPath(folder, places)}.`;
    if (isTooDeep) return blocks('nested-too-deep', cause, fix, { quickFix });
    return blocks('wrong-file-name', `Its name is not of the form ${NAME_FORMS[kind]}.`, fix, { quickFix });
  }
  if (STANDING_NAME.test(path.basename(file)) && /^[^.].*\//.test(relative)) {
    const cause = 'It lies below the root, so it is not in the prompt at the start of a chat.';
    const advice =
      'Turn on chat.useNestedAgentsMdFiles for Local, or move the text to an instructions file whose applyTo names this folder.';
    return blocks('subfolder-instructions', cause, advice, { deliberate: true });
  }
  const product = otherProductOf(relative);
  if (product) {
    const advice = isTaken ? `Put what it should know in ${shown}.` : `Copy it to ${shown} to share it.`;
    return blocks('other-product', `It is a file of ${product}.`, advice, { deliberate: true });
  }
  if (path.dirname(target) === path.dirname(file)) {
    return blocks('wrong-file-name', `Its name is not ${path.basename(target)}.`, fix, { quickFix });
  }
  // Out among a project's own folders, such a file is more likely a sample, a fixture or something to publish.
  const deliberate = root !== undefined && /^[^.].*\//.test(relative) && !stray.isFound;
  return blocks('wrong-folder', 'It is in a folder that is not searched.', fix, { quickFix, deliberate });
}

const NAME_FORMS: Record<FileKind, string> = {
  skill: '<name>/SKILL.md',
  agent: '<name>.agent.md',
  instructions: '<name>.instructions.md',
  prompt: '<name>.prompt.md',
  hook: '<name>.json',
  plugin: 'plugin.json',
};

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
async function isOccupied(target: string, file: string, { disk }: Context): Promise<boolean> {
  return (await disk.inAnyCase(target)).some((other) => other !== file);
}

async function move(
  { kind, text }: Stray,
  target: string,
  shown: string,
  { disk }: Context,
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
  if (path.basename(text.file) !== 'SKILL.md')
    return { title: 'Rename to SKILL.md', moveTo: path.join(from, 'SKILL.md') };
  return isInside(from, to) || (await disk.exists(to)) ? undefined : { title, moveFrom: from, moveTo: to };
}

async function outerSkill(file: string, top: string, context: Context): Promise<string | undefined> {
  const folder = path.dirname(path.dirname(file));
  if (folder === top || !isInside(top, folder)) return undefined;
  const { files } = await context.disk.list(folder);
  return files.includes('SKILL.md') ? path.join(folder, 'SKILL.md') : outerSkill(path.dirname(file), top, context);
}
