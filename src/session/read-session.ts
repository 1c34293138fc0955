import path from 'node:path';
import type { AgentId } from '../loading/customizations';
import type { Installation } from '../installation/installation';
import { SETTINGS_PREFIX } from '../installation/settings';
import { copilotIdOf } from '../agents/copilot/agent-host';
import { readCopilot } from '../agents/copilot/session';
import { approvalName, readLocal } from '../agents/local/session';
import { isChatId } from './record-file';
import { factOf, type Recorded, type Session, type ChatOrigin } from './session';

type EditorClue = Extract<ChatOrigin, { via: 'editor' }>;
type Places = Readonly<Record<'mode' | 'model' | 'approval' | 'context', string>>;

interface Chat {
  readonly harness?: NonNullable<Session['harness']['value']>;
  readonly whereToSee: Places;
  /** Absent where no record of the chat can be named. */
  readonly readRecord?: (signal?: AbortSignal) => Promise<Recorded>;
}

const IN_EDITOR: Places = {
  mode: 'See the agent picker in the chat box.',
  model: 'See the model picker in the chat box.',
  approval: 'See the permissions picker below the chat box.',
  context: 'See the context gauge below the chat box.',
};
const IN_COPILOT_CLI: Places = {
  mode: 'See the line below the prompt.',
  model: 'Type /model.',
  approval: 'Type /permissions.',
  context: 'Type /context.',
};
const everywhere = (text: string): Places => ({ mode: text, model: text, approval: text, context: text });

/** What can be known of the calling chat, and of no other. It throws only when `signal` aborts. */
export async function readSession(
  clue: ChatOrigin,
  installation: Installation,
  signal?: AbortSignal,
): Promise<Session> {
  const { harness, whereToSee, readRecord } = chatOf(clue, installation);
  const recorded: Recorded = installation.settings['session.enabled']
    ? ((await readRecord?.(signal)) ?? {})
    : { unread: `The setting ${SETTINGS_PREFIX}.session.enabled is off.` };
  const request = clue.via === 'editor' ? clue.request : undefined;
  const hidden = (notExposed: string) => ({ value: null, notExposed });
  return {
    ...recorded,
    ...(clue.via === 'mcp' && harness === 'other' && { client: clue.client }),
    harness: factOf(harness, 'now') ?? hidden('No chat made this call.'),
    mode: recorded.mode ?? hidden(whereToSee.mode),
    model: factOf(request?.model, 'now') ?? recorded.model ?? hidden(whereToSee.model),
    approval: factOf(approvalName(request?.approval), 'now') ?? recorded.approval ?? hidden(whereToSee.approval),
    context: recorded.context ?? hidden(whereToSee.context),
  };
}

/** Needs no record, so it never waits for one. */
export function harnessOf(clue: ChatOrigin, installation: Installation): AgentId | undefined {
  const { harness } = chatOf(clue, installation);
  return harness === 'other' ? undefined : harness;
}

function chatOf(clue: ChatOrigin, installation: Installation): Chat {
  if (clue.via === 'editor') return editorChat(clue, installation);
  if (clue.via === 'no-chat') return { whereToSee: everywhere('Ask in a chat.') };
  // A client that was started from Copilot's shell inherits Copilot's variables, so they alone prove nothing.
  if (!/copilot/i.test(clue.client ?? ''))
    return { harness: 'other', whereToSee: everywhere('See the client itself.') };
  return copilotChat(() => installation.env.COPILOT_AGENT_SESSION_ID, IN_COPILOT_CLI, installation);
}

function editorChat({ resource = '', recordsFolder, request }: EditorClue, installation: Installation): Chat {
  // Only Local has participants.
  if (!URL.canParse(resource)) return { harness: request && 'local', whereToSee: IN_EDITOR };
  const { protocol, host, pathname, hash } = new URL(resource);
  const name = pathname.slice(1);
  if (protocol === 'vscode-chat-session:' && host === 'local') {
    const id = Buffer.from(name, 'base64url').toString();
    const isNamed = recordsFolder !== undefined && isChatId(id);
    const readRecord = isNamed ? (signal?: AbortSignal) => readLocal(recordsFolder, id, signal) : undefined;
    return { harness: 'local', whereToSee: IN_EDITOR, readRecord };
  }
  if (!protocol.endsWith('copilotcli:')) return { harness: 'other', whereToSee: IN_EDITOR };
  // A fragment names a further chat of the same session, and other schemes name another machine's.
  const isHere = protocol === 'agent-host-copilotcli:' && !hash && recordsFolder !== undefined && isChatId(name);
  return copilotChat(() => (isHere ? copilotIdOf(name, recordsFolder) : undefined), IN_EDITOR, installation);
}

function copilotChat(findId: () => string | undefined, whereToSee: Places, { env, places }: Installation): Chat {
  const readRecord = async (signal?: AbortSignal): Promise<Recorded> => {
    const id = findId();
    if (!isChatId(id)) return { unread: "The chat's record cannot be identified." };
    return readCopilot(path.resolve(places.home, env.COPILOT_HOME?.length ? env.COPILOT_HOME : '.copilot'), id, signal);
  };
  return { harness: 'copilot', whereToSee, readRecord };
}
