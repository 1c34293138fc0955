import type { Message, Protocol } from '../../support/model';

const OUTPUT_TOKENS = 7;

/** The Gemini API's `streamGenerateContent`. */
export const generateContent: Protocol = {
  read(body, url) {
    if (!url.includes(':streamGenerateContent')) return undefined;
    const system: Message = { role: 'system', text: textOf(body.systemInstruction?.parts ?? []) };
    const tools = (body.tools ?? []).flatMap((tool: any) => tool.functionDeclarations ?? []);
    return { messages: [system, ...body.contents.flatMap(messagesIn)], tools: tools.map(({ name }: any) => name) };
  },
  send(response, { promptTokens }, reply) {
    const parts =
      typeof reply === 'string'
        ? [{ text: reply }]
        : reply.map(({ name, input = {} }) => ({ functionCall: { name, args: input } }));
    const chunk = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: promptTokens,
        candidatesTokenCount: OUTPUT_TOKENS,
        totalTokenCount: promptTokens + OUTPUT_TOKENS,
      },
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify(chunk)}\n\n`);
  },
};

const textOf = (parts: any[]) => parts.map(({ text = '' }) => text).join('\n');

function messagesIn({ role, parts }: any): Message[] {
  if (role === 'model') return [{ role: 'assistant', text: textOf(parts) }];
  const results = parts.flatMap(({ functionResponse }: any) => functionResponse?.response ?? []);
  if (results.length === 0) return [{ role: 'user', text: textOf(parts) }];
  return results.map(({ output, error }: any) => ({
    role: 'tool',
    text: String(output ?? error).replace(/^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/, '$1'),
  }));
}
