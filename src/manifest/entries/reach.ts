import type { Agent, EditorPart } from '../../agents/agent';
import { byAgent } from '../../loading/by-agent';
import type { Loads } from '../../loading/customizations';

/** Which of the agents get a part of the editor. */
export function reachOf(part: EditorPart, agents: readonly Agent[]): Loads {
  return byAgent(agents, ({ editor }) => editor?.receives(part) ?? null);
}

export function sameForAll(agents: readonly Agent[], loads: boolean | null): Loads {
  return byAgent(agents, () => loads);
}
