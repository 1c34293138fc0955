import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { displayName, version } from '../../package.json';
import { serverPrompt } from '../profile/prompt';
import { oneLine } from '../text/markdown';
import { estimateTokens } from '../text/tokens';
import { answer, definitionOf } from '../tools/run/ask';
import type { Host } from '../call/host';
import { tools } from '../tools/table';

/** MCP carries no token budget, and clients drop or shelve answers much longer than this. */
const BUDGET = { tokens: 8000, count: estimateTokens };

/** Serves the table of tools until standard input ends. */
export async function serveMcp(host: Host): Promise<void> {
  const instructions = serverPrompt(await host.readInstallation());
  const { server } = new McpServer(
    { name: 'self-knowledge', title: displayName, version },
    { capabilities: { tools: {} }, instructions },
  );
  const running = new Set<Promise<unknown>>();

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
    const chat = { via: 'mcp', client: server.getClientVersion()?.name } as const;
    const answering = answer(tool, params.arguments, host, { signal, chat }, BUDGET);
    running.add(answering);
    const { markdown, refused } = await answering.finally(() => running.delete(answering));
    return { content: [{ type: 'text', text: markdown }], isError: refused };
  });

  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  // A script may close its end as soon as it has asked.
  await Promise.allSettled(running);
}
