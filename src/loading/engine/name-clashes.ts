// Findings that concern several files: two with one name, or more skills than the prompt has room for.
import { displayPath } from '../../files/paths';
import type { Installation, Places } from '../../installation/installation';
import type { AgentId, FileKind } from '../customizations';
import { finding, isBlocked, type Finding } from '../findings/finding';
import type { HookEntry } from '../hooks/entries';
import { fieldOf, textOf, type Field } from '../markdown/front-matter';
import { nameByPath } from '../names';
import type { FileSource, LoadingAgent, LoadResult, Origin } from '../rules';
import type { Claims } from './claims';

/** A file or server that may share its name with another. */
export interface Contender extends Origin {
  readonly file: string;
  /** Its text. Two with the same text are copies kept for different agents, which is no mistake. */
  readonly content: string;
}

/** A file with what each agent in its audience makes of it. */
export interface JudgedFile extends Contender {
  readonly kind: FileKind;
  readonly claims: Claims<FileSource>;
  readonly fields: readonly Field[];
  readonly results: Partial<Record<AgentId, LoadResult>>;
  readonly findings: Partial<Record<AgentId, Finding[]>>;
  /** The shown paths of the files that import it. */
  readonly importers: Set<string>;
  /** For each agent that reaches this very file by another path too, that path. */
  readonly sameAs: Partial<Record<AgentId, string>>;
  readonly hooks?: readonly HookEntry[];
}

export function addClashFindings(
  judged: readonly JudgedFile[],
  { id, loading }: LoadingAgent,
  installation: Installation,
): void {
  addNameClashes(judged, id, installation.places);
  noteOwnVariants(judged, id, installation.places);
  const skills = judged.flatMap((file) => {
    const result = file.results[id];
    return result && file.kind === 'skill' && !file.sameAs[id] && !isBlocked(file.findings[id])
      ? [{ ...file, result }]
      : [];
  });
  for (const { findings, results, result } of loading.crowdedOut?.(skills, installation) ?? []) {
    findings[id]?.push(finding('skill-list-full'));
    results[id] = { ...result, promptText: result.name };
  }
}

export function displacedBy(winner: Contender, loser: Contender, places: Places, line?: number): Finding {
  const isCopy = winner.content === loser.content;
  const data = { winner: displayPath(winner.file, places), rival: isCopy ? 'a copy of it' : 'one of the same name' };
  // Teams keep a variant for each agent in that agent's own folder.
  const topOf = ({ file }: Contender): string | undefined => displayPath(file, places).split('/', 1)[0];
  const isTentative = topOf(winner) !== topOf(loser);
  return finding('duplicate-name', { data, line, isTentative, deliberate: isCopy || winner.scope !== loser.scope });
}

function tiedWith(rival: JudgedFile, { fields }: JudgedFile, places: Places): Finding {
  const message = `${displayPath(rival.file, places)} has the same name, and either of the two may win.`;
  return finding('duplicate-name', { effect: 'obscures', message, line: fieldOf(fields, 'name')?.from });
}

/** Blocks each file whose identity an earlier one has, and warns of two custom agents that load under one name. */
function addNameClashes(judged: readonly JudgedFile[], id: AgentId, places: Places): void {
  const rank = ({ claims }: JudgedFile): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, JudgedFile>();
  const customAgents = new Map<string, JudgedFile>();
  for (const each of judged.toSorted((a, b) => rank(a) - rank(b))) {
    const { kind, claims, results, fields } = each;
    const findings = each.findings[id];
    if (!findings || each.sameAs[id] || claims[id]?.source.findings?.length) continue;
    const { identity, namespaced, name } = results[id] ?? {};
    const line = fieldOf(fields, 'name')?.from;
    if (identity !== undefined) {
      const owner = owners.get(`${kind} ${identity}`);
      const source = claims[id]?.source;
      if (owner && source?.isUnordered && source === owner.claims[id]?.source) {
        findings.push(tiedWith(owner, each, places));
        owner.findings[id]?.push(tiedWith(each, owner, places));
      } else if (owner) findings.push(displacedBy(owner, each, places, line));
      else if (!namespaced) owners.set(`${kind} ${identity}`, each);
    }
    if (kind !== 'agent' || !name || each.scope === 'plugin' || isBlocked(findings)) continue;
    const twin = customAgents.get(name);
    const message = twin && `${displayPath(twin.file, places)} has the same name, so the model cannot tell them apart.`;
    if (message)
      findings.push(finding('duplicate-name', { effect: 'degrades', message, fix: 'Rename one of the two.', line }));
    else customAgents.set(name, each);
  }
}

/** Another product's skill or agent needs no copying where one of its name loads already. */
function noteOwnVariants(judged: readonly JudgedFile[], id: AgentId, places: Places): void {
  const loaded = judged.filter(
    ({ kind, results, findings, sameAs }) =>
      /^(skill|agent)$/.test(kind) && results[id] && !sameAs[id] && !isBlocked(findings[id]),
  );
  const byName = new Map(loaded.map(({ kind, results, file }) => [`${kind} ${results[id]?.name ?? ''}`, file]));
  for (const { kind, file, fields, findings } of judged) {
    const [unread] = findings[id] ?? [];
    const own =
      unread?.code === 'other-product' && byName.get(`${kind} ${textOf(fields, 'name') ?? nameByPath(kind, file)}`);
    if (own)
      findings[id]?.splice(0, 1, {
        ...unread,
        fix: `Nothing needs to change: ${displayPath(own, places)} has this name.`,
      });
  }
}
