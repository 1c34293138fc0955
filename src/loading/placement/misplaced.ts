import path from 'node:path';
import { displayPath, isInside, posixRelative, rootOf } from '../../files/paths';
import type { Places } from '../../installation/installation';
import { agentTitles } from '../by-agent';
import type { FileKind } from '../customizations';
import type { AgentSources } from '../engine/claims';
import { finding, type Finding } from '../findings/finding';
import type { FileSource, LoadingAgent, LoadingContext } from '../rules';
import { hasFixedName, productOwning } from './audience';
import { agentFolders, SHARED_FOLDERS } from './near-misses';
import { usedElsewhere } from './other-uses';
import { isPlainMarkdown, relocationFor, type MissedFile, type Relocation } from './relocation';

const NAME_FORMS: Record<FileKind, string> = {
  skill: '<name>/SKILL.md',
  agent: '<name>.agent.md',
  instructions: '<name>.instructions.md',
  prompt: '<name>.prompt.md',
  hook: '<name>.json',
  plugin: 'plugin.json',
};

/** How many parts a path below its kind's folder usually may have, where that is more than one. */
const USUAL_DEPTHS: Partial<Record<FileKind, number>> = { skill: 2, instructions: 6 };

/** Why an agent in a file's audience does not find it. Undefined if the agent has no place for such a file. */
export async function whyNotFound(
  missed: MissedFile,
  { agent, sources }: AgentSources<FileSource>,
  context: LoadingContext,
): Promise<Finding | undefined> {
  const { kind, scope, text } = missed;
  if (scope === 'extension' || scope === 'plugin') {
    return finding(kind === 'prompt' ? 'prompt-file' : 'wrong-folder', {
      message: `This part of the ${scope} is not read.`,
      fix: `Ask the author of the ${scope} to offer it as a skill.`,
      deliberate: true,
    });
  }
  const { places } = context.installation;
  const root = scope === 'workspace' ? rootOf(text.file, places) : undefined;
  if (scope === 'workspace' && !root) return finding('above-workspace', { fix: agent.loading.howToSearchParents });
  const nested = root && subproject(text.file, root, context);
  if (nested) return finding('below-workspace', { data: { folder: displayPath(nested, places) } });
  const isOrphan = root && missed.finders.length === 0 && !hasFixedName(text.file, context.lineup.products);
  const otherUse = isOrphan && (await usedElsewhere(text.file, root, context));
  if (otherUse) return otherUse;
  const relocation = await relocationFor(missed, agent, root, context);
  if (!relocation) return undefined;

  const outer = kind === 'skill' && (await outerSkill(text.file, root ?? places.home, context));
  if (outer) return insideSkill(outer, relocation, places);
  const ofKind = sources.filter((source) => source.kind === kind);
  const isStray = isAmongSources(root, text.file) && missed.finders.length === 0;
  if (kind === 'prompt' && ofKind.length === 0 && !isStray) {
    const readers = context.lineup.reported.filter(({ isEditorNative }) => isEditorNative);
    const { fix, quickFix } = relocation;
    // Scripts and workflows keep prompts too, as plain Markdown or in the root.
    const isUnfound = missed.finders.length === 0;
    const isTentative = isPlainMarkdown(missed) || (isUnfound && path.dirname(text.file) === root);
    const message = isUnfound ? 'Prompt files are not read.' : undefined;
    return finding('prompt-file', { data: { readers: agentTitles(readers) }, message, fix, quickFix, isTentative });
  }
  const searched = ofKind.find(({ folder }) => folder && isInside(folder, text.file))?.folder;
  return searched && !hasFixedName(text.file, context.lineup.products)
    ? inSearchedFolder(missed, searched, relocation, places)
    : elsewhere(missed, agent, root, relocation, context);
}

/** The title of the product that a file is written for, if that is not this agent's. */
export function otherProductOwning(
  file: string,
  { loading }: LoadingAgent,
  context: LoadingContext,
): string | undefined {
  const product = productOwning(file, context);
  return product === loading.product ? undefined : product?.title;
}

