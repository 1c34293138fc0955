import { capabilitiesOf } from '../../capabilities/infer';
import { agentTitles, byAgent } from '../../loading/by-agent';
import type { AgentId, CheckedFile, CheckedServer, Customizations } from '../../loading/customizations';
import { typedAs } from '../../loading/names';
import type { LoadingAgent } from '../../loading/rules';
import { withoutFileText } from '../../problem';
import { stateOf, type Entry, type Obstacle, type Source, type State } from '../manifest';
import { needObstacle } from './editor-obstacles';
import type { ToolFacts } from './tool-entries';

const SCOPE_NAMES = {
  workspace: 'Workspace',
  user: 'User',
  extension: 'Extension',
  plugin: 'Plugin',
  agent: 'Agent',
};

const SILENCED: Obstacle = {
  reason: 'No harness loads it, and the finding that says why is silenced.',
  fix: 'Remove its entry from selfKnowledge.problems.ignore to see the cause.',
};

/** Skills, agents, instructions, prompts, hooks and plugins. */
export function fileEntries({ files }: Customizations, facts: ToolFacts): Entry[] {
  return files.flatMap((file): Entry[] => {
    if (file.kind === 'server' || file.sameAs) return [];
    const { kind, name, description, userInvocable, modelInvocable, slashNames } = file;
    const isCommand = userInvocable && (kind === 'skill' || kind === 'prompt');
    const typed = isCommand ? facts.agents.inPlay.map(({ id }) => slashNames[id] ?? name) : [];
    const entry = {
      ...fieldsFromCheck(file, facts),
      aliases: [...new Set(typed.map(typedAs)), file.path],
      description,
      capabilities: kind === 'skill' ? capabilitiesOf(name, description) : [],
    };
    if (kind === 'plugin') return [{ kind: 'extension', ...entry, builtin: false, adds: [], tools: [], help: [] }];
    return [{ kind, ...entry, userInvocable, modelInvocable, slashNames }];
  });
}

type CheckedPart = Pick<
  Entry,
  'name' | 'source' | 'harnesses' | 'needs' | 'findings' | 'isForOthers' | 'file' | 'line'
>;

/** What every entry takes from the check of its file. */
export function fieldsFromCheck(item: CheckedFile | CheckedServer, facts: ToolFacts): CheckedPart & State {
  const { reported, inPlay } = facts.agents;
  const needs = 'needs' in item ? item.needs : [];
  const harnesses = byAgent(reported, ({ id }) => isLeftToPerson(item, id) || (item.loads[id] ?? null));
  const loadsNowhere = inPlay.every(({ id }) => harnesses[id] === false);
  const isForOthers = inPlay.every(({ id }) => !item.audience.includes(id)) || undefined;
  const cause = item.problems.find(({ blocks }) => blocks) ?? item.problems[0];
  const notLoaded = cause
    ? { reason: cause.message, fix: cause.fix }
    : isForOthers
      ? notInPlaces(item, inPlay)
      : SILENCED;
  return {
    name: item.name,
    source: sourceOf(item, facts),
    ...stateOf(loadsNowhere ? notLoaded : needObstacle(needs)),
    harnesses,
    needs,
    findings: item.problems.map(withoutFileText),
    isForOthers,
    file: item.file,
    line: 'line' in item ? item.line : 1,
  };
}

function notInPlaces(item: CheckedFile | CheckedServer, agents: readonly LoadingAgent[]): Obstacle {
  const titles = agentTitles(agents, 'or');
  const { product, projectServers } = agents[0]?.loading ?? {};
  const place =
    'needs' in item ? projectServers?.path : item.kind === 'skill' && product && `${product.folders[0] ?? ''}/skills`;
  return {
    reason: `It is another agent’s, in a place that ${titles} does not read.`,
    fix: place ? `Put a copy in ${place}.` : `Put a copy where ${titles} looks.`,
  };
}

/** The model is not told of it, but it works when the person picks or types it. */
function isLeftToPerson(item: CheckedFile | CheckedServer, harness: AgentId): boolean {
  const causes = item.problems.filter(({ blocks, harnesses }) => blocks && harnesses?.includes(harness));
  const isInvocable = 'userInvocable' in item && item.userInvocable;
  return isInvocable && causes.length > 0 && causes.every(({ code }) => code === 'model-invocation-off');
}

function sourceOf({ scope, provider }: CheckedFile | CheckedServer, { contributions }: ToolFacts): Source {
  if (scope !== 'extension') return { type: scope, name: provider ?? SCOPE_NAMES[scope] };
  const name =
    contributions.find(({ extension }) => extension.id === provider)?.extension.name ?? provider ?? SCOPE_NAMES[scope];
  return { type: scope, name, id: provider };
}
