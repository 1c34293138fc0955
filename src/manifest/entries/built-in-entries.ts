import type { Agent, BuiltInTool } from '../../agents/agent';
import type { Roster } from '../../agents/roster';
import type { WrittenRule } from '../../approvals/approval';
import { declared } from '../../capabilities/infer';
import { displayPath } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import { byAgent } from '../../loading/by-agent';
import { Disk } from '../../loading/disk';
import type { Session } from '../../session/session';
import { oneLine } from '../../text/markdown';
import { stateOf, type Obstacle, type ToolEntry } from '../manifest';

/** The tools that the asking agent brings itself. The editor's own agent has them in the editor's registry. */
export async function readBuiltInTools(
  { asking }: Roster,
  installation: Installation,
  readSession?: () => Promise<Session>,
): Promise<readonly BuiltInTool[]> {
  const { toolView } = installation;
  if (!asking?.tools || toolView === 'given' || (toolView === 'registry' && asking.isEditorNative)) return [];
  const { tools } = asking;
  return tools.configured?.({ installation, disk: new Disk(), session: await readSession?.() }) ?? tools.builtIn;
}

export function builtInEntries(
  tools: readonly BuiltInTool[],
  { asking, reported }: Pick<Roster, 'asking' | 'reported'>,
  { platform, places }: { readonly platform: NodeJS.Platform; readonly places: Installation['places'] },
): ToolEntry[] {
  if (!asking) return [];
  return tools.map((tool) => ({
    kind: 'tool',
    name: (platform === 'win32' ? tool.windowsName : undefined) ?? tool.name,
    aliases: [],
    description: tool.description,
    source: { type: 'agent', name: asking.title },
    harnesses: byAgent(reported, (agent) => (agent === asking ? true : null)),
    needs: [],
    findings: [],
    tags: [],
    isBuiltIn: true,
    ...builtInFacts(tool),
    ...(tool.removedBy && { offered: false, caveat: undefined }),
    ...stateOf(tool.removedBy && removal(tool.name, tool.removedBy, places)),
  }));
}

function removal(tool: string, { text, file, line = 1 }: WrittenRule, places: Installation['places']): Obstacle {
  const where = file ? `${displayPath(file, places)}:${line}` : 'Its configuration';
  return {
    reason: `${where} turns off the tool ${tool}${text === tool ? '' : `, with ${oneLine(text, 100)}`}.`,
    fix: 'The person can change that line, and start a new chat.',
  };
}

/** The row of the editor's own agent for a tool of the editor's registry. */
export function registeredBuiltIn(registryName: string, agents: readonly Agent[]): BuiltInTool | undefined {
  const tools = agents.find(({ isEditorNative }) => isEditorNative)?.tools?.builtIn;
  return tools?.find((tool) => (tool.registryName ?? tool.name) === registryName);
}

export function builtInFacts(tool: BuiltInTool): Pick<ToolEntry, 'capabilities' | 'offered' | 'caveat' | 'listedAs'> {
  return {
    capabilities: declared(tool.capabilities),
    offered: tool.isRare ? null : true,
    caveat: tool.only && `It is offered only ${tool.only}.`,
    listedAs: tool.aliases,
  };
}
