import { compact } from '../../../compact';
import { posixRelative } from '../../../files/paths';
import { isRecord } from '../../../is-record';
import type { Disk, TextFile } from '../../../loading/disk';
import { byteOrderMark } from '../../../loading/findings/encoding';
import { finding } from '../../../loading/findings/finding';
import { asJson, tomlFault } from '../../../loading/json/json-file';
import type { FileSource, LoadResult } from '../../../loading/rules';

const NOT_TOML = finding('wrong-file-name', {
  message: 'A command here is a TOML file, not Markdown.',
  fix: 'Write it as <name>.toml, with its text in prompt = """…""".',
});

/** The person's slash commands: `git/commit.toml` is `/git:commit`. */
export function commandSource(folder: string, disk: Disk): Omit<FileSource, 'scope'> {
  return {
    kind: 'prompt',
    folder,
    files: disk.find(folder, /\.toml$|^(?!README).*\.md$/, {}),
    judge: (file) =>
      judgeCommand(
        file,
        posixRelative(folder, file.file)
          .replace(/\.\w+$/, '')
          .replace(/[^\w./-]/g, '_')
          .replaceAll('/', ':'),
      ),
  };
}

function judgeCommand(text: TextFile, name: string): LoadResult {
  if (!text.file.endsWith('.toml')) return { name, findings: [NOT_TOML] };
  const file = asJson(text);
  const { prompt, description } = isRecord(file.value) ? file.value : {};
  const fault = tomlFault(file) ?? (file.hadBom ? byteOrderMark() : undefined);
  if (fault) return { name, findings: [fault] };
  const findings = compact(
    prompt === undefined &&
      finding('missing-field', { data: { key: 'prompt' }, fix: 'Add prompt = """…""" above its first table.' }),
    ...Object.entries({ prompt, description })
      .filter(([, value]) => value !== undefined && typeof value !== 'string')
      .map(([key]) => finding('wrong-type', { data: { key, type: 'a text' }, line: file.lineOf([key]) })),
  );
  // Two commands with one name both stay, under longer names.
  return {
    name,
    description: typeof description === 'string' ? description : undefined,
    delivery: 'on-request',
    findings,
  };
}
