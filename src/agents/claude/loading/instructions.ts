import path from 'node:path';
import picomatch from 'picomatch';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import type { Disk, TextFile } from '../../../loading/disk';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { mentionsIn, type Mention } from '../../../loading/markdown/mentions';
import { ancestors, pathsIn } from '../../../loading/parent-folders';
import type { FileSource, ImportRules, LoadingContext, LoadResult } from '../../../loading/rules';
import type { ScopedPath } from '../../../loading/scoped-paths';
import { claudeHome, managedFolder } from '../home';
import type { Project } from '../project';
import { firstSet, memberAt } from '../settings';
import { judgeMemory, judgeRule, withoutComments } from './markdown';

const OWN_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const SHARED_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];

/** The built-in plugin that reads `AGENTS.md` goes by both. */
const AGENTS_MD_PLUGIN = ['agents-md@builtin', 'cc-plugin-agents-md@builtin'];

const IMPORTED_SUFFIXES = new Set(
  `md txt text json yaml yml toml xml csv html css scss js ts tsx jsx mjs cjs mts py rb go rs java kt c cpp h cs swift sh
  ps1 env ini cfg conf sql graphql proto vue svelte php lua r dart ex make gradle rst adoc org tex lock log diff patch
  htm sass less cts pyi kts scala cc hpp bash zsh fish bat cmd properties gql astro pl exs erl hs cmake`.split(/\s+/),
);

/** Instructions come from the person's folder, and from the project's and every folder above it. */
export async function instructionSources(project: Project, context: LoadingContext): Promise<FileSource[]> {
  const { installation, disk } = context;
  const home = claudeHome(installation);
  const upward = (...names: string[]): ScopedPath[] =>
    pathsIn(project.folder ? ancestors(project.folder) : [], installation.places.home, ...names).filter(
      (place) => !isInside(home, place.path),
    );
  const source = (place: ScopedPath, judge: (file: TextFile) => LoadResult, files: Promise<string[]>): FileSource => ({
    kind: 'instructions',
    scope: place.scope,
    files,
    imports: importRules(place, project),
    judge(file) {
      const result = judge(file);
      return { ...result, findings: compact(...result.findings, excluded(file.file, project)) };
    },
  });
  const memory = (place: ScopedPath): FileSource => source(place, judgeMemory, disk.existing(place.path));
  const rules = async (place: ScopedPath): Promise<FileSource[]> => {
    const files = await disk.find(place.path, /\.md$/, {});
    const linkedOut =
      place.scope === 'user' ? [] : await linksOutside(files, path.join(place.path, '../..'), project, disk);
    return [
      { ...source(place, judgeRule, Promise.resolve(linkedOut)), findings: [LINKED_OUT] },
      { ...source(place, judgeRule, Promise.resolve(files)), folder: place.path },
    ];
  };
  const whyNotShared = await whySharedAreUnread(upward(...OWN_NAMES), project, context);
  return [
    { ...memory({ scope: 'user', path: path.join(managedFolder(installation), 'CLAUDE.md') }), documentedOnly: true },
    memory({ scope: 'user', path: path.join(home, 'CLAUDE.md') }),
    ...upward(...OWN_NAMES).map(memory),
    ...upward(...SHARED_NAMES).map((place) => ({ ...memory(place), findings: compact(whyNotShared) })),
    ...(
      await Promise.all(
        [{ scope: 'user', path: path.join(home, 'rules') } as const, ...upward('.claude/rules')].map(rules),
      )
    ).flat(),
  ];
}

const LINKED_OUT = finding('wrong-folder', {
  message: 'It is a link to a file outside the project, and those have not been approved.',
  fix: 'Copy the file into the project, or link it from ~/.claude/rules.',
});

async function linksOutside(files: readonly string[], folder: string, project: Project, disk: Disk): Promise<string[]> {
  if (project.hasClaudeMdExternalIncludesApproved) return [];
  const [real = folder, ...targets] = await Promise.all([folder, ...files].map((each) => disk.realPath(each)));
  return files.filter((_, index) => !isInside(real, targets[index] ?? real));
}

