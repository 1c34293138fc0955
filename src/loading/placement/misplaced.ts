import path from 'node:path';
import { displayPath, isInside, posixRelative } from '../../files/paths';
import type { Places } from '../../installation/installation';
import type { FileKind } from '../customizations';
import { blocks, type Finding } from '../findings/finding';
import type { LoadingContext, FileSource } from '../rules';
import { STANDING_NAME, usualPlace, type Stray, type UsualPlace } from './usual-place';

const OTHER_PRODUCTS: readonly (readonly [RegExp, string])[] = [
  [/^\.claude\/|(^|\/)claude(\.local)?\.md$/i, 'Claude Code'],
  [/^\.gemini\/|(^|\/)gemini\.md$/i, 'Gemini CLI'],
  [/^\.cursor(\/|rules$)/, 'Cursor'],
  [/^\.windsurf(\/|rules$)/, 'Windsurf'],
  [/^\.clinerules$/, 'Cline'],
  [/^\.codex\/|AGENTS\.override\.md$/, 'Codex'],
];

const NAME_FORMS: Record<FileKind, string> = {
  skill: '<name>/SKILL.md',
  agent: '<name>.agent.md',
  instructions: '<name>.instructions.md',
  prompt: '<name>.prompt.md',
  hook: '<name>.json',
  plugin: 'plugin.json',
};

/** How many parts a path below its kind's folder may have for every harness, where that is more than one. */
const USUAL_DEPTHS: Partial<Record<FileKind, number>> = { skill: 2, instructions: 6 };

export function otherProductOf(relative: string): string | undefined {
  return OTHER_PRODUCTS.find(([pattern]) => pattern.test(relative))?.[1];
}

/** Why the harness that has these sources does not find a file. */
export async function misplaced(
  stray: Stray,
  sources: readonly FileSource[],
  context: LoadingContext,
): Promise<Finding> {
  const {
    kind,
    scope,
    text: { file },
  } = stray;
  if (scope === 'extension' || scope === 'plugin') {
    const code = kind === 'prompt' ? 'prompt-file' : 'wrong-folder';
    const fix = `Ask the author of the ${scope} to offer it as a skill.`;
    return blocks(code, `This part of the ${scope} is not read.`, fix, { deliberate: true });
  }
  const { places } = context.installation;
  const root = scope === 'workspace' ? places.roots.find((each) => isInside(each.path, file))?.path : undefined;
  const usual = await usualPlace(stray, root, context);

  const outer = kind === 'skill' && (await outerSkill(file, root ?? places.home, context));
  if (outer) return insideSkill(outer, usual, places);
  const ofKind = sources.filter((source) => source.kind === kind);
  if (kind === 'prompt' && ofKind.length === 0) {
    const { shown, quickFix } = usual;
    return blocks('prompt-file', 'It is a prompt file, which only Local reads.', `Make it a skill: ${shown}.`, {
      quickFix,
    });
  }
  const searched = ofKind.find(({ folder }) => folder && isInside(folder, file))?.folder;
  return searched ? inSearchedFolder(stray, searched, usual, places) : elsewhere(stray, root ?? places.home, usual);
}

function insideSkill(outer: string, usual: UsualPlace, places: Places): Finding {
  const shown = displayPath(outer, places);
  const hidesAll = /^skills$/i.test(path.basename(path.dirname(outer)));
  const fix = hidesAll ? `Move ${shown} into a folder of its own.` : usual.fix;
  return blocks('inside-another-skill', `It lies inside the skill ${shown}.`, fix, { deliberate: !hidesAll });
}

function inSearchedFolder(
  { kind, text }: Stray,
  folder: string,
  { fix, quickFix }: UsualPlace,
  places: Places,
): Finding {
  const parts = posixRelative(folder, text.file).split('/');
  if (parts.length > (USUAL_DEPTHS[kind] ?? 1)) {
    return blocks('nested-too-deep', `It lies too deep below ${displayPath(folder, places)}.`, fix, { quickFix });
  }
  const cause = parts.some((part) => part.startsWith('.'))
    ? 'Its name or its folder’s starts with a dot.'
    : `Its name is not of the form ${NAME_FORMS[kind]}.`;
  return blocks('wrong-file-name', cause, fix, { quickFix });
}

function elsewhere({ text: { file }, scope, isFound }: Stray, base: string, usual: UsualPlace): Finding {
  const { shown, fix, quickFix } = usual;
  const relative = posixRelative(base, file);
  const isAmongSources = scope === 'workspace' && /^[^.].*\//.test(relative);
  if (isAmongSources && STANDING_NAME.test(path.basename(file))) return inSubfolder();
  const product = otherProductOf(relative);
  if (product) {
    const advice = usual.isTaken ? `Put what it should know in ${shown}.` : `Copy it to ${shown} to share it.`;
    return blocks('other-product', `It is a file of ${product}.`, advice, { deliberate: true });
  }
  if (path.dirname(usual.file) === path.dirname(file)) {
    return blocks('wrong-file-name', `Its name is not ${path.basename(usual.file)}.`, fix, { quickFix });
  }
  // Out among a project's own folders, such a file is more likely a sample, a fixture or something to publish.
  const deliberate = isAmongSources && !isFound;
  return blocks('wrong-folder', 'It is in a folder that is not searched.', fix, { quickFix, deliberate });
}

function inSubfolder(): Finding {
  const cause =
    'It lies below the root, so a chat starts without it. Copilot adds it once it reads a file in that folder.';
  const fix =
    'For Local, turn on chat.useNestedAgentsMdFiles, or use an instructions file whose applyTo names this folder.';
  return blocks('subfolder-instructions', cause, fix, { deliberate: true });
}

async function outerSkill(file: string, top: string, context: LoadingContext): Promise<string | undefined> {
  const folder = path.dirname(path.dirname(file));
  if (folder === top || !isInside(top, folder)) return undefined;
  const { files } = await context.disk.list(folder);
  return files.includes('SKILL.md') ? path.join(folder, 'SKILL.md') : outerSkill(path.dirname(file), top, context);
}
