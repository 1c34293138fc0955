// What a file or server tells the agent, in labelled parts that are masked before they leave this file.
import path from 'node:path';
import { posixRelative, rootOf } from '../../files/paths';
import type { Places } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { CheckedFile } from '../../loading/customizations';
import type { Disk, TextFile } from '../../loading/disk';
import { asJson } from '../../loading/json/json-file';
import { bodyOf, readFrontMatter } from '../../loading/markdown/front-matter';
import { parseStrictYaml } from '../../loading/markdown/strict-yaml';
import { maskedConfig } from '../../loading/masked-config';
import { maskedText } from '../../loading/masked-text';
import { withSortedKeys, type Part } from './snapshot';

/** Prose and scripts. Data files, which is where secrets are kept, are listed by name alone. */
const TEXT_TO_KEEP = /\.(md|mdc|[cm]?[jt]s|py|(ba|z)?sh|ps1|cmd|bat|rb|pl|php)$|[\\/]\w[\w-]*$/i;
const MAX_KEPT_PER_SKILL = 30;
const SKILL_WALK = {
  depth: 3,
  maxFolders: 50,
  enters: (name: string) => !/^(\.|node_modules$|__pycache__$)/.test(name),
};

/** The files that an entry's parts are read from, its own first. */
export async function filesOf(checked: CheckedFile, disk: Disk, places: Places): Promise<string[]> {
  const { kind, file, scope, hooks = [] } = checked;
  if (kind === 'skill' && path.basename(file) === 'SKILL.md' && (scope === 'workspace' || scope === 'user')) {
    const beside = await disk.walk(path.dirname(file), SKILL_WALK);
    return [file, ...beside.filter((each) => each !== file && !path.basename(each).startsWith('.'))];
  }
  const bases = [rootOf(file, places) ?? places.roots[0]?.path ?? places.home, path.dirname(file)];
  const scripts = hooks
    .flatMap((hook) => hook.scripts)
    .map((written) => written.replace(/^(~|\$\{?HOME\}?)(?=\/)/, places.home).replace(/^\$\{?\w+\}?\//, ''))
    .flatMap((script) => bases.map((base) => path.resolve(base, script)));
  return [file, ...(await disk.existing(...new Set(scripts)))];
}

export async function fileParts(checked: CheckedFile, files: readonly string[], disk: Disk): Promise<Part[]> {
  const label = (file: string): string => maskedText(posixRelative(path.dirname(checked.file), file));
  const textOf = async (file: string): Promise<string> => {
    const read = await disk.read(file);
    return 'failure' in read ? `The file ${read.reason}.` : read.text;
  };
  const own = await disk.read(checked.file);
  const others = files.slice(1);
  const kept = others.filter((file) => TEXT_TO_KEEP.test(file)).slice(0, MAX_KEPT_PER_SKILL);
  const named = others.filter((file) => !kept.includes(file)).map(label);
  return [
    ...('failure' in own ? [['text', await textOf(checked.file)] satisfies Part] : ownParts(checked, own)),
    ...(await Promise.all(kept.map(async (file): Promise<Part> => [label(file), maskedText(await textOf(file))]))),
    ...(named.length > 0 ? [['other files', named.join('\n')] satisfies Part] : []),
  ];
}

/** One part for each key of a configuration that is masked already. */
export function configParts(masked: unknown): Part[] {
  const sorted = withSortedKeys(masked);
  return Object.entries(isRecord(sorted) ? sorted : {}).map(([key, value]) => [key, asText(value)]);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value, undefined, 2);
}

function ownParts({ kind }: CheckedFile, own: TextFile): Part[] {
  const { file, text } = own;
  if (/\.(json|toml)$/i.test(file)) {
    const config = asJson(own).value;
    // A file with hooks may be the agent's whole settings, of which nothing else is kept.
    return configParts(maskedConfig(kind === 'hook' && isRecord(config) ? config.hooks : config));
  }
  const frontMatter = readFrontMatter(text);
  const fields = frontMatter?.closedAt ? frontMatter.fields : [];
  const header = fields
    .filter(({ key }) => key !== 'description')
    .map(({ key, value, raw, from, to }): Part => {
      // A mapping, such as an agent's own servers, holds secrets as a configuration does.
      const nested =
        value === undefined && parseStrictYaml(frontMatter?.lines.slice(from - 1, to - 1).join('\n') ?? '');
      const parsed = nested ? ('data' in nested ? nested.data[key] : 'Not valid YAML.') : raw;
      return [maskedText(key), asText(maskedConfig(parsed ?? '', key))];
    });
  return [...header, ['text', maskedText(bodyOf(text).trim())]];
}
