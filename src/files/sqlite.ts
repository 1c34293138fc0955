import { existsSync } from 'node:fs';

/** The part of `node:sqlite` that is used. The editor's Node has it; the oldest Node of the command line does not. */
interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: boolean },
  ) => { prepare(sql: string): { all(...values: string[]): unknown[] }; close(): void };
}

/** The rows of a query on another program's database. One that is missing, locked or of another layout has none. */
export function queryRows(file: string, query: string, ...values: string[]): unknown[] {
  const sqlite = existsSync(file) && (process.getBuiltinModule('node:sqlite') as Sqlite | undefined);
  if (!sqlite) return [];
  try {
    const database = new sqlite.DatabaseSync(file, { readOnly: true });
    try {
      return database.prepare(query).all(...values);
    } finally {
      database.close();
    }
  } catch {
    return [];
  }
}
