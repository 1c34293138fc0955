import type { AgentId, Checked, CheckedFile } from './customizations';
import type { LoadingAgent } from './rules';

/** A value for each agent, by its id. */
export function byAgent<Agent extends LoadingAgent, T>(
  agents: readonly Agent[],
  compute: (agent: Agent) => T,
): Record<AgentId, T> {
  return Object.fromEntries(agents.map((agent) => [agent.id, compute(agent)]));
}

/** Whether it loads in the agent, or does as soon as a chat reads a file that matches its patterns. */
export function reaches(item: Pick<Checked, 'loads'> & Partial<Pick<CheckedFile, 'delivery'>>, id: AgentId): boolean {
  return item.loads[id] === true || item.delivery?.[id] !== undefined;
}

export function agentIds(agents: readonly LoadingAgent[]): AgentId[] {
  return agents.map(({ id }) => id);
}

/** The agents' titles as a phrase: "A", "A and B", "A, B and C". */
export function agentTitles(agents: readonly Pick<LoadingAgent, 'title'>[], conjunction = 'and'): string {
  const titles = agents.map(({ title }) => title);
  return [titles.slice(0, -1).join(', '), ...titles.slice(-1)].filter(Boolean).join(` ${conjunction} `);
}
