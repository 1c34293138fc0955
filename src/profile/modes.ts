import type { AgentId } from '../loading/customizations';
import { keyOf } from '../workbench/keys';
import { entriesOf, type Entry } from '../manifest/manifest';
import type { Call } from '../call/call';
import { copilotAgents, copilotChat, type AgentRoles } from '../agents/local/modes';

/** What the person can pick or type, and whom the model can delegate to. */
export interface Choices {
  readonly modes: readonly string[];
  /** Null where that is not known. A key is null when none is bound. */
  readonly switchWith: { readonly key: string | null; readonly command: string } | null;
  readonly subagents: readonly string[];
  readonly slashCommands: readonly string[];
}

const MODE_PICKER = 'workbench.action.chat.openModePicker';

/** Copilot CLI 1.0.102 has these, and no file or setting that lists them. */
const COPILOT_MODES = ['interactive', 'plan', 'autopilot'];
const COPILOT_CLI_SWITCH = { key: 'Shift+Tab', command: '/agent' };

export async function choicesIn(harness: AgentId, call: Call): Promise<Choices> {
  const manifest = await call.manifest();
  const usable = (entry: Entry): boolean => entry.state === 'on' && entry.harnesses[harness] !== false;
  const agents = entriesOf(manifest, 'agent').filter(usable);
  const roles: AgentRoles[] = [
    ...(await builtInAgents(harness, call)),
    ...agents
      .filter(({ participant }) => !participant)
      .map(({ name, userInvocable, modelInvocable }) => ({ name, isMode: userInvocable, isSubagent: modelInvocable })),
  ];
  const typed = [...entriesOf(manifest, 'skill'), ...entriesOf(manifest, 'prompt')]
    .filter((entry) => usable(entry) && entry.userInvocable)
    // The person's own come before the many that Copilot brings.
    .sort((a, b) => Number(a.source.type === 'extension') - Number(b.source.type === 'extension'))
    .map(({ name }) => `/${name}`);
  const ofParticipants = agents.flatMap(({ name, participant }) => {
    const commands = participant?.commands.map((command) => `/${command.name}`) ?? [];
    return participant?.isDefault || commands.length === 0 ? commands : `${name} ${commands.join(' ')}`;
  });
  return {
    modes: roles.filter(({ isMode }) => isMode).map(({ name }) => name),
    switchWith: await switchWith(call),
    subagents: roles.filter(({ isSubagent }) => isSubagent).map(({ name }) => name),
    slashCommands: [...new Set([...typed, ...ofParticipants])],
  };
}

async function builtInAgents(harness: AgentId, call: Call): Promise<AgentRoles[]> {
  const { installation } = call;
  const mode = (name: string): AgentRoles => ({ name, isMode: true, isSubagent: false });
  if (harness === 'copilot') return call.harness === 'copilot' ? COPILOT_MODES.map(mode) : [];
  const hasAgentMode = copilotChat(installation) && installation.editorSetting('chat.agent.enabled') !== false;
  return [...(hasAgentMode ? [mode('Agent')] : []), ...(await copilotAgents(installation))];
}

async function switchWith(call: Call): Promise<Choices['switchWith']> {
  const workbench = await call.workbench();
  if (workbench) return { key: keyOf(workbench, MODE_PICKER) ?? null, command: MODE_PICKER };
  return call.harness === 'copilot' ? COPILOT_CLI_SWITCH : null;
}
