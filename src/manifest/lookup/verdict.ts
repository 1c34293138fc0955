import type { HarnessId } from '../../harness/customizations';
import type { Entry, Obstacle } from '../manifest';
import { isForProducts, isOnPoint, isPlausible, isSure, leads } from './fit';
import type { Findable } from './listings';
import type { Match } from './match';

export type Verdict = 'have' | 'maybe' | 'blocked' | 'installable' | 'none';

export interface Judgement {
  readonly verdict: Exclude<Verdict, 'installable'>;
  /** The matches again, led by the one that the verdict is about. */
  readonly matches: readonly Match<Findable>[];
  /** Whether the first fits so well that catalogs have nothing to add. */
  readonly isClose: boolean;
}

/** Judges what is installed. `isGap` says that the need asks for a capability and that nothing provides it. */
export function judge(
  need: string,
  matches: readonly Match<Findable>[],
  isGap: boolean,
  harness?: HarnessId,
): Judgement {
  const [first] = matches;
  if (!first) return { verdict: 'none', matches, isClose: false };
  const isBlocked = ({ item }: Match<Findable>): boolean => obstacleOf(item, harness) !== undefined;

  if (isSure(first) && isForProducts(need, textOf(first.item)) && !isBlocked(first)) {
    const rival = matches.find(({ item }) => item !== first.item && item.kind === first.item.kind);
    return { verdict: leads(first, rival) && isCallable(first.item) ? 'have' : 'maybe', matches, isClose: true };
  }
  const blocked = matches.find(
    (match) => (match === first || (isGap && match.isCapable)) && isBlocked(match) && isOnPoint(need, match, textOf),
  );
  // Copilot has its own tools in place of Local's, and they cannot be seen.
  const isReplaced =
    harness === 'copilot' &&
    first.item.kind === 'tool' &&
    first.item.state === 'on' &&
    !first.item.harnesses.copilot &&
    first.item.source.type !== 'server';
  if (blocked && !isReplaced) {
    return { verdict: 'blocked', matches: [blocked, ...matches.filter((match) => match !== blocked)], isClose: true };
  }
  // Something always shares a few words with a need, which does not fill a known gap.
  const isChance = isGap && !isOnPoint(need, first, textOf);
  return { verdict: isPlausible(first) && !isChance ? 'maybe' : 'none', matches, isClose: false };
}

/** What stands between the calling harness and an entry. With no harness known, an error in either counts. */
export function obstacleOf(item: Findable, harness?: HarnessId): Obstacle | undefined {
  if (item.kind === 'command' || item.kind === 'setting') return undefined;
  if (item.state === 'off') return { reason: item.reason, fix: item.fix };
  const isMissing = harness !== undefined && item.harnesses[harness] === false;
  const finding = item.findings.find(({ blocks, severity, harnesses }) =>
    harness ? blocks && isMissing && harnesses.includes(harness) : severity === 'error',
  );
  if (finding) return { reason: finding.message, fix: finding.fix };
  if (isMissing) return harness === 'local' ? NOT_IN_LOCAL : NOT_IN_COPILOT;
  return item.kind === 'server' ? notStarted(item) : undefined;
}

const NOT_IN_LOCAL: Obstacle = {
  reason: 'The Local harness, which runs this chat, does not get it.',
  fix: 'Use it from a Copilot chat.',
};

const NOT_IN_COPILOT: Obstacle = {
  reason: 'The Copilot harness, which runs this chat, does not get it.',
  fix: 'Use one of Copilot’s own tools if it does the same, or a Local chat.',
};

function notStarted({ started, source, name }: Entry & { kind: 'server' }): Obstacle | undefined {
  if (started) return undefined;
  const start = `In the editor, run “MCP: List Servers”, choose ${name} and start it.`;
  if (started === false)
    return { reason: 'It is configured but has not started, so its tools are unknown.', fix: start };
  if (source.type === 'extension') {
    return {
      reason: 'No server of this provider is known to have started.',
      fix: 'Run “MCP: List Servers” to see and start them.',
    };
  }
  return {
    reason: 'It is configured, but from here it is not known to have started.',
    fix: `If its tools are among your own, call them. ${start} In the Copilot CLI, see /mcp.`,
  };
}

/** A built-in tool that the picker does not list may or may not be among the caller's. */
function isCallable(item: Findable): boolean {
  return item.kind !== 'tool' || item.offered === true;
}

function textOf(item: Findable): string {
  if (item.kind === 'command') return `${item.id} ${item.title}`;
  if (item.kind === 'setting') return `${item.id} ${item.description}`;
  return `${item.name} ${item.source.name} ${item.description}`;
}
