import path from 'node:path';
import { compact } from '../../compact';
import { displayPath, rootOf } from '../../files/paths';
import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { agentIds, byAgent } from '../by-agent';
import type { AgentId, CheckedServer, CheckedServerFile } from '../customizations';
import { finding, type Finding } from '../findings/finding';
import { asJson, type ParsedJsonFile } from '../json/json-file';
import { maskedServer } from '../masked-config';
import { audienceOf } from '../placement/audience';
import { otherProductOwning } from '../placement/misplaced';
import type { NearMiss } from '../placement/near-misses';
import type { LoadingAgent, LoadingContext, Origin, ServerSource } from '../rules';
import { hintsOf, secretFindings } from '../servers/secrets';
import {
  MAX_SERVERS,
  misspeltKeys,
  pastLimits,
  serversIn,
  transportOf,
  type ServerConfig,
} from '../servers/server-file';
import {
  closedInput,
  missingCwd,
  missingScript,
  serverRequirements,
  type CheckedRequirement,
} from '../servers/server-needs';
import { claimsByFile, firstSource, type AgentSources, type Claims } from './claims';
import { conclude, unreadableFile, type FindingsByAgent } from './conclude';
import { linkAsText } from './links';
import { displacedBy, type Contender } from './name-clashes';

interface JudgedServer extends Contender {
  readonly server: ServerConfig;
  readonly claims: Claims<ServerSource>;
  readonly needs: readonly CheckedRequirement[];
  readonly findings: FindingsByAgent;
}

interface JudgedServerFile {
  readonly servers: readonly JudgedServer[];
  /** Present where the file has a problem of its own. */
  readonly checked?: CheckedServerFile;
}

const TOO_MANY = finding('unreadable-file', {
  message: `It has more than ${MAX_SERVERS} servers, and the rest are not checked.`,
  fix: 'Remove the servers that are not used.',
});

/** Reads the servers' configuration. Nothing is started or contacted. */
export async function checkServers(
  searches: readonly AgentSources<ServerSource>[],
  nearMisses: readonly NearMiss[],
  context: LoadingContext,
): Promise<{ files: CheckedServerFile[]; servers: CheckedServer[] }> {
  const claims = await claimsByFile(searches);
  // A file that an agent reaches through a symbolic link is not misplaced.
  const reached = await Promise.all([...claims.keys()].map((file) => context.disk.realPath(file)));
  const missed = nearMisses.filter(({ kind, file }) => kind === 'server' && !claims.has(file));
  const missedPaths = await Promise.all(missed.map(({ file }) => context.disk.realPath(file)));
  const unclaimed = missed.filter((_, index) => !reached.includes(missedPaths[index] ?? ''));
  const judged = await Promise.all([
    ...[...claims].flatMap(([file, claim]) => {
      const source = firstSource(claim);
      return source ? [judgeFile(file, source, claim, context)] : [];
    }),
    ...unclaimed.map((nearMiss) => judgeFile(nearMiss.file, nearMiss, {}, context)),
  ]);
  const servers = judged.flatMap((file) => file.servers);
  for (const { agent } of searches) addNameClashes(servers, agent.id, context);
  return {
    files: judged.flatMap(({ checked }) => checked ?? []),
    servers: servers.map((server) => checkedServer(server, context)),
  };
}

async function judgeFile(
  file: string,
  from: Origin & { base?: string },
  claims: Claims<ServerSource>,
  context: LoadingContext,
): Promise<JudgedServerFile> {
  const origin = { file, scope: from.scope, provider: from.provider };
  const audience = audienceOf(
    file,
    context.lineup.reported.filter(({ id }) => claims[id]),
    context,
  );
  const checkedFile = (findings: (agent: LoadingAgent) => Finding[]): CheckedServerFile | undefined => {
    const concluded = conclude(byAgent(audience, findings), origin, context);
    return concluded.problems.length > 0
      ? { ...concluded, kind: 'server', name: path.basename(file), documentedOnly: [] }
      : undefined;
  };
  const text = await context.disk.read(file, firstSource(claims)?.maxBytes);
  if ('failure' in text) return { servers: [], checked: checkedFile(() => [unreadableFile(text)]) };
  const pointer = await linkAsText(text, context.disk);
  if (pointer) return { servers: [], checked: checkedFile(() => [pointer]) };

  const json = asJson(text);
  const configs = (firstSource(claims)?.serversIn ?? serversIn)(json);
  const root = rootOf(file, context.installation.places);
  const faults = byAgent(audience, ({ id }) =>
    compact(
      ...(claims[id]?.source.judgeFile(json) ?? []),
      configs.length === 0 && claims[id] && !claims[id].source.holdsMore && hidesServers(json),
    ),
  );
  const servers = configs.slice(0, MAX_SERVERS).map(async (server): Promise<JudgedServer> => {
    const needs = await serverRequirements(server, from.base ?? root, context);
    const withoutCwd = await missingCwd(server, from.base ?? root, context);
    const inAnyAgent = compact(
      await missingScript(server, from.base ?? root, context),
      closedInput(server),
      ...misspeltKeys(server),
      pastLimits(server),
    );
    const findings = byAgent(audience, (agent) => {
      const source = claims[agent.id]?.source;
      const own = source
        ? [
            source.findings ?? [],
            faults[agent.id] ?? [],
            source.judgeServer(server),
            unmet(needs, source),
            compact(source.needsCwd && withoutCwd),
            inAnyAgent,
          ].flat()
        : [notRead(origin, agent, context)];
      return [...own, ...secretFindings(server)];
    });
    return { ...origin, content: JSON.stringify(server.config), server, claims, needs, findings };
  });
  const isFaulty = Object.values(faults).flat().length > 0;
  const checked = checkedFile((agent) =>
    compact(
      ...(faults[agent.id] ?? []),
      isFaulty && !claims[agent.id] && notRead(origin, agent, context),
      configs.length > MAX_SERVERS && TOO_MANY,
    ),
  );
  return { servers: await Promise.all(servers), checked };
}

