import type { Modes } from '../agents/agent';
import type { Call } from '../call/call';
import { typedAs } from '../loading/names';
import { entriesOf, type Entry } from '../manifest/manifest';
import { keyOf } from '../workbench/keys';

/** What the person can pick or type, and whom the model can delegate to. */
export interface Choices {
  readonly modes: readonly string[];
  /** Null where that is not known. A key is null when none is bound. */
  readonly switchWith: { readonly key: string | null; readonly command: string } | null;
  readonly subagents: readonly string[];
  readonly slashCommands: readonly string[];
}

const MODE_PICKER = 'workbench.action.chat.openModePicker';

export async function readChoices(call: Call): Promise<Choices> {
  const { subject, asking } = call.roster;
  if (!subject) return { modes: [], switchWith: null, subagents: [], slashCommands: [] };
  // In a terminal, nothing says that the person who asks uses this agent.
  const own = (asking ?? call.installation.app.editor) && (await subject.modes?.(call.installation));
  const manifest = await call.manifest();
  const usable = (entry: Entry): boolean => entry.state === 'on' && entry.harnesses[subject.id] === true;
  const agents = entriesOf(manifest, 'agent').filter(usable);
  const roles = [
    ...(own?.builtIn ?? []),
    ...agents
      .filter(({ participant }) => !participant)
      .map(({ name, userInvocable, modelInvocable }) => ({ name, isMode: userInvocable, isSubagent: modelInvocable })),
  ];
  const typed = [...entriesOf(manifest, 'skill'), ...entriesOf(manifest, 'prompt')]
    .filter((entry) => usable(entry) && entry.userInvocable)
    // The person's own come before the many that extensions bring.
    .sort((a, b) => Number(a.source.type === 'extension') - Number(b.source.type === 'extension'))
    .map(({ name, slashNames }) => typedAs(slashNames[subject.id] ?? name));
  // A default participant is built in, and so takes its name from any other when that is typed.
  const taken = new Set(agents.flatMap(({ participant }) => participant?.otherNames ?? []));
  const ofParticipants = agents.flatMap(({ name, participant }) => {
    if (taken.has(name)) return [];
    const commands = participant?.commands.map((command) => `/${command.name}`) ?? [];
    return participant?.isDefault || commands.length === 0 ? commands : `${name} ${commands.join(' ')}`;
  });
  return {
    modes: roles.filter(({ isMode }) => isMode).map(({ name }) => name),
    switchWith: await switchWith(call, own),
    subagents: roles.filter(({ isSubagent }) => isSubagent).map(({ name }) => name),
    slashCommands: [...new Set([...typed, ...ofParticipants])],
  };
}

async function switchWith(call: Call, modes: Modes | undefined): Promise<Choices['switchWith']> {
  const { asking, isEditorChat } = call.roster;
  // A chat of the Agent Host has its modes in a picker of its own, which this command does not open.
  if (isEditorChat && !asking?.isEditorNative) return null;
  const workbench = await call.workbench();
  if (workbench) return { key: keyOf(workbench, MODE_PICKER) ?? null, command: MODE_PICKER };
  return modes?.switchInTerminal ?? null;
}
