import type { Agent, BuiltInTool } from '../../agents/agent';
import type { Roster } from '../../agents/roster';
import { declared } from '../../capabilities/infer';
import type { Installation } from '../../installation/installation';
import { byAgent } from '../../loading/by-agent';
import type { ToolEntry } from '../manifest';

/** The tools that the asking agent brings itself. The editor's own agent has them in the editor's registry. */
export function builtInEntries(
  { asking, reported }: Pick<Roster, 'asking' | 'reported'>,
  toolView: Installation['toolView'],
  platform: NodeJS.Platform,
): ToolEntry[] {
  if (!asking || toolView === 'given' || (toolView === 'registry' && asking.isEditorNative)) return [];
  return (asking.tools?.builtIn ?? []).map((tool) => ({
    kind: 'tool',
    name: (platform === 'win32' ? tool.windowsName : undefined) ?? tool.name,
    aliases: [],
    description: tool.description,
    source: { type: 'agent', name: asking.title },
    state: 'on',
    harnesses: byAgent(reported, (agent) => (agent === asking ? true : null)),
    needs: [],
    findings: [],
    tags: [],
    isBuiltIn: true,
    ...builtInFacts(tool),
  }));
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
