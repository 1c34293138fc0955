// Copilot Chat writes its own agents (Plan, Ask, Explore) to its storage folder. That is undocumented, so it is optional.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { MEGABYTE, readText } from '../../files/read-text';
import { readFrontMatter, textOf } from '../../loading/markdown/front-matter';
import type { Extension, Installation } from '../../installation/installation';

export interface AgentRoles {
  readonly name: string;
  /** The person can switch to it. */
  readonly isMode: boolean;
  /** The model can delegate to it. */
  readonly isSubagent: boolean;
}

const COPILOT_CHAT = 'github.copilot-chat';

/** Copilot Chat, if it is enabled and AI features are on. */
export function copilotChat({ extensions, editorSetting }: Installation): Extension | undefined {
  if (editorSetting('chat.disableAIFeatures') === true) return undefined;
  return extensions.find(({ id, enabled }) => enabled && id.toLowerCase() === COPILOT_CHAT);
}

export async function copilotAgents(installation: Installation): Promise<AgentRoles[]> {
  const { profile } = installation.places;
  if (!profile || !copilotChat(installation)) return [];
  const folders = await namedLike(path.join(profile, 'globalStorage', COPILOT_CHAT), '-agent');
  const files = await Promise.all(folders.map((folder) => namedLike(folder, '.agent.md')));
  return (await Promise.all(files.flat().map(readAgent))).flat();
}

async function namedLike(folder: string, suffix: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => name.endsWith(suffix)).map((name) => path.join(folder, name));
}

async function readAgent(file: string): Promise<AgentRoles[]> {
  const read = await readText(file, MEGABYTE);
  const fields = 'text' in read ? readFrontMatter(read.text)?.fields : undefined;
  const name = textOf(fields, 'name');
  const isMode = textOf(fields, 'user-invocable') !== 'false';
  return name ? [{ name, isMode, isSubagent: textOf(fields, 'disable-model-invocation') !== 'true' }] : [];
}
