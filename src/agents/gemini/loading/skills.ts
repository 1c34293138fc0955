import { compact } from '../../../compact';
import type { Disk, TextFile } from '../../../loading/disk';
import { switchedOff } from '../../../loading/findings/finding';
import { missingDescription, missingName, requiredFrontMatter } from '../../../loading/markdown/shared-findings';
import { parseStrictYaml } from '../../../loading/markdown/strict-yaml';
import { listEntry, nameByPath, skillSlug } from '../../../loading/names';
import type { FileSource, LoadResult } from '../../../loading/rules';
import { joinedSetting, setting, type GeminiSettings } from '../settings';

/** A skill lies in the folder itself or one below it. */
export function skillSource(folder: string, settings: GeminiSettings, disk: Disk): Omit<FileSource, 'scope'> {
  const enters = (name: string): boolean => !name.startsWith('.') && name !== 'node_modules';
  return {
    kind: 'skill',
    folder,
    isUnordered: true,
    files: disk.find(folder, /^SKILL\.md$/, { depth: 1, enters }),
    judge: (file) => judgeSkill(file, settings),
  };
}

function judgeSkill(file: TextFile, settings: GeminiSettings): LoadResult {
  const frontMatter = requiredFrontMatter(file);
  if ('code' in frontMatter) return { findings: [frontMatter] };
  const { name: written, description } = readFields(frontMatter.lines.slice(1).join('\n'));
  if (written === undefined || description === undefined) {
    const slug = skillSlug(nameByPath('skill', file.file));
    return {
      findings: compact(
        written === undefined && missingName(slug),
        description === undefined && missingDescription(file),
      ),
    };
  }
  const name = written.replace(/[:\\/<>*?"|]/g, '-');
  const isDisabled = joinedSetting(settings, ({ skills }) => skills?.disabled).some(
    (each) => each.toLowerCase() === name.toLowerCase(),
  );
  return {
    name,
    identity: name,
    delivery: 'on-request',
    promptText: listEntry('skill', { name, description, location: file.file }),
    findings: compact(
      setting(settings, ({ skills }) => skills?.enabled) === false && switchedOff('skills.enabled in settings.json'),
      isDisabled && switchedOff('skills.disabled in settings.json', 'Run “gemini skills enable” on it.'),
    ),
  };
}

/** Where YAML does not give two texts, any line that starts with the key will do, in any letter case. */
function readFields(source: string): { name?: string; description?: string } {
  const parsed = parseStrictYaml(source);
  const { name, description } = 'data' in parsed ? parsed.data : {};
  if (typeof name === 'string' && typeof description === 'string') return { name, description };
  const onLine = (key: string): string | undefined =>
    [...source.matchAll(new RegExp(`^[ \\t]*${key}[ \\t]*:(.*)`, 'gim'))]
      .at(-1)?.[1]
      ?.trim()
      .replace(/^(["'])(.*)\1$/, '$2');
  return { name: onLine('name'), description: onLine('description') };
}
