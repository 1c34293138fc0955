import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  InitializeRequestSchema,
  LATEST_PROTOCOL_VERSION,
  ListToolsRequestSchema,
  McpError,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';
import { once } from 'node:events';
import { displayName, version } from '../../package.json';
import { Call, type Caller } from '../call/call';
import type { Host } from '../call/host';
import { serverPrompt } from '../profile/prompt';
import type { McpChat } from '../session/session';
import { oneLine } from '../text/markdown';
import { estimateTokens } from '../text/tokens';
import { answer, definitionOf } from '../tools/run/ask';
import { tools } from '../tools/table';

/** MCP carries no token budget, and clients drop or shelve answers much longer than this. */
const BUDGET = { tokens: 8000, count: estimateTokens };

/**
 * Serves the table of tools until standard input ends. The handlers are our own, since `registerTool` adds to each
 * schema what every prompt would pay for, and the instructions depend on which client connects.
 */
export async function serveMcp(host: Host, harnesses?: readonly string[]): Promise<void> {
  const serverInfo = { name: 'self-knowledge', title: displayName, version };
  const capabilities = { tools: {} };
  const { server } = new McpServer(serverInfo, { capabilities });
  const running = new Set<Promise<unknown>>();
  const tracked = <T>(work: Promise<T>): Promise<T> => {
    running.add(work);
    return work.finally(() => running.delete(work));
  };
  let client: Pick<McpChat, 'client' | 'version'> = {};
  const callerWith = (signal: AbortSignal, meta?: McpChat['meta']): Caller => ({
    signal,
    harnesses,
    chat: { via: 'mcp', ...client, meta },
  });

  server.setRequestHandler(InitializeRequestSchema, async ({ params: { clientInfo, protocolVersion } }, { signal }) => {
    client = { client: clientInfo.name, version: clientInfo.version };
    return {
      protocolVersion: SUPPORTED_PROTOCOL_VERSIONS.includes(protocolVersion)
        ? protocolVersion
        : LATEST_PROTOCOL_VERSION,
      capabilities,
      serverInfo,
      instructions: serverPrompt(await tracked(Call.start(host, callerWith(signal)))),
    };
  });

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map((tool) => ({
      name: tool.name,
      title: tool.title,
      description: tool.description,
      inputSchema: { type: 'object', ...definitionOf(tool).inputSchema },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const known = tools.map(({ name }) => name).join(', ');
      throw new McpError(ErrorCode.InvalidParams, `No tool is named ${oneLine(params.name, 80)}. There are: ${known}.`);
    }
    const { markdown, refused } = await tracked(
      answer(tool, params.arguments, host, callerWith(signal, params._meta), BUDGET),
    );
    return { content: [{ type: 'text', text: markdown }], isError: refused };
  });

  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  // A script may close its end as soon as it has asked.
  await Promise.allSettled(running);
}
