import type { Installation, ToolInfo } from '../installation/installation';

/** Whether the model may be told where docs files are on disk. */
export interface ReadGate {
  readonly open: boolean;
  /** Plain text that completes "The gate is open because …" or "… closed because …". */
  readonly reason: string;
}

/** The names of file readers. The editor's registry puts an extension's prefix before `readFile`. */
const READ_TOOL = /^(read|read_file|([a-z]+_)?readFile)$/;

export function readGate(
  { settings, tools, toolView }: Installation,
  offeredTools?: readonly string[],
  agentTitle?: string,
): ReadGate {
  if (!settings.requireReadTool) return { open: true, reason: 'selfKnowledge.requireReadTool is off' };
  if (!offeredTools && toolView === 'unseen') {
    const reason = agentTitle
      ? `${agentTitle} may have to ask before it reads a file outside the workspace`
      : 'the caller’s tools are unknown here; --tools passes them';
    return { open: false, reason };
  }
  const judged = offeredTools?.map((name) => tools.find((tool) => tool.name === name) ?? { name, tags: [] }) ?? tools;
  const where = offeredTools
    ? 'offered to the model'
    : toolView === 'registry'
      ? 'registered in the editor'
      : 'given with --tools';
  const reader = judged.find(readsFiles);
  return reader
    ? { open: true, reason: `${reader.name}, which reads files, is ${where}` }
    : { open: false, reason: `no tool ${where} reads files` };
}

function readsFiles({ name, tags, server }: Pick<ToolInfo, 'name' | 'tags' | 'server'>): boolean {
  return READ_TOOL.test(name) || (name === 'view' && !server) || (tags.includes('file') && tags.includes('read'));
}
