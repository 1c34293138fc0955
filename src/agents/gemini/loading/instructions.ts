import path from 'node:path';
import { isInside } from '../../../files/paths';
import type { Disk, TextFile } from '../../../loading/disk';
import { isRecord } from '../../../is-record';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { Mention } from '../../../loading/markdown/mentions';
import { judgeStandingInstructions } from '../../../loading/markdown/shared-findings';
import { foldersUpTo } from '../../../loading/parent-folders';
import type { FileSource, LoadingContext, LoadResult } from '../../../loading/rules';
import { pathsSetting, setting, type GeminiSettings } from '../settings';

const MAX_IMPORT_DEPTH = 5;

/** An import runs from an `@` after white space to the next white space, punctuation included. */
const IMPORT = /(?<!\S)@(\S{1,300})/g;
const WITH_PUNCTUATION = /(?<!\S)@(\S{1,300}\.md[.,;:!?)]+)(?!\S)/g;

const refused = (cause: string, fix?: string, line?: number): Finding =>
  finding('import-refused', { data: { cause }, fix, line });

/** `context.fileName` adds names, and takes none away. */
export function contextFileNames(settings: GeminiSettings): string[] {
  const added = setting(settings, ({ context }) => context?.fileName) ?? [];
  return [...new Set([...added.map((name) => name.trim()).filter(Boolean), 'GEMINI.md'])];
}

/** From the chat's folder, and from each of `context.includeDirectories`, up to the root of its repository. */
export async function contextFolders(
  settings: GeminiSettings,
  { installation, disk }: LoadingContext,
): Promise<string[]> {
  if (!settings.cwd) return [];
  const included = pathsSetting(settings, ({ context }) => context?.includeDirectories, installation);
  const chains = await Promise.all([settings.cwd, ...included].map((folder) => upToBoundary(folder, settings, disk)));
  return [...new Set(chains.flat())];
}

function upToBoundary(folder: string, settings: GeminiSettings, disk: Disk): Promise<string[]> {
  return foldersUpTo(setting(settings, ({ context }) => context?.memoryBoundaryMarkers) ?? ['.git'], folder, disk);
}

export async function instructionSource(
  folder: string,
  names: readonly string[],
  settings: GeminiSettings,
  disk: Disk,
): Promise<Omit<FileSource, 'scope'>> {
  const top = (await upToBoundary(folder, settings, disk)).at(-1) ?? folder;
  const isFlat = setting(settings, ({ context }) => context?.importFormat) === 'flat';
  return {
    kind: 'instructions',
    files: disk.existing(...names.map((name) => path.join(folder, name))),
    judge,
    imports: {
      maxDepth: isFlat ? Infinity : MAX_IMPORT_DEPTH,
      find: (text) => outsideBackticks(text, IMPORT),
      refuse({ written, file }) {
        if (!isInside(top, file))
          return refused('it leads out of the repository, or without one out of this file’s folder');
        return /^[a-z./]/i.test(written)
          ? undefined
          : refused('its path starts with no letter, dot or slash', 'Write a relative path that starts with ./');
      },
    },
  };
}

/** An `AGENTS.md` that no earlier source takes, so that asking about it gives the reason. An import of it overrules this. */
export function sharedInstructions(folder: string, { files: settings }: GeminiSettings, disk: Disk): FileSource {
  const hasOldKey = settings.some(({ file: { value } }) => isRecord(value) && 'contextFileName' in value);
  const unnamed = finding('wrong-file-name', {
    message: `Only GEMINI.md is read, and the names that context.fileName adds.${hasOldKey ? ' The older key contextFileName in settings.json has no effect.' : ''}`,
    fix: 'Put the line @./AGENTS.md in GEMINI.md, or set context.fileName to ["AGENTS.md"] in .gemini/settings.json.',
    deliberate: true,
  });
  const files = disk.existing(path.join(folder, 'AGENTS.md'));
  return { kind: 'instructions', scope: 'workspace', files, judge: () => ({ findings: [unnamed] }) };
}

/** Only backticks make code, so an import in a block that is fenced with tildes is followed. */
function outsideBackticks(text: string, pattern: RegExp): Mention[] {
  const prose = text.replace(/(`{1,10})[^]*?\1/g, (code) => code.replace(/[^\n]+/g, '`'));
  return prose
    .split('\n')
    .flatMap((line, index) => Array.from(line.matchAll(pattern), ([, written = '']) => ({ written, line: index + 1 })));
}

function judge(file: TextFile): LoadResult {
  const result = judgeStandingInstructions(file);
  const spoiled = outsideBackticks(file.text, WITH_PUNCTUATION).map(({ line }) =>
    refused(
      'the punctuation after it is taken for a part of its path',
      'Put a space or a line end after the path.',
      line,
    ),
  );
  return { ...result, findings: [...result.findings, ...spoiled] };
}
