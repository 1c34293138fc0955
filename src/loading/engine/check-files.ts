import { isRecord, parseJsonc } from '../../files/jsonc';
import { oneLine } from '../../text/markdown';
import { claimsByFile, firstSource, type Claims } from './claims';
import { HARNESS_IDS, type ByAgent, type CheckedFile, type FileKind, type AgentId } from '../customizations';
import type { TextFile } from '../disk';
import { conclude, forEachHarness, unreadableFile } from './conclude';
import { obscures } from '../findings/finding';
import type { LoadingContext, FileSource, Harness, LoadResult } from '../rules';
import { readFrontMatter, textOf } from '../markdown/front-matter';
import { misplaced } from '../placement/misplaced';
import { nameByPath } from '../names';
import type { NearMiss } from '../placement/near-misses';
import { settleRivals, type Judged } from './name-clashes';
import { judgeTools } from '../tool-lists/judge-tools';
import type { KnownTools } from '../tool-lists/known-tools';

type Sources = Readonly<Record<AgentId, readonly FileSource[]>>;

const MAX_FILES = 5000;
const MAX_DESCRIPTION_LENGTH = 2000;

export async function checkFiles(
  harnesses: Readonly<Record<AgentId, Harness>>,
  sources: Sources,
  lookalikes: readonly NearMiss[],
  tools: KnownTools | undefined,
  context: LoadingContext,
): Promise<CheckedFile[]> {
  const claims = await claimsByFile(sources);
  const strays = new Map(lookalikes.map((lookalike) => [lookalike.file, lookalike]));
  const files = [...new Set([...claims.keys(), ...strays.keys()])];
  const all = await Promise.all(
    files.slice(0, MAX_FILES).map((file) => judge(file, claims.get(file) ?? {}, strays.get(file), sources, context)),
  );
  const judged = [...all, pastLimit(files.slice(MAX_FILES), claims, strays)].filter((each) => each !== undefined);
  for (const harness of Object.values(harnesses)) settleRivals(judged, harness, context.installation);
  return judged.map((each) => describe(each, tools, context));
}

async function judge(
  file: string,
  claims: Claims<FileSource>,
  lookalike: NearMiss | undefined,
  sources: Sources,
  context: LoadingContext,
): Promise<Judged | undefined> {
  const first = firstSource(claims);
  const origin = first ?? lookalike;
  if (!origin || origin.kind === 'server') return undefined;
  const { kind, scope } = origin;
  const base = { file, kind, scope, provider: first?.provider, claims };
  const text = await context.disk.read(file);
  if ('failure' in text) {
    if (!first && lookalike?.byFolderOnly) return undefined;
    return { ...base, content: file, fields: [], verdicts: {}, findings: forEachHarness(() => [unreadableFile(text)]) };
  }
  const fields = readFrontMatter(text.text)?.fields ?? [];
  const verdicts = forEachHarness((id) => claims[id]?.source.judge(text));
  const isFound = HARNESS_IDS.some((id) => verdicts[id]);
  if (first && (!isFound || isCompanion(kind, text, claims))) {
    const isOfOtherKind = lookalike && lookalike.kind !== kind;
    return isOfOtherKind ? judge(file, {}, lookalike, sources, context) : undefined;
  }
  if (!first && lookalike?.byFolderOnly && !speaksForItself(kind, text)) return undefined;

  const findings = forEachHarness((id) => [...(claims[id]?.source.findings ?? []), ...(verdicts[id]?.findings ?? [])]);
  for (const id of HARNESS_IDS.filter((each) => !verdicts[each])) {
    findings[id].push(await misplaced({ ...base, text, isFound }, sources[id], context));
  }
  return { ...base, content: text.text, fields, verdicts, findings };
}

/** One entry stands for all the files that are not checked. */
function pastLimit(
  [file, ...more]: readonly string[],
  claims: ReadonlyMap<string, Claims<FileSource>>,
  strays: ReadonlyMap<string, NearMiss>,
): Judged | undefined {
  const origin = file === undefined ? undefined : (firstSource(claims.get(file) ?? {}) ?? strays.get(file));
  if (!file || !origin || origin.kind === 'server') return undefined;
  const cause = `This file and ${more.length} more are past the limit of ${MAX_FILES.toLocaleString('en-US')} files, and are not checked.`;
  const findings = forEachHarness(() => [obscures('unreadable-file', cause, 'Remove the files that are not used.')]);
  return {
    file,
    kind: origin.kind,
    scope: origin.scope,
    claims: {},
    content: file,
    fields: [],
    verdicts: {},
    findings,
  };
}

/** Notes that lie beside agents, which a harness tries and passes over. */
function isCompanion(kind: FileKind, text: TextFile, claims: Claims<FileSource>): boolean {
  const isPlain = kind === 'agent' && !text.file.endsWith('.agent.md') && !speaksForItself(kind, text);
  return isPlain && HARNESS_IDS.some((id) => !claims[id]);
}

function speaksForItself(kind: FileKind, { text }: TextFile): boolean {
  return kind === 'hook'
    ? text.includes('"hooks"')
    : /^\s*(---\s*\n)?([\w-]+:.*\n){0,10}(name|description):/.test(text);
}

function describe(judged: Judged, tools: KnownTools | undefined, { installation }: LoadingContext): CheckedFile {
  const { file, kind, content, fields, claims, verdicts, findings } = judged;
  const toolFindings = tools && (kind === 'agent' || kind === 'prompt') ? judgeTools(file, content, tools) : [];
  const concluded = conclude(
    forEachHarness((id) => [...findings[id], ...(verdicts[id] ? toolFindings : [])]),
    judged,
    installation,
  );
  const loading = HARNESS_IDS.filter((id) => concluded.loads[id]);
  const whereLoaded = <T>(pick: (verdict: LoadResult) => T | undefined): ByAgent<T> =>
    Object.fromEntries(
      loading.map((id) => [id, verdicts[id] && pick(verdicts[id])]).filter(([, value]) => value !== undefined),
    ) as ByAgent<T>;
  const name =
    verdicts.copilot?.name ?? (kind === 'skill' ? textOf(fields, 'name') : undefined) ?? verdicts.local?.name;
  return {
    ...concluded,
    // The editor validates only the files that it takes for customizations.
    problems: concluded.problems.map((each) => (claims.local ? each : { ...each, editorReports: false })),
    kind,
    name: oneLine(name || nameByPath(kind, file), 200),
    description: oneLine(descriptionOf(judged) ?? '', MAX_DESCRIPTION_LENGTH),
    documentedOnly: HARNESS_IDS.filter((id) => claims[id]?.source.documentedOnly),
    delivery: whereLoaded(({ delivery }) => delivery),
    promptText: whereLoaded(({ promptText }) => promptText),
    patterns: [...new Set(HARNESS_IDS.flatMap((id) => verdicts[id]?.patterns ?? []))],
    userInvocable: ['skill', 'agent', 'prompt'].includes(kind) && textOf(fields, 'user-invocable') !== 'false',
    modelInvocable:
      loading.length > 0 ||
      !Object.values(findings)
        .flat()
        .some(({ code }) => code === 'model-invocation-off'),
  };
}

function descriptionOf({ kind, content, fields }: Judged): string | undefined {
  if (kind !== 'plugin') return textOf(fields, 'description');
  const manifest = parseJsonc(content).value;
  return isRecord(manifest) && typeof manifest.description === 'string' ? manifest.description : undefined;
}
