import type { Agent } from '../../agents/agent';
import type { CheckedFile, Customizations } from '../../loading/customizations';
import type { ToolEntry } from '../../manifest/manifest';
import type { Session } from '../../session/session';
import type { Route } from '../decide';

export type ToolLimit = (tool: ToolEntry) => Pick<Route, 'obstacle' | 'doubt'> | undefined;

const CHANGES_THINGS = /^(file\.write|\w+\.run)$/;

/** What the calling chat's mode and custom agent take away from the tools that are installed. */
export function chatLimits(
  agent: Agent | undefined,
  { mode, customAgent }: Session,
  { files }: Customizations,
): ToolLimit {
  if (!agent || mode.value === null) return () => undefined;
  const isReadOnly = agent.tools?.readOnlyModes?.some((name) => mode.value.split(',', 1)[0] === name);
  const custom = files.find(
    (file): file is CheckedFile =>
      file.kind === 'agent' && file.name === (customAgent ?? mode.value) && file.loads[agent.id] === true,
  );
  const limit = (reason: string, fix: string): ReturnType<ToolLimit> => {
    // The person may have switched since.
    if (mode.asOf === 'an earlier turn') return { doubt: `In an earlier turn: ${reason}` };
    return { obstacle: { reason: mode.asOf === 'now' ? reason : `As of the chat’s last save: ${reason}`, fix } };
  };
  return (tool) => {
    if (isReadOnly && changesThings(tool, agent)) {
      return limit(
        `The chat is in ${mode.value} mode, which changes nothing.`,
        'The person can switch to a mode that edits.',
      );
    }
    if (!custom?.tools || custom.tools.some((entry) => lists(entry.toLowerCase(), tool))) return undefined;
    return limit(
      `The chat runs as the agent ${custom.name}, whose tools leave it out.`,
      `Add it to tools in ${custom.path}, or switch to another agent.`,
    );
  };
}

/** Outside the editor's own agent, a read-only mode keeps the shell for looking around. */
function changesThings({ capabilities, listedAs = [] }: ToolEntry, { isEditorNative }: Agent): boolean {
  if (!isEditorNative) return capabilities.some(({ id }) => id === 'file.write');
  return (
    capabilities.some(({ id }) => CHANGES_THINGS.test(id)) || listedAs.includes('edit') || listedAs.includes('execute')
  );
}

/** An entry of a `tools` list is a tool by any of its names, a set, a server, or `*`. */
function lists(entry: string, { name, aliases, listedAs = [], referenceName = '', source }: ToolEntry): boolean {
  const names = ['*', name, ...aliases, ...listedAs, referenceName.split('/', 1).join(), source.name];
  const wanted = [entry.replace(/\/\*$/, ''), entry.slice(entry.lastIndexOf('/') + 1).replace('*', '/')];
  return names.some((each) => wanted.includes(each.toLowerCase()));
}
