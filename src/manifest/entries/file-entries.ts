import type { CheckedFile, CheckedServer, Customizations, AgentId } from '../../loading/customizations';
import { forEachHarness } from '../../loading/engine/conclude';
import type { Extension } from '../../installation/installation';
import { capabilitiesOf } from '../../capabilities/infer';
import { stateOf, type Entry, type Obstacle, type Source, type State } from '../manifest';
import { needObstacle } from './editor-obstacles';

const SCOPE_NAMES = { workspace: 'Workspace', user: 'User', extension: 'Extension', plugin: 'Plugin' };

const SILENCED: Obstacle = {
  reason: 'No harness loads it, and the finding that says why is silenced.',
  fix: 'Remove its entry from selfKnowledge.problems.ignore to see the cause.',
};

/** Skills, agents, instructions, prompts, hooks and plugins. */
export function fileEntries({ files }: Customizations, extensions: readonly Extension[]): Entry[] {
  return files.flatMap((file): Entry[] => {
    if (file.kind === 'server') return [];
    const { kind, name, description, userInvocable, modelInvocable } = file;
    const isCommand = userInvocable && (kind === 'skill' || kind === 'prompt');
    const entry = {
      ...checked(file, extensions),
      aliases: isCommand ? [`/${name}`, file.path] : [file.path],
      description,
      capabilities: kind === 'skill' ? capabilitiesOf(name, description) : [],
    };
    if (kind === 'plugin') return [{ kind: 'extension', ...entry, builtin: false, adds: [], tools: [], help: [] }];
    return [{ kind, ...entry, userInvocable, modelInvocable }];
  });
}

type CheckedPart = Pick<Entry, 'name' | 'source' | 'harnesses' | 'needs' | 'findings' | 'file' | 'line'>;

/** What every entry takes from the check of its file. */
export function checked(item: CheckedFile | CheckedServer, extensions: readonly Extension[]): CheckedPart & State {
  const needs = 'needs' in item ? item.needs : [];
  const harnesses = forEachHarness((id) => isLeftToPerson(item, id) || item.loads[id]);
  const loadsNowhere = Object.values(harnesses).every((loads) => loads === false);
  const cause = item.problems.find(({ blocks }) => blocks) ?? item.problems[0];
  const notLoaded = cause ? { reason: cause.message, fix: cause.fix } : SILENCED;
  return {
    name: item.name,
    source: sourceOf(item, extensions),
    ...stateOf(loadsNowhere ? notLoaded : needObstacle(needs)),
    harnesses,
    needs,
    // A quick fix holds lines of the file, which may hold a secret.
    findings: item.problems.map(({ code, severity, line, message, fix, harnesses, blocks }) => {
      return { code, severity, line, message, fix, harnesses, blocks };
    }),
    file: item.file,
    line: 'line' in item ? item.line : 1,
  };
}

/** The model is not told of it, but it works when the person picks or types it. */
function isLeftToPerson(item: CheckedFile | CheckedServer, harness: AgentId): boolean {
  const causes = item.problems.filter(({ blocks, harnesses }) => blocks && harnesses.includes(harness));
  const isInvocable = 'userInvocable' in item && item.userInvocable;
  return isInvocable && causes.length > 0 && causes.every(({ code }) => code === 'model-invocation-off');
}

function sourceOf({ scope, provider }: CheckedFile | CheckedServer, extensions: readonly Extension[]): Source {
  if (scope !== 'extension') return { type: scope, name: provider ?? SCOPE_NAMES[scope] };
  const name = extensions.find(({ id }) => id === provider)?.name ?? provider ?? SCOPE_NAMES[scope];
  return { type: scope, name, id: provider };
}
