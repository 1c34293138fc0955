import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { displayName, version } from '../../../package.json';
import { Call, type Caller } from '../../call/call';
import { describeIssue } from '../../problem';
import { ALWAYS_LOADED, SERVER_NAME, serverPrompt } from '../../profile/prompt';
import type { McpChat } from '../../session/session';
import { oneLine } from '../../text/markdown';
import { answer, definitionOf } from '../../tools/run/ask';
import { tools } from '../../tools/table';
import type { TerminalHost } from '../host';
import { RPC_CODES, RpcError, RpcPeer, type RpcParams } from './json-rpc';
import { foldersOfRoots, workspaceOf } from './workspace';

/** From this revision on there is no handshake, and each request says who sends it. */
const STATELESS_VERSION = '2026-07-28';
const HANDSHAKE_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'];
const META = 'io.modelcontextprotocol/';

const SERVER_INFO = { name: SERVER_NAME, title: displayName, version };
const CAPABILITIES = { tools: {} };
/** The instructions and the tools' marks depend on the client and the workspace. */
const UNCACHED = { ttlMs: 0, cacheScope: 'private' };

const mapping = z.record(z.string(), z.unknown());
const clientSchema = z.object({
  protocolVersion: z.string(),
  capabilities: mapping,
  clientInfo: z.object({ name: z.string(), version: z.string().optional() }).optional(),
});
const callSchema = z.object({ name: z.string(), arguments: mapping.nullish(), inputResponses: mapping.optional() });

type Client = z.output<typeof clientSchema>;

export interface McpOptions {
  readonly harnesses?: readonly string[];
  /** `--workspace` was given, which wins over all that the client says. */
  readonly hasWorkspace: boolean;
}

/** Serves the table of tools on standard input and output, to clients with and without the handshake. */
export async function serveMcp(host: TerminalHost, { harnesses, hasWorkspace }: McpOptions): Promise<void> {
  const peer = new RpcPeer(process.stdout);
  let greeted: Client | undefined;
  let listedRoots: Promise<unknown> | undefined;

  async function respond(
    method: string,
    params: RpcParams,
    client: Client | undefined,
    caller: Caller & { chat: McpChat },
  ): Promise<object> {
    const isStateless = client?.protocolVersion === STATELESS_VERSION && client !== greeted;
    switch (method) {
      case 'ping':
        return {};
      case 'initialize': {
        const protocolVersion =
          HANDSHAKE_VERSIONS.find((each) => each === client?.protocolVersion) ?? HANDSHAKE_VERSIONS[0];
        const instructions = serverPrompt(await Call.start(host, caller));
        return { protocolVersion, capabilities: CAPABILITIES, serverInfo: SERVER_INFO, instructions };
      }
      case 'server/discover': {
        const instructions = serverPrompt(await Call.start(host, caller));
        return {
          supportedVersions: [STATELESS_VERSION, ...HANDSHAKE_VERSIONS],
          capabilities: CAPABILITIES,
          instructions,
          ...UNCACHED,
        };
      }
      case 'tools/list':
        return { tools: listTools(await Call.start(host, caller)), ...(isStateless && UNCACHED) };
      case 'tools/call': {
        const { name, arguments: input, inputResponses } = parsed(callSchema, params);
        const tool = toolNamed(name);
        const hasRoots = !hasWorkspace && client?.capabilities.roots !== undefined;
        if (hasRoots && isStateless && !inputResponses) {
          return { resultType: 'input_required', inputRequests: { roots: { method: 'roots/list' } } };
        }
        const roots =
          hasRoots && (isStateless ? inputResponses?.roots : await (listedRoots ??= peer.request('roots/list')));
        const folders = hasWorkspace
          ? undefined
          : await workspaceOf(foldersOfRoots(roots), caller.chat, await Call.start(host, caller));
        const { markdown, refused } = await answer(tool, input, folders ? host.inFolders(folders) : host, caller);
        return { content: [{ type: 'text', text: markdown }], isError: refused };
      }
      default:
        throw new RpcError(RPC_CODES.unknownMethod, `There is no method ${oneLine(method, 80)}.`);
    }
  }

  await peer.serve(process.stdin, {
    async request(method, params, signal) {
      const meta = parsed(z.object({ _meta: mapping.optional() }), params)._meta;
      if (method === 'initialize') greeted = parsed(clientSchema, params);
      const own = method === 'initialize' ? undefined : statelessClient(meta);
      const client = own ?? greeted;
      const chat = {
        via: 'mcp',
        client: client?.clientInfo?.name,
        version: client?.clientInfo?.version,
        meta,
      } as const;
      const result = await respond(method, params, client, { signal, harnesses, chat });
      const isStateless = own !== undefined || method === 'server/discover';
      return isStateless
        ? { resultType: 'complete', ...result, _meta: { [`${META}serverInfo`]: SERVER_INFO } }
        : result;
    },
    notification(method) {
      if (method === 'notifications/roots/list_changed') listedRoots = undefined;
    },
  });
}

/** The client that a request names in its own `_meta`, if it does. */
function statelessClient(meta: RpcParams = {}): Client | undefined {
  const protocolVersion = meta[`${META}protocolVersion`];
  if (protocolVersion === undefined || HANDSHAKE_VERSIONS.some((each) => each === protocolVersion)) return undefined;
  if (protocolVersion !== STATELESS_VERSION) {
    const data = { supported: [STATELESS_VERSION, ...HANDSHAKE_VERSIONS], requested: protocolVersion };
    throw new RpcError(RPC_CODES.unsupportedVersion, 'Unsupported protocol version.', data);
  }
  const [capabilities, clientInfo] = [meta[`${META}clientCapabilities`], meta[`${META}clientInfo`]];
  return parsed(clientSchema, { protocolVersion, capabilities, clientInfo });
}

function listTools({ installation, roster: { asking } }: Call): object[] {
  // A chat in the editor reads the terminal's MCP settings too, and has the extension's tools, which see more.
  const isExtension = existsSync(path.join(installation.places.product, '..', 'extensions.json'));
  if (isExtension && asking?.editor?.hostsCaller?.(installation)) return [];
  return tools.map((tool) => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: { type: 'object', ...definitionOf(tool).inputSchema },
    annotations: { readOnlyHint: true, openWorldHint: false },
    _meta: tool.name === ALWAYS_LOADED ? asking?.mcp?.alwaysLoadMeta : undefined,
  }));
}

function toolNamed(name: string): (typeof tools)[number] {
  const tool = tools.find((each) => each.name === name);
  if (tool) return tool;
  const known = tools.map((each) => each.name).join(', ');
  throw new RpcError(RPC_CODES.invalidParams, `No tool is named ${oneLine(name, 80)}. There are: ${known}.`);
}

function parsed<Schema extends z.ZodType>(schema: Schema, params: unknown): z.output<Schema> {
  const result = schema.safeParse(params);
  if (!result.success) throw new RpcError(RPC_CODES.invalidParams, `Invalid params: ${describeIssue(result.error)}.`);
  return result.data;
}
