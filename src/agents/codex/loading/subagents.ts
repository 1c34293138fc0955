import path from 'node:path';
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { TextFile } from '../../../loading/disk';
import { finding, type Finding } from '../../../loading/findings/finding';
import { asJson, tomlFault } from '../../../loading/json/json-file';
import type { FileSource, LoadingContext, LoadResult } from '../../../loading/rules';
import { oneLine } from '../../../text/markdown';
import { fileSetting, resolveIn, valuesIn, type CodexConfig, type Layer } from '../config';
import { isSubagentKey, subagentFault } from '../schema';

const NOT_TOML = finding('wrong-file-name', {
  message: 'A subagent here is a TOML file, not Markdown.',
  fix: 'Write it as <name>.toml, with name, description and developer_instructions.',
});

/** The files in a layer's `agents`, and those that its `[agents.NAME]` tables name in `config_file`. */
export function subagentSource(
  layer: Layer,
  { values }: CodexConfig,
  { installation, disk }: LoadingContext,
): Pick<FileSource, 'kind' | 'folder' | 'files' | 'judge'> {
  const folder = path.join(layer.folder, 'agents');
  const declared = new Map(
    // A project that is not trusted yet has none of its tables among the values that count.
    Object.entries({ ...valuesIn(layer).agents, ...values.agents }).flatMap(
      ([name, { config_file: file, description } = {}]) =>
        file && layer.config && fileSetting([layer.config], ['agents', name, 'config_file'])
          ? [[resolveIn(layer.config, file, installation), { name, description }] as const]
          : [],
    ),
  );
  const found = disk.find(folder, /\.(toml|md)$/i, {});
  return {
    kind: 'agent',
    folder,
    files: found.then((files) => [...declared.keys(), ...files]),
    judge: (file) => judgeSubagent(file, declared.get(file.file)),
  };
}

function judgeSubagent(text: TextFile, declared: object | undefined): LoadResult | undefined {
  if (!text.file.endsWith('.toml')) return text.text.startsWith('---') ? { findings: [NOT_TOML] } : undefined;
  const file = asJson(text);
  const syntax = tomlFault(file);
  if (syntax) return { findings: [syntax] };
  const written = isRecord(file.value) ? file.value : {};
  const fields: Record<string, unknown> = { ...declared, ...written };
  const textIn = (key: string): string => (typeof fields[key] === 'string' ? fields[key].trim() : '');
  const lacking = ['name', 'description', ...(declared ? [] : ['developer_instructions'])].filter(
    (key) => !textIn(key),
  );
  const unknown = Object.keys(written).filter((key) => !isSubagentKey(key));
  const mistyped = subagentFault(written);
  const findings: Finding[] = compact(
    ...lacking.map((key) =>
      finding('missing-field', { data: { key }, fix: `Add ${key} = "…" above its first table.` }),
    ),
    ...unknown.map((key) => finding('rejected-key', { data: { key: oneLine(key, 60) }, line: file.lineOf([key]) })),
    mistyped && finding('wrong-type', { message: mistyped.message, fix: mistyped.fix, line: file.lineOf(mistyped.at) }),
  );
  const [name, description] = [textIn('name'), textIn('description')];
  if (findings.length > 0) return { name, description, findings };
  return {
    name,
    description,
    identity: name,
    isSubagentOnly: true,
    delivery: 'on-request',
    promptText: `${name}: {\n${description}\n}\n`,
    findings,
  };
}
