import { installedAgents } from '../agents/installed';
import { titlesOf } from '../agents/roster';
import type { Call } from '../call/call';
import { commandId } from '../contributions/ids';
import { sideBySide, type Shared } from '../fixes/sharing/side-by-side';
import { agentIds, agentTitles } from '../loading/by-agent';
import { trialOf } from '../fixes/trial';
import { inPages, type TreeNode, type ViewContent } from './node';

const GROUPS = { instructions: 'Instructions', skill: 'Skills', server: 'MCP servers' };

/** The agents in play, then each instructions file, skill and server with those that lack it and what to do. */
export async function sideBySideContent(call: Call): Promise<ViewContent> {
  const { installation, roster } = call;
  const rows = await sideBySide(trialOf(call));
  const others = installedAgents(installation).filter((agent) => !roster.inPlay.includes(agent));
  const choose = { offers: 'chooseAgents', action: { run: commandId('chooseAgents') } } as const;
  const groups = Object.entries(GROUPS).flatMap(([kind, label]) => {
    const nodes = rows.filter((row) => row.kind === kind).map((row) => sharedNode(row, agentIds(roster.inPlay)));
    return nodes.length > 0 ? [{ label, expanded: true, children: () => inPages(nodes) }] : [];
  });
  return {
    nodes: [
      { label: 'Your agents', description: agentTitles(roster.inPlay), icon: 'organization', ...choose },
      ...(others.length > 0
        ? [{ label: 'Also installed', description: agentTitles(others), icon: 'add', ...choose }]
        : []),
      ...groups,
    ],
  };
}

function sharedNode({ kind, name, path, file, line, gets, remedies }: Shared, ids: readonly string[]): TreeNode {
  const titles = (wanted: boolean | null): string => titlesOf(ids.filter((id) => gets[id] === wanted));
  const [having, lacking, unknown] = [titles(true), titles(false), titles(null)];
  const gaps = [lacking && `not in ${lacking}`, unknown && `unknown in ${unknown}`].filter(Boolean).join('; ');
  const source = { file, line };
  const changes = remedies.map((remedy) => ({
    label: remedy.advice,
    description: `for ${titlesOf(remedy.agents)}`,
    icon: remedy.patch ? 'lightbulb' : 'info',
    source,
    ...(remedy.patch && { offers: 'share' as const }),
  }));
  return {
    key: `${file}:${name}`,
    label: kind === 'instructions' ? path : name,
    description: gaps || 'in all',
    tooltip: [path, having && `In ${having}`, gaps].filter(Boolean).join('\n'),
    icon: gaps ? 'circle-large-outline' : 'pass',
    action: { open: source },
    source,
    ...(changes.length > 0 && { children: () => changes }),
  };
}
