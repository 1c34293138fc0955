import { capabilitiesOfProducts, combined, inferred } from '../../capabilities/infer';
import { byAgent } from '../../loading/by-agent';
import type { CheckedServer } from '../../loading/customizations';
import { compareText, stateOf, type Manifest, type ServerEntry, type State, type ToolEntry } from '../manifest';
import { chatObstacle, extensionObstacle, whenObstacle } from './editor-obstacles';
import { fieldsFromCheck } from './file-entries';
import { reachOf, sameForAll } from './reach';
import { extensionSource, type ToolFacts } from './tool-entries';

/** MCP servers, and all tools again: a server's tools take its configured name and go to the harnesses that it does. */
export function withServers(
  tools: readonly ToolEntry[],
  configured: readonly CheckedServer[],
  facts: ToolFacts,
): (ServerEntry | ToolEntry)[] {
  const { reported } = facts.agents;
  const unclaimed = new Map<string, ToolEntry[]>();
  for (const tool of tools.filter(({ source }) => source.type === 'server')) {
    const key = serverKey(tool.source.name);
    const siblings = unclaimed.get(key) ?? [];
    unclaimed.set(key, siblings);
    siblings.push(tool);
  }

  function serving(server: ServerEntry): (ServerEntry | ToolEntry)[] {
    const own = unclaimed.get(serverKey(server.name));
    if (!own) return [server];
    unclaimed.delete(serverKey(server.name));
    const names = own.map(({ name }) => name).sort(compareText);
    const source = { type: 'server', name: server.name } as const;

    return [
      // Its tools are there, so a need that looks unmet from here is met where it runs.
      {
        ...server,
        state: 'on',
        reason: undefined,
        fix: undefined,
        started: true,
        isProvider: undefined,
        tools: names,
        capabilities: combined(own),
      },
      ...own.map((tool) => ({
        ...tool,
        source,
        harnesses: byAgent(reported, ({ id }) => tool.harnesses[id] ?? server.harnesses[id] ?? null),
      })),
    ];
  }

  const loadsInEditor = ({ harnesses }: ServerEntry): boolean =>
    reported.some(({ id, isEditorNative }) => isEditorNative && harnesses[id]);
  const started = facts.toolView === 'unseen' ? null : false;
  const fromFiles = configured
    .map((server): ServerEntry => {
      const description = `${server.transport === 'http' ? 'HTTP' : 'Stdio'} MCP server: ${server.hints.join(', ')}`;
      return {
        ...unstarted(server.name, description.replace(/: $/, ''), server.hints),
        ...fieldsFromCheck(server, facts),
        started,
      };
    })
    // Of two servers with one name, the tools belong to the one that loads.
    .sort((a, b) => Number(loadsInEditor(b)) - Number(loadsInEditor(a)));
  const known = [...fromFiles, ...providerEntries(facts)].flatMap(serving);
  const elsewhere = [...unclaimed.values()].flatMap(([tool]) => {
    if (!tool) return [];
    const inEditor = facts.toolView === 'registry';
    const source = inEditor ? ELSEWHERE : ({ type: 'caller', name: 'The caller' } as const);
    return serving({ ...unstarted(tool.source.name, 'MCP server'), source, state: 'on', harnesses: tool.harnesses });
  });
  return [...tools.filter(({ source }) => source.type !== 'server'), ...known, ...elsewhere];
}

const ELSEWHERE = { type: 'editor', name: 'Provided by an extension or discovered by the editor' } as const;

/** The editor writes a server's name in lower case and with hyphens in its tools' reference names. */
export function serverKey(name: string): string {
  return name.toLowerCase().replace(/\s+/g, '-');
}

/** An extension's provider of MCP servers may offer any servers or none, so no answer names it as a server. */
export function withoutProviders(manifest: Manifest): Manifest {
  const entries = manifest.entries.filter((entry) => entry.kind !== 'server' || !entry.isProvider);
  return entries.length === manifest.entries.length ? manifest : { ...manifest, entries };
}

/** Extensions' providers of MCP servers. While one is listed, a baseline counts its servers as stopped and not as removed. */
function providerEntries(facts: ToolFacts): ServerEntry[] {
  return facts.contributions.flatMap(({ extension, file, providers }) =>
    providers.map(({ id, label, when, line }) => {
      const obstacle = extensionObstacle(extension, facts) ?? chatObstacle(facts) ?? whenObstacle(when, facts);
      return {
        ...unstarted(label, `MCP servers that the extension ${extension.name} may provide`, [id]),
        isProvider: true,
        aliases: id === label ? [] : [id],
        source: extensionSource(extension),
        ...stateOf(obstacle),
        harnesses: obstacle
          ? sameForAll(facts.agents.reported, false)
          : reachOf({ kind: 'server' }, facts.agents.reported),
        file,
        line,
      };
    }),
  );
}

function unstarted(
  name: string,
  description: string,
  hints: readonly string[] = [],
): Omit<ServerEntry, keyof State | 'harnesses'> {
  return {
    kind: 'server',
    name,
    aliases: [],
    description,
    source: ELSEWHERE,

    capabilities: inferred(capabilitiesOfProducts([name, ...hints].join(' '))),
    needs: [],
    findings: [],
    started: null,
    tools: [],
  };
}