/** By default `AGENTS.md` stands in only where the project has no instructions of Claude Code's own, in any folder. */
async function whySharedAreUnread(
  own: readonly ScopedPath[],
  project: Project,
  { installation, disk }: LoadingContext,
): Promise<Finding | undefined> {
  const choice = firstSet(project.settings, ({ pluginConfigs }) =>
    AGENTS_MD_PLUGIN.map((id) => memberAt(pluginConfigs, id, 'options', 'instructionFiles')).find(Boolean),
  );
  if (choice?.value === 'claude-md-and-agents-md') return undefined;
  if (choice?.value === 'claude-md') {
    return switchedOff(`instructionFiles in ${displayPath(choice.file, installation.places)}`, 'Remove that option.');
  }
  const texts = await Promise.all(own.map((place) => disk.read(place.path)));
  const winner = texts.find(
    (text): text is TextFile => 'text' in text && judgeMemory(text).promptText !== '' && !excluded(text.file, project),
  );
  if (!winner) return undefined;
  const shown = displayPath(winner.file, installation.places);
  const message = `It is read only where there is no CLAUDE.md or CLAUDE.local.md, and there is ${shown}.`;
  return finding('hidden-by-another', {
    message,
    fix: `Import it in ${shown}, with a line such as @AGENTS.md.`,
    deliberate: true,
  });
}

function excluded(file: string, { settings }: Project): Finding | undefined {
  const patterns = settings.flatMap(({ values }) => values.claudeMdExcludes ?? []).filter(Boolean);
  const isExcluded = picomatch.isMatch(file.replaceAll('\\', '/'), patterns, { dot: true });
  return isExcluded
    ? switchedOff('claudeMdExcludes in Claude Code’s settings', 'Remove its pattern there.')
    : undefined;
}

/** A project's imports must stay in the starting folder until the person approves others. */
function importRules({ scope }: ScopedPath, project: Project): ImportRules {
  const bounds = scope === 'user' || project.hasClaudeMdExternalIncludesApproved ? undefined : project.folder;
  return {
    maxDepth: 4,
    find: importsIn,
    refuse({ file }) {
      const suffix = path.extname(file).slice(1).toLowerCase();
      if (suffix && !IMPORTED_SUFFIXES.has(suffix)) {
        const data = { cause: 'its suffix is not that of a known kind of text' };
        return finding('import-refused', { data, fix: 'Put the text in a .md file, and import that.' });
      }
      if (excluded(file, project)) {
        const data = { cause: 'claudeMdExcludes in Claude Code’s settings matches it' };
        return finding('import-refused', { data, fix: 'Remove its pattern there.', deliberate: true });
      }
      if (!bounds || isInside(bounds, file)) return undefined;
      return finding('import-refused', {
        data: { cause: 'it leads outside the folder that Claude Code starts in, and that has not been approved' },
        fix: 'Start claude there and allow external imports when it asks, or copy the file into that folder.',
      });
    },
  };
}

/** An `@` counts at the start of a word, of emphasis or of a link's text, but not in a block of code or HTML, and only before a path that starts in ASCII. */
function importsIn(text: string): Mention[] {
  const prose = withoutComments(text).replace(
    /(?<=\n\n)(?:(?: {4}|\t)(?!\s*[-*+\d]).*|<[a-z]+[ >].*(?:\n.+)*)/g,
    (block) => block.replace(/.+/g, ''),
  );
  return mentionsIn(prose, /(?<=^|[\s*[|]|(?<!\w)_)@(?=[\w./~-])((?:\\ |[^\s\\`*\]|]){1,300})/g).flatMap(
    ({ written, line }) => {
      const target = written.replace(/#.*|[.,;:!?)_]+$/, '').replaceAll('\\ ', ' ');
      return target ? [{ written: target, line }] : [];
    },
  );
}
