import type { Agent } from '../agents/agent';
import type { Roster } from '../agents/roster';
import type { Entry, Manifest, Obstacle } from '../manifest/manifest';
import type { Findable } from './listings';

/** What stands between the agent that asks and an entry. For a person, an error in any agent in play counts. */
export function obstacleOf(item: Findable, { asking, isUnrecognized }: Roster): Obstacle | undefined {
  if (item.kind === 'command' || item.kind === 'setting') return undefined;
  if (item.state === 'off') return { reason: item.reason, fix: item.fix };
  const isMissing = asking !== undefined && item.harnesses[asking.id] === false;
  const finding = item.findings.find(({ blocks, severity, harnesses }) =>
    asking ? blocks && isMissing && harnesses?.includes(asking.id) : severity === 'error' && !isUnrecognized,
  );
  if (finding) return { reason: finding.message, fix: finding.fix };
  if (isMissing) {
    const fix = 'Use one of its own tools if that does the same, or a chat in a harness that gets it.';
    return { reason: `${asking.title}, which runs this chat, does not get it.`, fix };
  }
  return item.kind === 'server' ? notStarted(item, asking) : undefined;
}

/** Whether an entry that does not work has a namesake that does, such as the same skill in this agent's own folder. */
export function hasWorkingNamesake(item: Findable, { entries }: Manifest, roster: Roster): boolean {
  if (item.kind !== 'skill' && item.kind !== 'agent' && item.kind !== 'server' && item.kind !== 'instructions')
    return false;
  const works = (entry: Entry): boolean => entry.state === 'on' && entry.harnesses[roster.subject?.id ?? ''] !== false;
  return !works(item) && entries.some((entry) => entry.kind === item.kind && entry.name === item.name && works(entry));
}

/** Only the editor's own agent depends on the editor's starting a server. Any other starts its own, unseen. */
function notStarted({ started, name }: Entry & { kind: 'server' }, asking: Agent | undefined): Obstacle | undefined {
  if (started !== false || (asking && !asking.isEditorNative)) return undefined;
  return {
    reason: 'It is configured but has not started, so its tools are unknown.',
    fix: `In the editor, run “MCP: List Servers”, choose ${name} and start it.`,
  };
}
