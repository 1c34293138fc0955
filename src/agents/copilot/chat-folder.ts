import path from 'node:path';
import type { Disk } from '../../loading/disk';

/** The folder that a chat works in. `state` is the chat's own folder in `session-state`. */
export async function chatFolder(state: string, disk: Disk): Promise<string | undefined> {
  const workspace = await disk.read(path.join(state, 'workspace.yaml'));
  return 'text' in workspace ? /^cwd: (['"]?)(.+)\1$/m.exec(workspace.text)?.[2] : undefined;
}
