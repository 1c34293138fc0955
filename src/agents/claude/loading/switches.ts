// The settings that switch off hooks, skills and subagents that would otherwise load.
import { compact } from '../../../compact';
import { displayPath } from '../../../files/paths';
import type { Places } from '../../../installation/installation';
import { switchedOff, type Finding } from '../../../loading/findings/finding';
import type { FileSource, ServerSource } from '../../../loading/rules';
import type { Project } from '../project';
import { firstSet } from '../settings';
import type { ClaudeSettings } from '../settings-schema';

/** The finding for a setting that `isOff` holds for in any file, which names that file. */
export function offBy(
  setting: string,
  isOff: (values: ClaudeSettings) => boolean | undefined,
  fix: string,
  { settings }: Project,
  places: Places,
): Finding | undefined {
  const file = settings.find(({ values }) => isOff(values))?.json.file;
  return file === undefined ? undefined : switchedOff(`${setting} in ${displayPath(file, places)}`, fix);
}

/** The finding for the first of these rules that is under `permissions.deny`. */
export function deniedBy(rules: readonly string[], project: Project, places: Places): Finding | undefined {
  const findings = rules.map((rule) =>
    offBy(
      'permissions.deny',
      ({ permissions }) => permissions?.deny?.includes(rule),
      `Remove the rule ${rule} there.`,
      project,
      places,
    ),
  );
  return findings.find(Boolean);
}

export function withSwitches(
  source: FileSource | ServerSource,
  project: Project,
  places: Places,
): FileSource | ServerSource {
  if (source.kind === 'server') return source;
  return {
    ...source,
    judge(file) {
      const result = source.judge(file);
      return (
        result && {
          ...result,
          findings: compact(...result.findings, switchFor(source.kind, result.name ?? '', project, places)),
        }
      );
    },
  };
}

function switchFor(kind: FileSource['kind'], name: string, project: Project, places: Places): Finding | undefined {
  if (kind === 'hook')
    return offBy(
      'disableAllHooks',
      (values) => values.disableAllHooks,
      'Remove disableAllHooks there.',
      project,
      places,
    );
  if (kind === 'agent') return deniedBy(['Agent', 'Task', `Agent(${name})`, `Task(${name})`], project, places);
  if (kind !== 'skill') return undefined;
  const override = firstSet(project.settings, ({ skillOverrides }) => skillOverrides?.[name]);
  return override?.value === 'off' || override?.value === 'user-invocable-only'
    ? switchedOff(`skillOverrides in ${displayPath(override.file, places)}`, 'Type /skills and turn it on.')
    : deniedBy(['Skill'], project, places);
}
