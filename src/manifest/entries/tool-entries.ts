import type { EditorPart } from '../../agents/agent';
import type { Roster } from '../../agents/roster';
import { capabilitiesOf } from '../../capabilities/infer';
import type { Installation, ToolInfo } from '../../installation/installation';
import type { Requirement } from '../../installation/requirements';
import type { LocatedProblem } from '../../problem';
import type { Contributions, DeclaredTool } from '../chat-contributions';
import { stateOf, type Obstacle, type Source, type ToolEntry } from '../manifest';
import { schemaExcess } from '../schema';
import { builtInFacts, registeredBuiltIn } from './built-in-entries';
import {
  chatObstacle,
  extensionObstacle,
  extensionToolsObstacle,
  needObstacle,
  whenHolds,
  whenObstacle,
  type Switches,
} from './editor-obstacles';
import { reachOf, sameForAll } from './reach';

export interface ToolFacts extends Switches, Pick<Installation, 'tools' | 'toolView'> {
  readonly agents: Pick<Roster, 'reported' | 'inPlay' | 'asking'>;

  readonly contributions: readonly Contributions[];
  /** What extensions declare that their tools need, by extension id and tool name. */
  readonly needs: ReadonlyMap<string, readonly Requirement[]>;
}

interface Declaration extends Pick<Contributions, 'extension' | 'file'> {
  readonly tool: DeclaredTool;
}

const PUBLISHER_FIX = 'to the tool in the extension’s package.json, or ask its publisher to.';

/** Joins the tools that are registered with those that extensions declare. */
export function toolEntries(facts: ToolFacts): { entries: ToolEntry[]; problems: LocatedProblem[] } {
  const declarations = facts.contributions
    .flatMap(({ extension, file, tools }) => tools.map((tool) => ({ extension, file, tool })))
    .sort((a, b) => Number(b.extension.enabled) - Number(a.extension.enabled));
  const byName = new Map<string, Declaration[]>();
  for (const each of declarations) byName.set(each.tool.name, [...(byName.get(each.tool.name) ?? []), each]);

  const registered = new Map(facts.tools.map((tool) => [tool.name, tool]));
  const hasReferenceNames = facts.tools.some(({ referenceName }) => referenceName);
  const entries = facts.tools
    .filter(({ name }) => !byName.has(name))
    .map((tool) => undeclaredEntry(tool, facts, hasReferenceNames));
  const problems: LocatedProblem[] = [];
  for (const [name, rivals] of byName) {
    const live = registered.get(name);
    const owner = rivals.find((rival) => isOwner(rival, live)) ?? rivals[0];
    for (const rival of rivals) {
      const taken = owner && rival !== owner && rival.extension.enabled ? nameTaken(owner) : undefined;
      entries.push(declaredEntry(rival, rival === owner ? live : undefined, facts, hasReferenceNames, taken));
      if (!taken) continue;
      const { file, tool } = rival;
      const { reason: message, fix } = taken;
      problems.push({ file, line: tool.line, code: 'duplicate-tool', severity: 'warning', message, fix });
    }
  }
  return { entries: entries.map((entry) => asOffered(entry, facts)), problems };
}

/** The editor registers more built-in tools than a chat is offered, and renames many for the model. */
function asOffered(entry: ToolEntry, { agents }: ToolFacts): ToolEntry {
  if (!entry.isBuiltIn) return entry;
  const known = registeredBuiltIn(entry.name, agents.reported);
  const modelName = known?.registryName && known.name;
  const named = modelName ? { ...entry, modelName, aliases: [modelName, ...entry.aliases] } : entry;
  if (entry.state === 'off') return named;
  if (entry.offered === null && !known?.isUnlisted) {
    return { ...named, state: 'off', ...NOT_OFFERED, offered: false, harnesses: sameForAll(agents.reported, false) };
  }
  if (!known) return named;
  const facts = builtInFacts(known);
  // The picker lists a tool only where its condition holds.
  const caveat = known.isRare || known.isUnlisted ? facts.caveat : undefined;
  const harnesses = reachOf(builtInPart(entry, facts.offered ? true : null), agents.reported);
  return { ...named, ...facts, summary: known.description, caveat, harnesses };
}

const NOT_OFFERED: Obstacle = {
  reason: 'It is registered, but the tools picker does not list it here, and no chat is known to be offered it.',
  fix: 'Use another tool, or the terminal.',
};

export function needsKey(extensionId: string, toolName: string): string {
  return `${extensionId}/${toolName}`;
}

export function extensionSource({ id, name }: Contributions['extension']): Source {
  return { type: 'extension', name, id };
}

function isOwner({ extension, tool }: Declaration, live: ToolInfo | undefined): boolean {
  const prefix = `${extension.id}/`.toLowerCase();
  if (live?.referenceName && !extension.builtin) return live.referenceName.toLowerCase().startsWith(prefix);
  return extension.enabled && tool.modelDescription === live?.description;
}

function nameTaken({ extension, tool }: Declaration): Obstacle {
  return {
    reason: `The tool name ${tool.name} is already taken by the extension ${extension.id}.`,
    fix: 'Disable one of the two extensions, or ask a publisher to rename the tool.',
  };
}

