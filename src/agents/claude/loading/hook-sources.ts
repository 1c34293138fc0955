import path from 'node:path';
import { compact } from '../../../compact';
import { finding } from '../../../loading/findings/finding';
import { eventsOf } from '../../../loading/json/hook-file';
import { asJson } from '../../../loading/json/json-file';
import type { FileSource, LoadingContext } from '../../../loading/rules';
import { claudeHome } from '../home';
import type { Project } from '../project';
import { scopeOf } from '../settings';
import { judgeHooks } from './hooks';

/** A settings file is listed for its hooks, or for the fault that makes Claude Code pass over it. */
export function hookSources({ settings }: Project): FileSource[] {
  return settings
    .filter(({ json, fault }) => fault ?? eventsOf(json).length > 0)
    .map(({ json, level, fault }) => ({
      kind: 'hook',
      scope: scopeOf(level),
      files: Promise.resolve([json.file]),
      judge: () => (fault ? { findings: [fault] } : judgeHooks(json)),
    }));
}

/** The places that people take for those of hooks, after the pattern of plugins or of the project's files. */
export function strayHookSources({ folder }: Project, { installation, disk }: LoadingContext): FileSource[] {
  const stray = finding('wrong-folder', {
    message: 'Hooks are read only from settings.json, a project’s settings.local.json and plugins.',
    fix: 'Move its "hooks" into the settings.json of that .claude folder.',
  });
  const source = (scope: 'user' | 'workspace', base: string, ...more: string[]): FileSource => ({
    kind: 'hook',
    scope,
    files: disk.existing(
      ...['hooks.json', 'hooks/hooks.json', 'settings.jsonc', ...more].map((name) => path.join(base, name)),
    ),
    judge: (file) => (eventsOf(asJson(file)).length > 0 ? { findings: [stray] } : undefined),
  });
  return compact(
    source('user', claudeHome(installation), 'settings.local.json'),
    folder !== undefined && source('workspace', path.join(folder, '.claude')),
  );
}
