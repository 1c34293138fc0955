import path from 'node:path';
import { parseEnv } from 'node:util';
import type { Installation } from '../installation/installation';
import type { Checked } from '../loading/customizations';
import type { Disk } from '../loading/disk';
import { asJson } from '../loading/json/json-file';
import { serversIn } from '../loading/servers/server-file';
import { SECRET_NAME } from '../text/secrets';

/** The values that a server or hook may have been given in secret, and so must not show in what it printed. */
export async function knownSecrets(
  { file, name }: Pick<Checked, 'file' | 'name'>,
  { env, places }: Installation,
  disk: Disk,
): Promise<string[]> {
  const read = await disk.read(file);
  const server = 'text' in read ? serversIn(asJson(read)).find((each) => each.name === name) : undefined;
  const values = server?.values ?? [];
  const envFile = values.find(({ path: [key] }) => key === 'envFile')?.text.replace(/^\$\{workspaceFolder\}/, '.');
  const envFiles = await Promise.all(places.roots.map((root) => disk.read(path.resolve(root.path, envFile ?? '.env'))));
  const referred = new Set(server?.references.map((reference) => reference.name));
  return [
    ...values.flatMap(({ path: [key], text }) => (/^env$|(headers|url)$/i.test(String(key)) ? text : [])),
    ...envFiles.flatMap((each) => ('text' in each ? (Object.values(parseEnv(each.text)) as string[]) : [])),
    ...Object.entries(env).flatMap(([key, value = '']) => (SECRET_NAME.test(key) || referred.has(key) ? value : [])),
  ];
}