/** A tool of the editor itself, of an MCP server, or of the caller. */
function undeclaredEntry(tool: ToolInfo, facts: ToolFacts, hasReferenceNames: boolean): ToolEntry {
  const server = serverOf(tool);
  const inEditor = facts.toolView === 'registry';
  const offered = !inEditor || server !== undefined || !hasReferenceNames || tool.referenceName ? true : null;
  const obstacle = inEditor ? chatObstacle(facts) : undefined;
  const { reported } = facts.agents;
  const harnesses = inEditor
    ? reachOf(server === undefined ? builtInPart(tool, offered) : { kind: 'server' }, reported)
    : sameForAll(reported, null);
  return {
    source: server === undefined ? ownSource(facts) : { type: 'server', name: server },
    offered: obstacle ? false : offered,
    isBuiltIn: (inEditor && server === undefined) || undefined,
    harnesses: obstacle ? sameForAll(reported, false) : harnesses,
    needs: [],

    ...described(tool),
    ...stateOf(obstacle),
  };
}

function declaredEntry(
  { extension, file, tool }: Declaration,
  live: ToolInfo | undefined,
  facts: ToolFacts,
  hasReferenceNames: boolean,
  taken: Obstacle | undefined,
): ToolEntry {
  const info = { ...tool, description: tool.modelDescription, referenceName: tool.toolReferenceName, ...live };
  const needs = facts.needs.get(needsKey(extension.id, tool.name)) ?? [];
  // Only built-in tools reach chat through tool sets, and without being declared as referable.
  const isBuiltIn = extension.builtin && !tool.canBeReferencedInPrompt;
  const hidden =
    extensionObstacle(extension, facts) ??
    chatObstacle(facts) ??
    taken ??
    (isBuiltIn ? undefined : (extensionToolsObstacle(facts) ?? declarationObstacle(tool))) ??
    whenObstacle(tool.when, facts) ??
    (live ? undefined : UNREGISTERED);
  const isListed = !isBuiltIn || (hasReferenceNames ? live?.referenceName : tool.toolReferenceName);
  const offered = isListed ? true : null;
  // The conditions of the agent's own tools are known from its table of them.
  const isUnsure = !isBuiltIn && whenHolds(tool.when, facts) === null;
  const entry = described(info, extension.declaration.tools[tool.name]?.capabilities);
  return {
    ...entry,
    aliases: [...new Set([...entry.aliases, tool.toolReferenceName ?? tool.name, tool.displayName])].filter(
      (alias) => alias !== tool.name,
    ),
    source: extensionSource(extension),
    ...stateOf(hidden ?? needObstacle(needs)),
    offered: hidden ? false : isUnsure && extension.builtin ? null : offered,
    caveat: isUnsure ? `It is offered only when ${tool.when ?? ''}, which cannot be checked.` : undefined,
    isBuiltIn: isBuiltIn || undefined,
    harnesses: hidden
      ? sameForAll(facts.agents.reported, false)
      : reachOf(isBuiltIn ? builtInPart(info, offered) : { kind: 'extension tool' }, facts.agents.reported),
    needs,
    file,
    line: tool.line,
  };
}

const UNREGISTERED: Obstacle = {
  reason: 'It is declared, but the editor has not registered it.',
  fix: 'Reload the window. If it stays off, the Window log in the Output view gives the cause.',
};

function declarationObstacle({ canBeReferencedInPrompt, toolReferenceName }: DeclaredTool): Obstacle | undefined {
  const missing = [!canBeReferencedInPrompt && 'canBeReferencedInPrompt', !toolReferenceName && 'toolReferenceName'];
  const fields = missing.filter(Boolean).join(' and ');
  if (!fields) return undefined;
  return { reason: `No chat is offered it: its declaration lacks ${fields}.`, fix: `Add ${fields} ${PUBLISHER_FIX}` };
}

function described({ name, description, inputSchema, tags, referenceName }: ToolInfo, declared: string[] = []) {
  const excess = inputSchema && schemaExcess(inputSchema);
  const aliases = referenceName ? new Set([referenceName, shortName(referenceName)]) : [];
  const finding = excess && {
    code: 'schema-too-large',
    severity: 'warning' as const,
    line: 1,
    message: `Its input schema is left out here: it is ${excess}.`,
    fix: 'Ask its author for a smaller schema.',
    harnesses: [],
  };
  return {
    kind: 'tool' as const,
    name,
    aliases: [...aliases].filter((alias) => alias !== name),
    description,
    inputSchema: excess ? undefined : inputSchema,
    tags,
    referenceName,
    capabilities: capabilitiesOf(name, description, [...declared, ...tags]),
    findings: finding ? [finding] : [],
  };
}

function serverOf({ server, tags, referenceName = '', name }: ToolInfo): string | undefined {
  if (server !== undefined || !tags.includes('mcp')) return server;
  return /^(.+)\/[^/]*$/.exec(referenceName)?.[1] ?? /^mcp_([^_]+)_/.exec(name)?.[1] ?? 'unnamed';
}

function ownSource({ toolView }: ToolFacts): Source {
  if (toolView === 'unseen') return { type: 'server', name: 'self-knowledge' };
  return toolView === 'given' ? { type: 'caller', name: 'Given tools' } : { type: 'editor', name: 'Built-in' };
}

function builtInPart(
  { name, referenceName = name }: Pick<ToolInfo, 'name' | 'referenceName'>,
  offered: true | null,
): EditorPart {
  return { kind: 'built-in tool', name: shortName(referenceName), offered };
}

export function shortName(referenceName: string): string {
  return referenceName.slice(referenceName.lastIndexOf('/') + 1);
}
