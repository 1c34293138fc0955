import path from 'node:path';
import { z } from 'zod';
import { isChatId } from '../../session/record-file';
import type { EditorChat } from '../../session/session';

/** The part of `node:sqlite` that is used. The editor's Node has it; the oldest Node of the command line does not. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: boolean },
  ) => { prepare(sql: string): { get(): unknown }; close(): void };
}

const QUERY = "SELECT value ->> 'sdkSessionId' AS id FROM session_metadata WHERE key = 'defaultChatProviderData'";

/** The id under which Copilot records a chat of the editor's Agent Host, which gives the chat another. */
export function copilotIdOf({ resource = '', recordsFolder = '' }: EditorChat): string | undefined {
  // A fragment names a further chat of the same session, and other schemes name another machine's.
  const chatId = /^agent-host-copilotcli:\/+(.+)/.exec(resource)?.[1];
  const userData = /^(.+)[\\/]User[\\/]/.exec(recordsFolder)?.[1];
  const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  if (!isChatId(chatId) || !userData || !sqlite) return undefined;
  try {
    const file = path.join(userData, 'agentSessionData', chatId, 'session.db');
    const database = new sqlite.DatabaseSync(file, { readOnly: true });
    try {
      return z.object({ id: z.string() }).parse(database.prepare(QUERY).get()).id;
    } finally {
      database.close();
    }
  } catch {
    return undefined;
  }
}
