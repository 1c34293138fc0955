import path from 'node:path';
import { isRecord, parseJsonc } from '../files/jsonc';
import { displayPath } from '../files/paths';
import { oneLine } from '../text/markdown';
import { claimsByFile, displacedBy, firstSource, type Claims, type Contender } from './claims';
import { HARNESS_IDS, type ByHarness, type CheckedFile, type FileKind, type HarnessId } from './customizations';
import type { TextFile } from './disk';
import { conclude, forEachHarness, unreadable } from './findings';
import { degrades, obscures, type Flaw } from './flaw';
import type { Context, FileSource, Verdict } from './harness';
import { fieldOf, readFrontMatter, textOf, type Field } from './markdown/front-matter';
import { misplaced } from './misplaced';
import { nameByPath } from './names';
import type { Lookalike } from './near-misses';
import { judgeTools } from './tools/judge-tools';
import type { KnownTools } from './tools/known-tools';

type Sources = Readonly<Record<HarnessId, readonly FileSource[]>>;

interface Judged extends Contender {
  readonly kind: FileKind;
  readonly claims: Claims<FileSource>;
  readonly fields: readonly Field[];
  readonly verdicts: ByHarness<Verdict>;
  readonly flaws: Record<HarnessId, Flaw[]>;
}

const MAX_FILES = 5000;
const MAX_DESCRIPTION_LENGTH = 2000;

export async function checkFiles(
  sources: Sources,
  lookalikes: readonly Lookalike[],
  tools: KnownTools | undefined,
  context: Context,
): Promise<CheckedFile[]> {
  const claims = await claimsByFile(sources);
  const strays = new Map(lookalikes.map((lookalike) => [lookalike.file, lookalike]));
  const files = [...new Set([...claims.keys(), ...strays.keys()])];
  const all = await Promise.all(
    files.slice(0, MAX_FILES).map((file) => judge(file, claims.get(file) ?? {}, strays.get(file), sources, context)),
  );
  const judged = [...all, pastLimit(files.slice(MAX_FILES), claims, strays)].filter((each) => each !== undefined);
  for (const id of HARNESS_IDS) settleNames(judged, id, context);
  return judged.map((each) => describe(each, tools, context));
}

async function judge(
  file: string,
  claims: Claims<FileSource>,
  lookalike: Lookalike | undefined,
  sources: Sources,
  context: Context,
): Promise<Judged | undefined> {
  const first = firstSource(claims);
  const origin = first ?? lookalike;
  if (!origin || origin.kind === 'server') return undefined;
  const { kind, scope } = origin;
  const base = { file, kind, scope, provider: first?.provider, claims };
  const text = await context.disk.read(file);
  if ('failure' in text) {
    if (!first && lookalike?.byFolderOnly) return undefined;
    return { ...base, content: file, fields: [], verdicts: {}, flaws: forEachHarness(() => [unreadable(text)]) };
  }
  const fields = readFrontMatter(text.text)?.fields ?? [];
  const verdicts = forEachHarness((id) => claims[id]?.source.judge(text));
  const isFound = HARNESS_IDS.some((id) => verdicts[id]);
  const isMeant = first
    ? isFound && !isCompanion(kind, text, claims)
    : !lookalike?.byFolderOnly || speaksForItself(kind, text);
  if (!isMeant) return undefined;

  const flaws = forEachHarness((id) => [...(claims[id]?.source.flaws ?? []), ...(verdicts[id]?.flaws ?? [])]);
  for (const id of HARNESS_IDS.filter((each) => !verdicts[each])) {
    flaws[id].push(await misplaced({ ...base, text, isFound }, sources[id], context));
  }
  return { ...base, content: text.text, fields, verdicts, flaws };
}