function insideSkill(outer: string, relocation: Relocation, places: Places): Finding {
  const hidesAll = /^skills$/i.test(path.basename(path.dirname(outer)));
  const data = { outer: displayPath(outer, places) };
  return finding('inside-another-skill', { data, fix: hidesAll ? undefined : relocation.fix, deliberate: !hidesAll });
}

function inSearchedFolder(
  { kind, text }: MissedFile,
  folder: string,
  { fix, quickFix }: Relocation,
  places: Places,
): Finding {
  const parts = posixRelative(folder, text.file).split('/');
  if (parts.length > (USUAL_DEPTHS[kind] ?? 1)) {
    return finding('nested-too-deep', { data: { folder: displayPath(folder, places) }, fix, quickFix });
  }
  const message = parts.some((part) => part.startsWith('.'))
    ? 'Its name or its folder’s starts with a dot.'
    : undefined;
  return finding('wrong-file-name', { data: { name: `of the form ${NAME_FORMS[kind]}` }, message, fix, quickFix });
}

function elsewhere(
  { text: { file }, finders }: MissedFile,
  agent: LoadingAgent,
  root: string | undefined,
  { file: target, shown, isTaken, fix, quickFix }: Relocation,
  context: LoadingContext,
): Finding {
  const isFixedName = hasFixedName(file, context.lineup.products);
  // `.github/workflows/AGENTS.md` is about that folder, while `.github/AGENTS.md` may be meant for the whole project.
  const isDeep = root !== undefined && posixRelative(root, file).split('/').length > 2;
  const product = otherProductOwning(file, agent, context);
  if (isFixedName && (isDeep || isAmongSources(root, file))) {
    const { belowRoot } = agent.loading;
    const isReadByName = !product || belowRoot?.addedOnRead?.test(path.basename(file)) || agent.isEditorNative;
    const fix = `Put what it should know in ${path.basename(target)} beside it.`;
    if (!isReadByName) return finding('other-product', { data: { product }, fix });
    return finding('subfolder-instructions', { message: belowRoot?.message, fix: belowRoot?.fix });
  }
  if (product) {
    const data = { product, path: shown };
    return finding('other-product', { data, fix: isTaken ? `Put what it should know in ${shown}.` : undefined });
  }
  if (path.dirname(target) === path.dirname(file)) {
    return finding('wrong-file-name', { data: { name: path.basename(target) }, fix, quickFix });
  }
  // Outside the agents' hidden folders, a file is more likely a sample, a fixture or something to publish.
  const deliberate = isAmongSources(root, file) && finders.length === 0;
  // Many agents that this check does not know keep files of every kind in the shared folders.
  const isTentative =
    root !== undefined && (isFixedName || SHARED_FOLDERS.some((name) => isInside(path.join(root, name), file)));
  return finding('wrong-folder', { fix, quickFix, deliberate, isTentative });
}

/** Whether a file lies in one of the project's own folders, not in its root or in a hidden folder such as `.github`. */
function isAmongSources(root: string | undefined, file: string): boolean {
  return root !== undefined && /^[^.].*\//.test(posixRelative(root, file));
}

/** The subfolder of the workspace in whose own `.github` or the like a file lies. */
function subproject(file: string, root: string, { lineup }: LoadingContext): string | undefined {
  const known = agentFolders(lineup.products);
  const parts = posixRelative(root, file).split('/');
  const at = parts.findIndex((part) => known.includes(part));
  return at > 0 ? path.join(root, ...parts.slice(0, at)) : undefined;
}

async function outerSkill(file: string, top: string, context: LoadingContext): Promise<string | undefined> {
  const folder = path.dirname(path.dirname(file));
  if (folder === top || !isInside(top, folder)) return undefined;
  const { files } = await context.disk.list(folder);
  return files.includes('SKILL.md') ? path.join(folder, 'SKILL.md') : outerSkill(path.dirname(file), top, context);
}
