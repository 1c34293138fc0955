// The Agent Host may call a tool without saying for which chat. That chat's own record then shows the call as waiting.
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Installation } from '../installation/installation';
import { readTail } from '../logs/tail';
import type { EditorChat } from '../session/session';
import { newestHostedChats } from './agent-host';
import { AGENTS } from './index';

/** An agent may write a call to its record only after the tool has started. */
const POLL_MS = 100;
const MAX_WAIT_MS = 1500;
/** A call in an older record was cut off, or belongs to a chat that the person has left. */
const MAX_AGE_MS = 10 * 60 * 1000;

/**
 * The chat of the Agent Host that waits for `tool`. While several do, it is `unnamed`, which no agent recognizes. It is
 * undefined when none does, as for a call by another extension.
 */
export async function chatWaitingFor(
  tool: string,
  unnamed: EditorChat,
  readInstallation: () => Promise<Installation>,
  signal: AbortSignal,
): Promise<EditorChat | undefined> {
  const chats = newestHostedChats(unnamed);
  const installation = chats.length > 0 ? await readInstallation() : undefined;
  if (!installation?.settings['session.enabled']) return undefined;
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    const states = await Promise.all(chats.map((chat) => stateOf(chat, tool, installation)));
    const waiting = chats.filter((_, index) => states[index] === 'waiting');
    if (waiting.length > 0) return waiting.length === 1 ? waiting[0] : unnamed;
    if (!states.includes('active') || Date.now() > deadline) return undefined;
    await sleep(POLL_MS, undefined, { signal });
  }
}

async function stateOf(
  chat: EditorChat,
  tool: string,
  installation: Installation,
): Promise<'waiting' | 'active' | 'idle'> {
  const hosted = AGENTS.find((agent) => agent.recognize(chat))?.session?.hosted;
  let state: 'active' | 'idle' = 'idle';
  for (const record of (await hosted?.records(chat, installation)) ?? []) {
    const written = (await stat(record).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - written > MAX_AGE_MS) continue;
    if (hosted?.waitsFor(tool, await readTail(record))) return 'waiting';
    state = 'active';
  }
  return state;
}