/** One entry stands for all the files that are not checked. */
function pastLimit(
  [file, ...more]: readonly string[],
  claims: ReadonlyMap<string, Claims<FileSource>>,
  strays: ReadonlyMap<string, Lookalike>,
): Judged | undefined {
  const origin = file === undefined ? undefined : (firstSource(claims.get(file) ?? {}) ?? strays.get(file));
  if (!file || !origin || origin.kind === 'server') return undefined;
  const cause = `This file and ${more.length} more are past the limit of ${MAX_FILES.toLocaleString('en-US')} files, and are not checked.`;
  const flaws = forEachHarness(() => [obscures('unreadable-file', cause, 'Remove the files that are not used.')]);
  return { file, kind: origin.kind, scope: origin.scope, claims: {}, content: file, fields: [], verdicts: {}, flaws };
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

/** Of two files with one identity the first wins. Two agents with one name both load, and cannot be told apart. */
function settleNames(judged: readonly Judged[], id: HarnessId, { installation: { places } }: Context): void {
  const rank = ({ claims }: Judged): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, Judged>();
  const agents = new Map<string, Judged>();
  for (const each of judged.toSorted((a, b) => rank(a) - rank(b))) {
    const { kind, claims, verdicts, flaws, fields } = each;
    const { identity, namespaced, name } = verdicts[id] ?? {};
    if (claims[id]?.source.flaws?.length) continue;
    const line = fieldOf(fields, 'name')?.from;
    if (identity !== undefined) {
      const owner = owners.get(`${kind} ${identity}`);
      if (owner) flaws[id].push(displacedBy(owner, each, places, line));
      else if (!namespaced) owners.set(`${kind} ${identity}`, each);
    }
    if (kind !== 'agent' || !name || each.scope === 'plugin' || flaws[id].some(({ effect }) => effect === 'blocks'))
      continue;
    const twin = agents.get(name);
    const cause = twin && `${displayPath(twin.file, places)} has the same name, so the model cannot tell them apart.`;
    if (cause) flaws[id].push(degrades('duplicate-name', cause, 'Rename one of the two.', { line }));
    else agents.set(name, each);
  }
}

function describe(judged: Judged, tools: KnownTools | undefined, { installation }: Context): CheckedFile {
  const { file, kind, content, fields, claims, verdicts, flaws } = judged;
  const toolFlaws = tools && (kind === 'agent' || kind === 'prompt') ? judgeTools(file, content, tools) : [];
  const concluded = conclude(
    forEachHarness((id) => [...flaws[id], ...(verdicts[id] ? toolFlaws : [])]),
    judged,
    installation,
  );
  const loading = HARNESS_IDS.filter((id) => concluded.loads[id]);
  const whereLoaded = <T>(pick: (verdict: Verdict) => T | undefined): ByHarness<T> =>
    Object.fromEntries(
      loading.map((id) => [id, verdicts[id] && pick(verdicts[id])]).filter(([, value]) => value !== undefined),
    ) as ByHarness<T>;
  const name =
    verdicts.copilot?.name ?? (kind === 'skill' ? textOf(fields, 'name') : undefined) ?? verdicts.local?.name;
  const manifest = path.extname(file) === '.json' && kind === 'plugin' ? parseJsonc(content).value : undefined;
  const description =
    isRecord(manifest) && typeof manifest.description === 'string'
      ? manifest.description
      : textOf(fields, 'description');
  return {
    ...concluded,
    kind,
    name: oneLine(name || nameByPath(kind, file), 200),
    description: oneLine(description ?? '', MAX_DESCRIPTION_LENGTH),
    documentedOnly: HARNESS_IDS.filter((id) => claims[id]?.source.documentedOnly),
    delivery: whereLoaded(({ delivery }) => delivery),
    promptText: whereLoaded(({ promptText }) => promptText),
    patterns: [...new Set(HARNESS_IDS.flatMap((id) => verdicts[id]?.patterns ?? []))],
    userInvocable: ['skill', 'agent', 'prompt'].includes(kind) && textOf(fields, 'user-invocable') !== 'false',
    modelInvocable: HARNESS_IDS.some((id) => flaws[id].every(({ code }) => code !== 'model-invocation-off')),
  };
}
