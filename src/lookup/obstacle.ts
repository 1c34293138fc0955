import type { Agent } from '../agents/agent';
import type { Roster } from '../agents/roster';
import type { Entry, Obstacle } from '../manifest/manifest';
import type { Findable } from './listings';

/** What stands between the agent that asks and an entry. For a person, an error in any agent in play counts. */
export function obstacleOf(item: Findable, { asking, subject, isUnrecognized }: Roster): Obstacle | undefined {
  if (item.kind === 'command' || item.kind === 'setting') return undefined;
  if (item.state === 'off') return { reason: item.reason, fix: item.fix };
  const isMissing = asking !== undefined && item.harnesses[asking.id] === false;
  const finding = item.findings.find(({ blocks, severity, harnesses }) =>
    asking ? blocks && isMissing && harnesses?.includes(asking.id) : severity === 'error' && !isUnrecognized,
  );
  if (finding) return { reason: finding.message, fix: finding.fix };
  if (isMissing) {
    const fix = 'Use one of its own tools if that does the same, or a chat in a harness that gets it.';
    return { reason: `The ${asking.title} harness, which runs this chat, does not get it.`, fix };
  }
  return item.kind === 'server' ? notStarted(item, subject) : undefined;
}

function notStarted(
  { started, source, name }: Entry & { kind: 'server' },
  agent: Agent | undefined,
): Obstacle | undefined {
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
    fix: `If its tools are among your own, call them. ${agent?.commands ? `In ${agent.title}, see ${agent.commands.listServers}.` : start}`,
  };
}