function unmet(needs: readonly CheckedRequirement[], { needsEnvFile, ignoredNeeds = [] }: ServerSource): Finding[] {
  return needs
    .filter(({ kind }) => !ignoredNeeds.includes(kind))
    .flatMap(({ kind, ifUnmet }) =>
      compact(ifUnmet && kind === 'envFile' && needsEnvFile ? { ...ifUnmet, effect: 'blocks' } : ifUnmet),
    );
}

/** The finding for a file whose servers lie under a key that no agent knows. */
function hidesServers({ text, error, value }: ParsedJsonFile): Finding | undefined {
  // A plugin's manifest has the `url` of its author.
  if (isRecord(value) && 'author' in value) return undefined;
  if (error || !/^[^/\n]*"(command|url)"\s*:/m.test(text) || text.includes('"inputs"')) return undefined;
  const fix = 'Use "servers" in the editor’s mcp.json, and "mcpServers" in .mcp.json and mcp-config.json.';
  return finding('wrong-top-key', { message: 'Its servers are under no key that is read.', fix });
}

function notRead(
  { file, scope }: Origin & { readonly file: string },
  agent: LoadingAgent,
  context: LoadingContext,
): Finding {
  const root = rootOf(file, context.installation.places);
  if (scope === 'plugin') {
    const fix = 'Define it in the plugin’s main manifest or its MCP file too, if this agent should have it.';
    return finding('wrong-folder', { message: 'This part of the plugin is not read.', fix, deliberate: true });
  }
  if (scope === 'workspace' && !root) return finding('above-workspace');
  const fix = agent.loading.howToDefineServer(root, context.installation);
  const product = otherProductOwning(file, agent, context);
  return product
    ? finding('other-product', { message: `It is in a file of ${product}.`, fix })
    : finding('wrong-folder', { message: 'It is in a file that is not read.', fix });
}

function addNameClashes(servers: readonly JudgedServer[], id: AgentId, { installation }: LoadingContext): void {
  const rank = ({ claims }: JudgedServer): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, JudgedServer>();
  for (const each of servers.toSorted((a, b) => rank(a) - rank(b))) {
    const findings = each.findings[id];
    // A server that cannot start still holds its name, unlike one that is never read.
    if (!findings?.every(({ effect, code }) => effect !== 'blocks' || code.startsWith('missing-'))) continue;
    const owner = owners.get(each.server.name);
    if (owner) findings.push(displacedBy(owner, each, installation.places));
    else owners.set(each.server.name, each);
  }
  const read = new Set(servers.filter(({ claims }) => firstSource(claims)).map(({ server }) => server.name));
  // An unread copy of a server that some agent does get is more likely a sample than a mistake.
  for (const { server, claims, findings } of servers) {
    const [unread] = findings[id] ?? [];
    if (claims[id] || !unread || !read.has(server.name)) continue;
    const owner = owners.get(server.name);
    const fix =
      owner && `Nothing needs to change: ${displayPath(owner.file, installation.places)} has a server of this name.`;
    findings[id]?.splice(
      0,
      1,
      fix ? { ...unread, fix, deliberate: true } : { ...unread, isTentative: !firstSource(claims) },
    );
  }
}

function checkedServer(judged: JudgedServer, context: LoadingContext): CheckedServer {
  const { server, claims, needs, findings } = judged;
  const line = server.lineOf();
  const sources = context.lineup.inPlay.flatMap(({ id }) => claims[id]?.source ?? []);
  const isIgnored = (kind: CheckedRequirement['kind']): boolean =>
    sources.length > 0 && sources.every(({ ignoredNeeds }) => ignoredNeeds?.includes(kind));
  return {
    name: oneLine(server.name, 200),
    ...conclude(findings, { ...judged, line }, context),
    documentedOnly: agentIds(context.lineup.reported).filter((id) => claims[id]?.source.documentedOnly),
    line,
    transport: transportOf(server),
    hints: hintsOf(server),
    definition: maskedServer(server.config),
    needs: needs.map(({ kind, name, set }) => ({ kind, name, set: set === false && isIgnored(kind) ? null : set })),
  };
}
