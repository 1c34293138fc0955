import path from 'node:path';
import { z } from 'zod';

/** The part of `node:sqlite` that is used. The editor's Node has it; the oldest Node of the command line does not. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: boolean },
  ) => { prepare(sql: string): { get(): unknown }; close(): void };
}

const QUERY = "SELECT value ->> 'sdkSessionId' AS id FROM session_metadata WHERE key = 'defaultChatProviderData'";

/** The id under which Copilot records a chat of the editor's Agent Host, which gives the chat another. */
export function copilotIdOf(chatId: string, recordsFolder: string): string | undefined {
  const userData = /^(.+)[\\/]User[\\/]/.exec(recordsFolder)?.[1];
  const sqlite = process.getBuiltinModule('node:sqlite') as Sqlite | undefined;
  if (!userData || !sqlite) return undefined;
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
