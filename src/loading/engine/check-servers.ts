import path from 'node:path';
import { displayPath, isInside, posixRelative } from '../../files/paths';
import { oneLine } from '../../text/markdown';
import { claimsByFile, displacedBy, firstSource, type Claims, type Contender } from './claims';
import { HARNESS_IDS, type CheckedServer, type CheckedServerFile, type AgentId } from '../customizations';
import { conclude, forEachHarness, unreadableFile } from './conclude';
import { blocks, obscures, compact, type Finding } from '../findings/finding';
import type { LoadingContext, Origin, ServerSource } from '../rules';
import { asJson, type ParsedJsonFile } from '../json/json-file';
import { otherProductOf } from '../placement/misplaced';
import type { NearMiss } from '../placement/near-misses';
import { hintsOf, secretFindings } from '../servers/secrets';
import { MAX_SERVERS, serversIn, transportOf, type ServerConfig } from '../servers/server-file';
import { serverRequirements, type CheckedRequirement } from '../servers/server-needs';

interface JudgedServer extends Contender {
  readonly server: ServerConfig;
  readonly claims: Claims<ServerSource>;
  readonly needs: readonly CheckedRequirement[];
  readonly findings: Record<AgentId, Finding[]>;
}

interface JudgedFile {
  readonly servers: readonly JudgedServer[];
  /** Present where the file has a problem of its own. */
  readonly checked?: CheckedServerFile;
}

/** Reads the servers' configuration. Nothing is started or contacted. */
export async function checkServers(
  sources: Readonly<Record<AgentId, readonly ServerSource[]>>,
  lookalikes: readonly NearMiss[],
  context: LoadingContext,
): Promise<{ files: CheckedServerFile[]; servers: CheckedServer[] }> {
  const claims = await claimsByFile(sources);
  const strays = lookalikes.filter(({ kind, file }) => kind === 'server' && !claims.has(file));
  const judged = await Promise.all([
    ...[...claims].flatMap(([file, claim]) => {
      const source = firstSource(claim);
      return source ? [judgeFile(file, source, claim, context)] : [];
    }),
    ...strays.map((stray) => judgeFile(stray.file, stray, {}, context)),
  ]);
  const servers = judged.flatMap((file) => file.servers);
  for (const id of HARNESS_IDS) settleNames(servers, id, context);
  return {
    files: judged.flatMap(({ checked }) => checked ?? []),
    servers: servers.map((server) => describe(server, context)),
  };
}

async function judgeFile(
  file: string,
  from: Origin & { base?: string },
  claims: Claims<ServerSource>,
  context: LoadingContext,
): Promise<JudgedFile> {
  const { installation, disk } = context;
  const origin = { file, scope: from.scope, provider: from.provider };
  const ofFile = (findings: Record<AgentId, Finding[]>): CheckedServerFile | undefined => {
    const concluded = conclude(findings, origin, installation);
    return concluded.problems.length > 0
      ? { ...concluded, kind: 'server', name: path.basename(file), documentedOnly: [] }
      : undefined;
  };
  const text = await disk.read(file);
  if ('failure' in text) return { servers: [], checked: ofFile(forEachHarness(() => [unreadableFile(text)])) };

  const json = asJson(text);
  const entries = serversIn(json);
  const root = installation.places.roots.find((each) => isInside(each.path, file))?.path;
  const faults = forEachHarness((id) => [
    ...(claims[id]?.source.judgeFile(json) ?? []),
    ...compact(entries.length === 0 && claims[id] && hidesServers(json)),
  ]);
  const servers = entries.slice(0, MAX_SERVERS).map(async (server): Promise<JudgedServer> => {
    const needs = await serverRequirements(server, from.base ?? root, context);
    const findings = forEachHarness((id) => {
      const source = claims[id]?.source;
      if (!source) return [unread(file, root, context), ...secretFindings(server)];
      const unmet = needs.flatMap(({ kind, finding }) =>
        compact(
          finding && kind === 'envFile' && source.needsEnvFile ? { ...finding, effect: 'blocks' as const } : finding,
        ),
      );
      return [
        ...(source.findings ?? []),
        ...faults[id],
        ...source.judgeServer(server),
        ...unmet,
        ...secretFindings(server),
      ];
    });
    return { ...origin, content: JSON.stringify(server.config), server, claims, needs, findings };
  });
  const isFaulty = HARNESS_IDS.some((id) => faults[id].length > 0);
  const ownFaults = forEachHarness((id) =>
    compact(
      ...faults[id],
      isFaulty && !claims[id] && unread(file, root, context),
      entries.length > MAX_SERVERS && TOO_MANY,
    ),
  );
  return { servers: await Promise.all(servers), checked: ofFile(ownFaults) };
}

const TOO_MANY = obscures(
  'unreadable-file',
  `It has more than ${MAX_SERVERS} servers, and the rest are not checked.`,
  'Remove the servers that are not used.',
);

/** A file that has servers under a key that no harness knows. */
function hidesServers({ text, error }: ParsedJsonFile): Finding | undefined {
  if (error || !/^[^/\n]*"(command|url)"\s*:/m.test(text) || text.includes('"inputs"')) return undefined;
  const fix = 'Use "servers" in the editor’s mcp.json, and "mcpServers" in .mcp.json and mcp-config.json.';
  return blocks('wrong-top-key', 'Its servers are under no key that is read.', fix);
}

function unread(file: string, root: string | undefined, { installation: { places } }: LoadingContext): Finding {
  const shared = displayPath(
    root ? path.join(root, '.mcp.json') : path.join(places.home, '.copilot', 'mcp-config.json'),
    places,
  );
  const fix = `Define it in ${shared}, under "mcpServers".`;
  const product = otherProductOf(posixRelative(root ?? places.home, file));
  if (product) return blocks('other-product', `It is in a file of ${product}.`, fix, { deliberate: true });
  return blocks('wrong-folder', 'It is in a file that is not read.', fix);
}

function settleNames(
  servers: readonly JudgedServer[],
  id: AgentId,
  { installation: { places } }: LoadingContext,
): void {
  const rank = ({ claims }: JudgedServer): number => claims[id]?.rank ?? 0;
  const owners = new Map<string, JudgedServer>();
  for (const each of servers.toSorted((a, b) => rank(a) - rank(b))) {
    // A server that cannot start still holds its name, unlike one that is never read.
    const isRead = each.findings[id].every(({ effect, code }) => effect !== 'blocks' || code.startsWith('missing-'));
    if (!isRead) continue;
    const owner = owners.get(each.server.name);
    if (owner) each.findings[id].push(displacedBy(owner, each, places));
    else owners.set(each.server.name, each);
  }
}

function describe(judged: JudgedServer, { installation }: LoadingContext): CheckedServer {
  const { server, claims, needs, findings } = judged;
  const line = server.lineOf();
  return {
    name: oneLine(server.name, 200),
    ...conclude(findings, { ...judged, line }, installation),
    documentedOnly: HARNESS_IDS.filter((id) => claims[id]?.source.documentedOnly),
    line,
    transport: transportOf(server),
    hints: hintsOf(server),
    needs: needs.map(({ kind, name, set }) => ({ kind, name, set })),
  };
}
