import path from 'node:path';
import { displayPath, rootOf } from '../../files/paths';
import type { CheckedServer } from '../../loading/customizations';
import { asJson } from '../../loading/json/json-file';
import type { LoadingAgent } from '../../loading/rules';
import { portableServer } from '../../loading/servers/portable-server';
import { isRecord } from '../../is-record';
import { InputError } from '../../problem';
import type { Draft, Patch } from '../draft';
import { harmOnDisk, harmToLoading } from '../harm';
import type { Trial } from '../trial';
import type { Remedy } from './rows';

const BY_HAND = 'It is not copied for you, since it may hold a secret or has settings of one agent’s own.';

/** A project's server is copied to the agent's file in that project. The person's own files hold credentials, and are left alone. */
export async function shareServer(server: CheckedServer, agent: LoadingAgent, trial: Trial): Promise<Remedy> {
  const { installation, disk } = trial.context;
  const { name, scope, definition } = server;
  const { projectServers: target } = agent.loading;
  const agents = [agent.id];
  const root = scope === 'workspace' ? rootOf(server.file, installation.places) : undefined;
  const advice = agent.loading.howToDefineServer(root, installation);
  if (!root || !target) return { agents, advice };
  const portable = /^[\w-]+$/.test(name) && portableServer(definition);
  if (!portable) return { agents, advice: `${advice} ${BY_HAND}` };

  const file = path.join(root, target.path);
  const shown = displayPath(file, installation.places);
  const read = await disk.read(file);
  if ('failure' in read ? read.failure !== 'missing' : !isWhole(asJson(read))) {
    return { agents, advice: `Mend ${shown}, which cannot be read, and define it there.` };
  }
  const patch = async (): Promise<Patch> => {
    const text = target.withServer('text' in read ? read.text : '', name, portable);
    const draft = await trial.start.withText(file, text);
    const refusal = await whyNotCopied(draft, { file, name }, agent, trial);
    if (refusal) throw new InputError(`Nothing was changed. ${refusal}`);
    return draft;
  };
  return { agents, advice: `Add ${name} to ${shown}`, adviceForMany: `Add each to ${shown}.`, patch };
}

async function whyNotCopied(
  draft: Draft,
  { file, name }: Pick<CheckedServer, 'file' | 'name'>,
  { id, title }: LoadingAgent,
  trial: Trial,
): Promise<string | undefined> {
  const [before, after] = await Promise.all([trial.before(), trial.checkForAll(draft)]);
  const copy = after.servers.find((each) => each.file === file && each.name === name);
  const cause = copy?.problems.find(({ blocks, harnesses }) => blocks && harnesses?.includes(id));
  if (!copy?.loads[id]) return cause?.message ?? `${title} would not load the copy.`;
  // An agent that reads both files may take the copy in place of the original, and loses nothing by it.
  const others = { ...before, servers: before.servers.filter((each) => each.name !== name) };
  return (await harmOnDisk(draft, [], trial.context.installation.places)) ?? harmToLoading(others, after, [], [id]);
}

function isWhole({ text, value, error }: ReturnType<typeof asJson>): boolean {
  return text.trim() === '' || (!error && isRecord(value));
}
