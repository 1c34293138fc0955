// Copilot Chat writes its own agents (Plan, Ask, Explore) to its storage folder. That is undocumented, so it is optional.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { MEGABYTE, readText } from '../../files/read-text';
import type { Extension, Installation } from '../../installation/installation';
import { readFrontMatter, textOf } from '../../loading/markdown/front-matter';
import type { BuiltInMode, Modes } from '../agent';

const COPILOT_CHAT = 'github.copilot-chat';

/** Copilot Chat, if it is enabled and AI features are on. */
export function copilotChat({ extensions, editorSetting }: Installation): Extension | undefined {
  if (editorSetting('chat.disableAIFeatures') === true) return undefined;
  return extensions.find(({ id, enabled }) => enabled && id.toLowerCase() === COPILOT_CHAT);
}

export async function localModes(installation: Installation): Promise<Modes> {
  const { profile } = installation.places;
  if (!copilotChat(installation)) return { builtIn: [] };
  const folders = profile ? await namedLike(path.join(profile, 'globalStorage', COPILOT_CHAT), '-agent') : [];
  const files = await Promise.all(folders.map((folder) => namedLike(folder, '.agent.md')));
  const written = (await Promise.all(files.flat().map(readAgent))).flat();
  const hasAgentMode = installation.editorSetting('chat.agent.enabled') !== false;
  return { builtIn: hasAgentMode ? [{ name: 'Agent', isMode: true, isSubagent: false }, ...written] : written };
}

async function namedLike(folder: string, suffix: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => name.endsWith(suffix)).map((name) => path.join(folder, name));
}

async function readAgent(file: string): Promise<BuiltInMode[]> {
  const read = await readText(file, MEGABYTE);
  const fields = 'text' in read ? readFrontMatter(read.text)?.fields : undefined;
  const name = textOf(fields, 'name');
  const isMode = textOf(fields, 'user-invocable') !== 'false';
  return name ? [{ name, isMode, isSubagent: textOf(fields, 'disable-model-invocation') !== 'true' }] : [];
}
