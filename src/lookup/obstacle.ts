import type { AgentId } from '../loading/customizations';
import type { Entry, Obstacle } from '../manifest/manifest';
import type { Findable } from './listings';

/** What stands between the calling harness and an entry. With no harness known, an error in either counts. */
export function obstacleOf(item: Findable, harness?: AgentId): Obstacle | undefined {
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
