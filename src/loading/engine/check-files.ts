import { isInside } from '../../files/paths';
import { byAgent } from '../by-agent';
import type { CheckedFile, FileKind } from '../customizations';
import type { TextFile } from '../disk';
import { finding } from '../findings/finding';
import { hookEntries } from '../hooks/entries';
import { asJson } from '../json/json-file';
import { readFrontMatter } from '../markdown/front-matter';
import { audienceOf } from '../placement/audience';
import { whyNotFound } from '../placement/misplaced';
import type { NearMiss } from '../placement/near-misses';
import type { FileSource, LoadingAgent, LoadingContext, Origin } from '../rules';
import { checkedFile } from './checked-file';
import { claimsByFile, firstSource, type AgentSources, type Claims } from './claims';
import { unreadableFile } from './conclude';
import { addContentFindings } from './content-findings';
import { addImports } from './imports';
import { linkAsText, linkedGroups, shareVerdict } from './links';
import { addClashFindings, type JudgedFile } from './name-clashes';
import { obstructionsOf } from './obstructions';

type Searches = readonly AgentSources<FileSource>[];

const MAX_FILES = 5000;

/** Judges every file that an agent finds or narrowly misses: first each alone, then all together. */
export async function checkFiles(
  searches: Searches,
  nearMisses: readonly NearMiss[],
  serverNames: readonly string[],
  context: LoadingContext,
): Promise<CheckedFile[]> {
  const claims = await claimsByFile(
    await Promise.all(
      searches.map(async ({ agent, sources }) => ({
        agent,
        sources: [...sources, ...(await Promise.all(sources.map((source) => obstructionsOf(source, context.disk))))],
      })),
    ),
  );
  const missed = new Map(nearMisses.map((nearMiss) => [nearMiss.file, nearMiss]));
  const files = [...new Set([...claims.keys(), ...missed.keys()])];
  const all = await Promise.all(
    files
      .slice(0, MAX_FILES)
      .map((file) => judgeFile(file, claims.get(file) ?? {}, missed.get(file), searches, context)),
  );
  const [next, ...rest] = files.slice(MAX_FILES);
  const unchecked =
    next === undefined
      ? undefined
      : pastLimit(next, rest.length, firstSource(claims.get(next)) ?? missed.get(next), context);
  const judged = [...all, unchecked].filter((each) => each !== undefined);
  const byFile = new Map(judged.map((each) => [each.file, each]));
  const linked = await linkedGroups(judged, context.disk);
  for (const { agent } of searches) {
    for (const group of linked) shareVerdict(group, agent.id, context);
    addClashFindings(judged, agent, context.installation);
    await addToolListFindings(judged, agent, serverNames, context);
    await addImports(byFile, agent, context);
  }
  if (!context.kinds) await addContentFindings(judged, context);
  return [...byFile.values()].map((each) => checkedFile(each, context));
}

async function judgeFile(
  file: string,
  claims: Claims<FileSource>,
  nearMiss: NearMiss | undefined,
  searches: Searches,
  context: LoadingContext,
): Promise<JudgedFile | undefined> {
  const first = firstSource(claims);
  const origin = first ?? nearMiss;
  if (!origin || origin.kind === 'server') return undefined;
  const { kind, scope } = origin;
  const base = { file, kind, scope, provider: first?.provider, claims, sameAs: {}, importers: new Set<string>() };
  const searchers = searches
    .filter(({ agent, sources }) => claims[agent.id] ?? sources.some(({ folder }) => folder && isInside(folder, file)))
    .map(({ agent }) => agent);
  const audience = audienceOf(file, searchers, context);
  const isDoubtful = !first && nearMiss?.byFolderOnly;

  const text = await context.disk.read(file);
  if ('failure' in text) {
    if (isDoubtful) return undefined;
    return {
      ...base,
      content: file,
      fields: [],
      results: {},
      findings: byAgent(audience, () => [unreadableFile(text)]),
    };
  }
  const pointer = await linkAsText(text, context.disk);
  if (pointer && !isDoubtful) {
    return { ...base, content: text.text, fields: [], results: {}, findings: byAgent(audience, () => [pointer]) };
  }
  const results = byAgent(audience, ({ id }) => claims[id]?.source.judge(text));
  const finders = searches.filter(({ agent }) => results[agent.id]);
  if (first && (finders.length === 0 || isNoteBesideAgents(kind, text, claims, audience))) {
    const isOfOtherKind = nearMiss && nearMiss.kind !== kind;
    return isOfOtherKind ? judgeFile(file, {}, nearMiss, searches, context) : undefined;
  }
  if (isDoubtful && !looksLike(kind, text)) return undefined;

  const findings: JudgedFile['findings'] = {};
  for (const search of searches.filter(({ agent }) => audience.includes(agent))) {
    const { id } = search.agent;
    const own = results[id]?.findings ?? (await whyNotFound({ ...base, text, finders }, search, context));
    if (own) findings[id] = (claims[id]?.source.findings ?? []).concat(own);
  }
  const hooks = kind === 'hook' ? hookEntries(asJson(text), context.installation.app.platform) : undefined;
  return { ...base, content: text.text, fields: readFrontMatter(text.text)?.fields ?? [], results, findings, hooks };
}

/** The one entry that stands for all the files past the limit. */
function pastLimit(
  file: string,
  more: number,
  origin: (Origin & Pick<NearMiss, 'kind'>) | undefined,
  { lineup }: LoadingContext,
): JudgedFile | undefined {
  if (!origin || origin.kind === 'server') return undefined;
  const message = `This file and ${more} more are past the limit of ${MAX_FILES.toLocaleString('en-US')} files, and are not checked.`;
  const findings = byAgent(lineup.reported, () => [
    finding('unreadable-file', { message, fix: 'Remove the files that are not used.' }),
  ]);
  const unread = { claims: {}, content: file, fields: [], results: {}, sameAs: {}, importers: new Set<string>() };
  return { file, kind: origin.kind, scope: origin.scope, ...unread, findings };
}

/** Whether a file is a README or the like among custom agents, which one agent fails to load and another skips. */
function isNoteBesideAgents(
  kind: FileKind,
  text: TextFile,
  claims: Claims<FileSource>,
  audience: readonly LoadingAgent[],
): boolean {
  const isPlain = kind === 'agent' && !text.file.endsWith('.agent.md') && !looksLike(kind, text);
  return isPlain && audience.some(({ id }) => !claims[id]);
}

function looksLike(kind: FileKind, { text }: TextFile): boolean {
  return kind === 'hook'
    ? text.includes('"hooks"')
    : /^\s*(---\s*\n)?([\w-]+:.*\n){0,10}(name|description):/.test(text);
}

async function addToolListFindings(
  judged: readonly JudgedFile[],
  { id, loading }: LoadingAgent,
  serverNames: readonly string[],
  context: LoadingContext,
): Promise<void> {
  const files = judged.filter(({ kind, results }) => (kind === 'agent' || kind === 'prompt') && results[id]);
  const judge = files.length > 0 ? await loading.toolListJudge?.(context, serverNames) : undefined;
  for (const { file, content, findings } of files) findings[id]?.push(...(judge?.(file, content) ?? []));
}
