import { AGENTS } from '../agents';
import { rootOf } from '../files/paths';
import type { Installation } from '../installation/installation';
import { agentIds } from '../loading/by-agent';
import { checkCustomizations } from '../loading/check-customizations';
import type { Customizations } from '../loading/customizations';
import { Disk } from '../loading/disk';
import { workspaceFiles } from '../loading/placement/near-misses';
import type { Lineup, LoadingContext } from '../loading/rules';
import { once } from '../once';
import { InputError, type QuickFix } from '../problem';
import { Draft } from './draft';
import { harmOnDisk, harmToLoading, isLinked } from './harm';
import { relinked, type LinkingFile } from './relink';

export interface Outcome {
  /** The draft with its links kept whole, which is what gets written. */
  readonly patch: Draft;
  /** What it would make worse, as a sentence or two. */
  readonly harm?: string;
  /** What every agent would make of the files. */
  readonly after: Customizations;
}

/** Tries fixes in memory, against one reading of the disk. */
export class Trial {
  /** The disk as it is. */
  readonly start: Draft;
  private readonly checks = new WeakMap<Draft, Promise<Customizations>>();

  /** With `kinds` in its context it sees only files of those kinds, so its patches are not for writing. */
  constructor(readonly context: LoadingContext) {
    this.start = new Draft(context.disk);
  }

  /** What the agents in play make of a draft. */
  check(draft: Draft): Promise<Customizations> {
    const checked =
      this.checks.get(draft) ?? checkCustomizations(this.context.installation, this.context.lineup, draft);
    this.checks.set(draft, checked);
    return checked;
  }

  async ofFix(file: string, fix: QuickFix): Promise<Outcome> {
    return this.of(await this.start.withFix(file, fix));
  }

  /** The draft as it is to be written. Throws where it would make anything worse. */
  async harmless(draft: Draft): Promise<Outcome> {
    const outcome = await this.of(draft);
    if (outcome.harm) throw new InputError(`Nothing was changed. ${outcome.harm}`);
    return outcome;
  }

  async of(draft: Draft): Promise<Outcome> {
    const { installation, lineup } = this.context;
    const patch = draft.moves.length > 0 ? await relinked(draft, await this.linkingFiles()) : draft;
    const [before, after] = await Promise.all([this.before(), this.checkForAll(patch)]);
    const files = before.files.map(({ file }) => file);
    const harm =
      (await harmOnDisk(patch, files, installation.places)) ??
      harmToLoading(before, after, patch.moves, agentIds(lineup.inPlay));
    return { patch, harm, after };
  }

  /** What every agent makes of a draft, with no finding silenced. */
  checkForAll(disk: Disk): Promise<Customizations> {
    const { installation, lineup } = this.context;
    const settings = { ...installation.settings, 'problems.ignore': [] };
    const everyAgent = { ...lineup, inPlay: AGENTS, reported: AGENTS };
    return checkCustomizations({ ...installation, settings }, everyAgent, disk, undefined, this.context.kinds);
  }

  /** What every agent makes of the files as they are. */
  readonly before = once(() => this.checkForAll(this.context.disk));

  private readonly linkingFiles = once(async (): Promise<LinkingFile[]> => {
    const { places } = this.context.installation;
    const own = (await this.before()).files.filter(({ scope }) => scope === 'workspace' || scope === 'user');
    const customizations = new Set(own.map(({ file }) => file));
    const all = [...new Set([...customizations, ...(this.context.kinds ? [] : await workspaceFiles(this.context))])];
    const markdown = all.filter((file) => /\.(mdc?|markdown)$/i.test(file) || /\.md\.txt$/i.test(file));
    const linked = await Promise.all(markdown.map((file) => isLinked(file, places)));
    return markdown
      .filter((_, at) => !linked[at])
      .map((file) => ({ file, root: rootOf(file, places), isCustomization: customizations.has(file) }));
  });
}

/** Tries fixes for the agents in play. */
export function trialOf(
  { installation, roster }: { installation: Installation; roster: Lineup },
  disk = new Disk(),
): Trial {
  return new Trial({ installation, lineup: roster, disk });
}
