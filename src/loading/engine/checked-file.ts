import path from 'node:path';
import { parseJsonc } from '../../files/jsonc';
import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import { agentIds, byAgent } from '../by-agent';
import type { AgentId, ByAgent, CheckedFile } from '../customizations';
import { hookSummary } from '../hooks/entries';
import { fieldOf, itemsOf, textOf } from '../markdown/front-matter';
import { nameByPath } from '../names';
import { hasFixedName } from '../placement/audience';
import type { Lineup, LoadingContext, LoadResult } from '../rules';
import { conclude } from './conclude';
import type { JudgedFile } from './name-clashes';

const MAX_NAME_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 2000;

/** Joins what the agents make of a file into one entry. */
export function checkedFile(judged: JudgedFile, context: LoadingContext): CheckedFile {
  const { kind, fields, claims, results, findings } = judged;
  const { reported, inPlay } = context.lineup;
  const concluded = conclude(findings, judged, context);
  const isAddedOnRead = (id: AgentId): boolean =>
    concluded.loads[id] === null && (findings[id] ?? []).some(({ code }) => code === 'added-on-read');
  const loading = agentIds(reported).filter((id) => concluded.loads[id] === true || isAddedOnRead(id));
  const whereLoaded = <T>(pick: (result: LoadResult) => T | undefined): ByAgent<T> =>
    Object.fromEntries(
      loading.flatMap((id) => {
        const value = results[id] && pick(results[id]);
        return value === undefined ? [] : [[id, value]];
      }),
    );
  // The editor validates only the files that its own agent takes for customizations.
  const isValidated = reported.some(({ id, isEditorNative }) => isEditorNative && claims[id]);
  const resultsInPlay = inPlay.flatMap(({ id }) => results[id] ?? []);
  const isSubagentOnly = resultsInPlay.length > 0 && resultsInPlay.every((result) => result.isSubagentOnly);
  const isLeftToPerson = inPlay.some(({ id }) => findings[id]?.some(({ code }) => code === 'model-invocation-off'));
  const tools = fieldOf(fields, kind === 'skill' ? 'allowed-tools' : 'tools');
  return {
    ...concluded,
    problems: concluded.problems.map((each) => (isValidated ? each : { ...each, editorReports: false })),
    kind,
    name: oneLine(fileName(judged, context.lineup), MAX_NAME_LENGTH),
    description: oneLine(fileDescription(judged) ?? '', MAX_DESCRIPTION_LENGTH),
    documentedOnly: agentIds(reported).filter((id) => claims[id]?.source.documentedOnly),
    delivery: whereLoaded(({ delivery }) => delivery),
    promptText: whereLoaded(({ promptText }) => promptText),
    patterns: [...new Set(Object.values(results).flatMap((result) => result?.patterns ?? []))],
    slashNames: byAgent(
      kind === 'skill' || kind === 'prompt' ? reported : [],
      ({ id }) => results[id]?.slashName ?? results[id]?.name,
    ),
    userInvocable:
      ['skill', 'agent', 'prompt'].includes(kind) && textOf(fields, 'user-invocable') !== 'false' && !isSubagentOnly,
    modelInvocable: inPlay.some(({ id }) => loading.includes(id)) || !isLeftToPerson,
    hooks: judged.hooks?.map(hookSummary),
    tools: tools && itemsOf(tools.value).map((tool) => oneLine(maskSecrets(tool), MAX_NAME_LENGTH)),
    sameAs: sharedPath(judged, context.lineup),
    importedBy: judged.importers.size > 0 ? [...judged.importers] : undefined,
  };
}

/** The name to show where agents differ on it. That of an agent which is being replaced is the last choice. */
function fileName({ kind, file, fields, results }: JudgedFile, { inPlay, reported, products }: Lineup): string {
  const namesIn = (isLeaving: boolean): (string | undefined)[] =>
    [...inPlay, ...reported]
      .filter(({ replacedBy }) => (replacedBy !== undefined) === isLeaving)
      .map(({ id }) => results[id]?.name);
  const names = [...namesIn(false), kind === 'skill' ? textOf(fields, 'name') : undefined, ...namesIn(true)];
  return names.find(Boolean) ?? (hasFixedName(file, products) ? path.basename(file) : nameByPath(kind, file));
}

function fileDescription({ kind, content, fields, results }: JudgedFile): string | undefined {
  const given = Object.values(results).find((result) => result?.description)?.description;
  if (kind !== 'plugin') return given ?? textOf(fields, 'description');
  const manifest = parseJsonc(content).value;
  return isRecord(manifest) && typeof manifest.description === 'string' ? manifest.description : undefined;
}

/** The path by which every agent that finds this file has reached it already, if there is one. */
function sharedPath({ results, sameAs }: JudgedFile, { inPlay }: Lineup): string | undefined {
  const paths = inPlay.filter(({ id }) => results[id]).map(({ id }) => sameAs[id]);
  return paths.includes(undefined) ? undefined : paths[0];
}
