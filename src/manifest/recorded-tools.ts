// The tools and servers that the calling chat's record lists, which no file could tell.
import type { Agent } from '../agents/agent';
import { capabilitiesOf, capabilitiesOfProducts, combined, inferred } from '../capabilities/infer';
import { isSameServer } from '../session/recorded-loads';
import type { Loaded, RecordedTool } from '../session/session';
import { entriesOf, type Entry, type Manifest, type ServerEntry, type Source, type ToolEntry } from './manifest';

const ON = { state: 'on', reason: undefined, fix: undefined } as const;

const NOT_OFFERED = {
  state: 'off',
  offered: false,
  reason: 'This chat’s record shows that the model is not offered it.',
  fix: 'Look for a rule that denies it, or a flag or agent that limits the tools.',
} as const;

export function withRecordedTools(manifest: Manifest, { tools, servers = [] }: Loaded, agent: Agent): Manifest {
  const known = entriesOf(manifest, 'tool');
  // This product's own tools are listed already, without the prefix that the agent gives them.
  const isFor = ({ name, referenceName, source }: ToolEntry, tool: RecordedTool): boolean =>
    tool.name === name ||
    tool.name === agent.editor?.toolName?.({ name, referenceName }) ||
    (source.type === 'server' &&
      tool.name.endsWith(name) &&
      isSameServer(tool.server?.slice(-source.name.length) ?? '', source.name));
  const configured = entriesOf(manifest, 'server').filter(({ harnesses }) => harnesses[agent.id] !== false);
  const nameOf = (server: string): string => configured.find(({ name }) => isSameServer(name, server))?.name ?? server;
  const added = (tools ?? [])
    .filter((tool) => !known.some((entry) => isFor(entry, tool)))
    .map((tool) =>
      toolEntry(tool, tool.server ? { type: 'server', name: nameOf(tool.server) } : sourceOf(agent), agent),
    );
  const connected = servers.filter(({ state }) => state === 'connected').map(({ name }) => nameOf(name));

  function started(server: ServerEntry): ServerEntry {
    const own = added.filter(({ source }) => source.type === 'server' && source.name === server.name);
    const recorded = (tools ?? []).filter((tool) => tool.server && nameOf(tool.server) === server.name);
    const capabilities = combined([server, ...own]);
    return {
      ...server,
      ...ON,
      started: true,
      tools: recorded.length > 0 ? recorded.map(({ name }) => name) : server.tools,
      capabilities,
    };
  }

  const judged = manifest.entries.flatMap((entry): Entry[] => {
    if (entry.kind === 'server')
      return [configured.includes(entry) && connected.includes(entry.name) ? started(entry) : entry];
    if (entry.kind !== 'tool' || !tools) return [entry];
    const tool = tools.find((each) => isFor(entry, each));
    if (tool) {
      const offered = { ...entry, offered: true, caveat: undefined, isDeferred: tool.isDeferred, modelName: tool.name };
      // A setting that takes a built-in tool away may be newer than the chat, or overruled by a flag.
      return [entry.source.type === 'agent' ? { ...offered, ...ON } : offered];
    }
    if (entry.source.type !== 'agent' || entry.state === 'off') return [entry];
    // A tool that is offered only now and then is not missed.
    return entry.caveat === undefined && entry.offered ? [{ ...entry, ...NOT_OFFERED }] : [];
  });
  const unconfigured = connected
    .filter(
      (server) => !configured.some(({ name }) => name === server) && added.some(({ source }) => source.name === server),
    )
    .map((name) => started(serverEntry(name, agent)));
  const entries = [...judged, ...unconfigured, ...added];
  return { ...manifest, entries };
}

function toolEntry({ name, isDeferred, server }: RecordedTool, source: Source, agent: Agent): ToolEntry {
  // Only the name is read from the record, and its last part says what the tool does.
  const words = (server ? name.slice(name.lastIndexOf(server) + server.length) : name).replace(/[_-]+/g, ' ').trim();
  const capabilities = capabilitiesOf(name, words);
  return { ...common(name, words, source, agent), kind: 'tool', capabilities, tags: [], offered: true, isDeferred };
}

function serverEntry(name: string, agent: Agent): ServerEntry {
  const description = 'An MCP server that this chat’s record lists, from a flag or the person’s account';
  const capabilities = inferred(capabilitiesOfProducts(name));
  return {
    ...common(name, description, sourceOf(agent), agent),
    kind: 'server',
    capabilities,
    started: true,
    tools: [],
  };
}

function common(name: string, description: string, source: Source, { id }: Agent) {
  return {
    name,
    aliases: [],
    description,
    source,
    state: 'on' as const,
    harnesses: { [id]: true },
    needs: [],
    findings: [],
  };
}

function sourceOf({ title }: Agent): Source {
  return { type: 'agent', name: title };
}
