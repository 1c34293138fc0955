import { displayPath, isInside, posixRelative } from '../../files/paths';
import type { Unreadable } from '../../files/read-text';
import type { Places } from '../../installation/installation';
import { SEVERITIES, type Problem } from '../../problem';
import { agentIds, agentTitles, byAgent } from '../by-agent';
import type { ByAgent, Checked } from '../customizations';
import { finding, isBlocked, type Finding } from '../findings/finding';
import { isSilenced } from '../findings/silence';
import { productOwning } from '../placement/audience';
import type { LoadingAgent, LoadingContext, Origin } from '../rules';

/** The findings of each agent in a file's audience. An agent outside the audience has no entry. */
export type FindingsByAgent = ByAgent<Finding[]>;

export function unreadableFile({ failure, reason }: Unreadable): Finding {
  if (failure === 'unreadable') {
    return finding('unreadable-file', { message: `It ${reason}.`, fix: 'Check its type, owner and permissions.' });
  }
  if (failure !== 'missing') return finding('unreadable-file', { data: { reason } });
  const fix = 'Restore it, or mend what points to it.';
  return finding('unreadable-file', { effect: 'blocks', message: `The file ${reason}.`, fix });
}

/** The verdicts and problems that findings come to. `line` is where a finding without one of its own is shown. */
export function conclude(
  findings: FindingsByAgent,
  { file, scope, provider, line = 1 }: Origin & { readonly file: string; readonly line?: number },
  context: LoadingContext,
): Omit<Checked, 'name' | 'documentedOnly'> {
  const { installation, lineup } = context;
  const { inPlay, reported } = lineup;
  const merged = new Map<string, { found: Finding; agents: Set<LoadingAgent> }>();
  for (const agent of inPlay) {
    for (const found of findings[agent.id] ?? []) {
      const key = [found.effect, found.code, found.line, found.message, found.fix].join('\n');
      const entry = merged.get(key) ?? { found, agents: new Set() };
      merged.set(key, entry);
      entry.agents.add(agent);
    }
  }
  // No quick fix is offered for a file that belongs to an extension, a plugin or another product.
  const isForeign = [...merged.values()].some(({ found }) => found.code === 'other-product');
  const isEditable = (scope === 'workspace' || scope === 'user') && !isForeign;
  // A file in another product's folder may be meant for that product alone. Its faults are errors only when that
  // product is in play too, or when a single agent is asked about.
  const owner = productOwning(file, context);
  const isBorrowed =
    owner !== undefined && inPlay.length > 1 && inPlay.every(({ loading }) => loading.product !== owner);
  const problems = [...merged.values()]
    .map(({ found, agents }) => {
      const unfixable = { ...found, quickFix: undefined, deliberate: found.deliberate ?? scope === 'extension' };
      const shown = isEditable ? found : unfixable;
      return problemFor(isBorrowed ? { ...shown, isTentative: true } : shown, [...agents], inPlay, line);
    })
    .filter(({ code }) => !isSilenced(code, file, installation))
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || a.line - b.line);
  return {
    path: shownPath(file, scope, installation.places),
    file,
    scope,
    provider,
    loads: byAgent(reported, ({ id }) => loadsDespite(findings[id])),
    audience: agentIds(reported).filter((id) => findings[id]),
    problems,
  };
}

/** A file of the project that lies above the workspace folder is shown as `../AGENTS.md`. */
function shownPath(file: string, scope: Checked['scope'], places: Places): string {
  const [root, ...others] = places.roots;
  const isAbove = root && others.length === 0 && scope === 'workspace' && !isInside(root.path, file);
  const isPersonal = displayPath(file, places).startsWith('~/.');
  return isAbove && !isPersonal ? posixRelative(root.path, file) : displayPath(file, places);
}

function loadsDespite(findings: readonly Finding[] | undefined): boolean | null {
  if (!findings || isBlocked(findings)) return false;
  return findings.some(({ effect }) => effect === 'obscures') ? null : true;
}

function problemFor(
  found: Finding,
  agents: readonly LoadingAgent[],
  inPlay: readonly LoadingAgent[],
  line: number,
): Problem {
  const { code, effect, message, fix, deliberate, editorReports = false, quickFix } = found;
  const blocks = effect === 'blocks';
  const where = agents.length < inPlay.length ? `In ${agentTitles(agents)}: ` : '';
  const isError =
    blocks && !found.isTentative && (inPlay.length === 1 || agents.some(({ replacedBy }) => replacedBy === undefined));
  return {
    code,
    severity: deliberate ? 'info' : isError ? 'error' : 'warning',
    line: found.line ?? line,
    // A file that only the person may start is not called “not loaded”, though the model is not told of it.
    message:
      (blocks && code !== 'model-invocation-off' ? `Not loaded in ${agentTitles(agents, 'or')}. ` : where) + message,
    fix,
    harnesses: agentIds(agents),
    blocks,
    editorReports,
    quickFix,
  };
}
