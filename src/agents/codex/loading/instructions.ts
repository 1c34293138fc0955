import path from 'node:path';
import { compact } from '../../../compact';
import { displayPath, isInside } from '../../../files/paths';
import type { TextFile } from '../../../loading/disk';
import { finding, isBlocked } from '../../../loading/findings/finding';
import { judgeStandingInstructions } from '../../../loading/markdown/shared-findings';
import type { FileSource, LoadingContext, LoadResult } from '../../../loading/rules';
import type { CodexConfig } from '../config';
import { codexHome } from '../home';

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

const DISTRUSTED = finding('untrusted-workspace', {
  message: 'The user-level config.toml marks the project as untrusted.',
  fix: 'Set its trust_level to "trusted" there.',
});

/** One file from the home, and one from each folder between the project's root and the chat's, up to a shared limit. */
export async function instructionSources(
  { folders, trust, values, baseInstructions }: CodexConfig,
  { installation, disk }: LoadingContext,
): Promise<FileSource[]> {
  const source = (
    scope: FileSource['scope'],
    files: string[],
    winner: string | undefined,
    judge: FileSource['judge'],
  ): FileSource => ({
    kind: 'instructions',
    scope,
    files: Promise.resolve(files),
    findings: compact(scope === 'workspace' && trust === 'untrusted' && DISTRUSTED),
    judge(file) {
      if (winner === undefined || files.indexOf(file.file) <= files.indexOf(winner)) return judge(file);
      return {
        findings: [finding('hidden-by-another', { data: { winner: displayPath(winner, installation.places) } })],
      };
    },
  });
  const textOf = async (file: string | undefined): Promise<string> => {
    const read = file === undefined ? undefined : await disk.read(file);
    return read && 'text' in read ? read.text : '';
  };

  // In the home, unlike in a project, an empty file hides nothing.
  const own = await disk.existing(...NAMES.map((name) => path.join(codexHome(installation), name)));
  const ownTexts = await Promise.all(own.map(textOf));
  const sources = [
    source(
      'user',
      own,
      own.find((_, index) => ownTexts[index]?.trim()),
      judgeStandingInstructions,
    ),
  ];

  const limit = values.project_doc_max_bytes;
  const names = new Set([...NAMES, ...values.project_doc_fallback_filenames.filter((name) => !/[\\/]/.test(name))]);
  let used = 0;
  for (const folder of folders.toReversed()) {
    const files = await disk.existing(...[...names].map((name) => path.join(folder, name)));
    const room = Math.max(0, limit - used);
    sources.push(source('workspace', files, files[0], (file) => withinLimit(file, room, limit)));
    used += Buffer.byteLength(await textOf(files[0]));
  }
  // `model_instructions_file` takes the place of Codex's own instructions, whatever the limit and the trust.
  const isInProject = folders.some((folder) => baseInstructions && isInside(folder, baseInstructions));
  const files = disk.existing(...compact(baseInstructions));
  return [
    { kind: 'instructions', scope: isInProject ? 'workspace' : 'user', files, judge: judgeStandingInstructions },
    ...sources,
  ];
}

function withinLimit(file: TextFile, room: number, limit: number): LoadResult {
  const result = judgeStandingInstructions(file);
  const bytes = Buffer.from(file.text);
  if (bytes.length <= room || isBlocked(result.findings)) return result;
  const promptText = bytes.subarray(0, room).toString();
  const cut = finding('instructions-cut', {
    data: { limit: limit.toLocaleString('en-US'), setting: 'project_doc_max_bytes in config.toml' },
    line: promptText.split('\n').length,
    effect: room === 0 ? 'blocks' : 'degrades',
  });
  return { ...result, promptText, findings: [...result.findings, cut] };
}
