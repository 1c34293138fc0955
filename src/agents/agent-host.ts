// The editor's Agent Host, in which several agents run as harnesses. None of this is documented: it is from VS Code 1.139.
import path from 'node:path';
import * as z from 'zod';
import { queryRows } from '../files/sqlite';
import { isChatId } from '../session/record-file';
import type { EditorChat } from '../session/session';
import type { EditorLink } from './agent';

/** The editor's built-in tools that it passes on. Each agent brings its own for the rest. */
const FORWARDED_TOOLS: ReadonlySet<string> = new Set(
  `createAndRunTask runTask getTaskOutput problems runTests testFailure rename usages toolSearch createJupyterNotebook
  editNotebook runNotebookCell getNotebookSummary readNotebookCellOutput openBrowserPage readPage screenshotPage
  navigatePage clickElement typeInPage hoverElement dragElement handleDialog runPlaywrightCode`.split(/\s+/),
);
const RECEIVED = { extension: null, 'extension tool': true, server: null, participant: false };

/** Newer editors keep all chats in one catalog. */
const IN_CATALOG = `SELECT provider_data ->> ? AS id FROM session_chat_catalogs
  JOIN chats_v2 ON chat_uri = default_chat_uri WHERE substr(session_uri, instr(session_uri, ':/') + 2) = ?`;
/** VS Code 1.139 keeps a database for each. */
const IN_SESSION = "SELECT value ->> ? AS id FROM session_metadata WHERE key = 'defaultChatProviderData'";
const NEWEST = 'SELECT session_uri AS id FROM sessions_v2 ORDER BY modified_time DESC LIMIT 8';
const BY_KEY = 'SELECT value AS id FROM session_metadata WHERE key = ?';
const idRows = z.array(z.object({ id: z.string() }));

/** What a harness gets from the editor. Its model sees each tool under its reference name, after `toolPrefix`. */
export function agentHostLink(toolPrefix = ''): EditorLink {
  return {
    receives: (part) => (part.kind === 'built-in tool' ? FORWARDED_TOOLS.has(part.name) : RECEIVED[part.kind]),
    toolName: ({ referenceName }) =>
      referenceName && toolPrefix + referenceName.slice(referenceName.lastIndexOf('/') + 1),
  };
}

/** The chats that were used last. `unnamed` says where the editor keeps its data. */
export function newestHostedChats(unnamed: EditorChat): EditorChat[] {
  const userData = userDataOf(unnamed);
  const sessions = userData ? query(catalogIn(userData), NEWEST) : [];
  return sessions.map((session) => ({ ...unnamed, resource: `agent-host-${session}` }));
}

/**
 * The id under which an agent records a chat, which is not the editor's id for it. The editor stores it as `field` of
 * the chat's provider data. Where that is the id of a further session, `key` names the id in that one's metadata.
 */
export function recordIdOf(chat: EditorChat, field: string, key?: string): string | undefined {
  // A fragment names a further chat of the same session, and other schemes name another machine's.
  const chatId = /^agent-host-\w+:\/+(.+)/.exec(chat.resource ?? '')?.[1];
  const userData = userDataOf(chat);
  if (!isChatId(chatId) || !userData) return undefined;
  const databaseOf = (session: string): string => path.join(userData, 'agentSessionData', session, 'session.db');
  const id =
    query(catalogIn(userData), IN_CATALOG, field, chatId).find(isChatId) ??
    query(databaseOf(chatId), IN_SESSION, field).find(isChatId);
  return id && key ? query(databaseOf(id), BY_KEY, key).find(isChatId) : id;
}

function userDataOf({ recordsFolder = '' }: EditorChat): string | undefined {
  return /^(.+)[\\/]User[\\/]/.exec(recordsFolder)?.[1];
}

function catalogIn(userData: string): string {
  return path.join(userData, 'User', 'globalStorage', 'agent-host.db');
}

/** The column `id` of each row; none where the file is missing or has other tables. */
function query(file: string, sql: string, ...values: string[]): string[] {
  const { data: rows = [] } = idRows.safeParse(queryRows(file, sql, ...values));
  return rows.map(({ id }) => id);
}
