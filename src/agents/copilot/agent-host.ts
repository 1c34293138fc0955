import path from 'node:path';
import { z } from 'zod';
import { queryRows } from '../../files/sqlite';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { isChatId } from '../../session/record-file';
import type { EditorChat } from '../../session/session';

/** Newer editors keep all chats in one catalog. */
const IN_CATALOG = `SELECT provider_data ->> 'sdkSessionId' AS id FROM session_chat_catalogs
  JOIN chats_v2 ON chat_uri = default_chat_uri WHERE substr(session_uri, instr(session_uri, ':/') + 2) = ?`;
/** VS Code 1.139 keeps a database for each. */
const IN_SESSION = "SELECT value ->> 'sdkSessionId' AS id FROM session_metadata WHERE key = 'defaultChatProviderData'";

/** Whether this process was started by a Copilot that runs in the editor's Agent Host. */
export function isInAgentHost(installation: Installation): boolean {
  return getEnv('AI_AGENT', installation) === 'github_copilot_vscode_agent';
}

/** The id under which Copilot records a chat of the editor's Agent Host, which gives the chat another. */
export function copilotIdOf({ resource = '', recordsFolder = '' }: EditorChat): string | undefined {
  // A fragment names a further chat of the same session, and other schemes name another machine's.
  const chatId = /^agent-host-copilotcli:\/+(.+)/.exec(resource)?.[1];
  const userData = /^(.+)[\\/]User[\\/]/.exec(recordsFolder)?.[1];
  if (!isChatId(chatId) || !userData) return undefined;
  return (
    queryId(path.join(userData, 'User', 'globalStorage', 'agent-host.db'), IN_CATALOG, chatId) ??
    queryId(path.join(userData, 'agentSessionData', chatId, 'session.db'), IN_SESSION)
  );
}

function queryId(file: string, query: string, ...values: string[]): string | undefined {
  return z.object({ id: z.string() }).safeParse(queryRows(file, query, ...values)[0]).data?.id;
}
