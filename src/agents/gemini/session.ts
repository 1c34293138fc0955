import { stat } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { Installation } from '../../installation/installation';
import { Disk } from '../../loading/disk';
import { readRecordFields } from '../../session/record-file';
import { factOf, type SessionRules } from '../../session/session';
import { projectFolder } from './home';

const MAX_CHATS = 8;
const UNDER_WAY = ['validating', 'scheduled', 'awaiting_approval', 'executing'];

const tokens = z.object({ input: z.int().positive() });
const toolCall = z.object({ name: z.string(), status: z.string() });
const replySchema = z.object({
  type: z.literal('gemini'),
  model: z.string().min(1).optional().catch(undefined),
  tokens: tokens.optional().catch(undefined),
  toolCalls: z.array(toolCall).catch([]),
});

/** The only properties of the record that are ever decoded. */
const KEYS = new Set([replySchema, tokens, toolCall].flatMap(({ shape }) => Object.keys(shape)));

type Reply = z.output<typeof replySchema>;

/** Neither its record, nor a call, nor a server's environment has the mode, and a flag or Shift+Tab overrules the settings. */
const WHERE_MODE_SHOWS =
  'Its mode is its approval level, which the first paragraph of the system prompt names. The person sees it above the input box.';

export const geminiSession: SessionRules = {
  whereToSeeInTerminal: {
    mode: WHERE_MODE_SHOWS,
    model: 'Type /model.',
    approval: WHERE_MODE_SHOWS,
    context: 'Type /stats.',
  },
  // A call names no chat, so the caller is the one chat whose last reply is waiting for an MCP tool.
  async read(_chat, installation, signal) {
    const chats = await Promise.all((await liveRecords(installation)).map((file) => readReplies(file, signal)));
    const waiting = chats.filter(({ last }) =>
      last?.toolCalls.some(({ name, status }) => name.startsWith('mcp_') && UNDER_WAY.includes(status)),
    );
    const { first, last: reply } = waiting[0] ?? {};
    if (!reply) return { unread: "The chat's record does not show this call." };
    if (waiting.length > 1)
      return { unread: 'Several chats in this folder are calling tools, and their records cannot be told apart.' };
    return {
      model: factOf(reply.model, 'now'),
      context: factOf(reply.tokens && { usedTokens: reply.tokens.input, maxTokens: null }, 'now'),
      request: { firstTokens: first?.tokens?.input },
    };
  },
};

/** The project's records that were written after this server started. An older one may end in a call that was cut off. */
async function liveRecords(installation: Installation): Promise<string[]> {
  const disk = new Disk();
  const project = await projectFolder(installation.places.roots[0]?.path, installation, disk);
  if (!project) return [];
  const files = await disk.find(path.join(project, 'chats'), /^session-.*\.jsonl$/);
  const times = await Promise.all(
    files.map((file) =>
      stat(file).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    ),
  );
  return files.filter((_, index) => (times[index] ?? 0) >= performance.timeOrigin).slice(-MAX_CHATS);
}

/** A reply is written again each time that the state of one of its calls changes. */
async function readReplies(file: string, signal?: AbortSignal): Promise<{ first?: Reply; last?: Reply }> {
  const replies: { first?: Reply; last?: Reply } = {};
  const onLine = (line: unknown): void => {
    replies.last = replySchema.safeParse(line).data ?? replies.last;
    replies.first ??= replies.last;
  };
  await readRecordFields(file, KEYS, onLine, signal);
  return replies;
}
