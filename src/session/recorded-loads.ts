// Where the calling chat's record and the loading rules disagree, the record wins, and a problem says so.
import { realpath } from 'node:fs/promises';
import type { Checked, CheckedFile, CheckedServer, Customizations } from '../loading/customizations';
import type { LoadingAgent } from '../loading/rules';
import type { Problem } from '../problem';
import type { Loaded, RecordedServer } from './session';

type Agent = Pick<LoadingAgent, 'id' | 'title'> & { readonly commands?: { readonly listServers: string } };

/** A name in the record may be a built-in skill's or a twin's, so it says nothing of a file that is kept out by these. */
const UNPROVEN_BY_NAME = /^(wrong-(folder|file-name)|nested-too-deep|other-product|duplicate-name|above-workspace)$/;

const MISSING = {
  message: 'This chat’s record does not list it, though the rules would load it.',
  fix: 'Start a new chat if it is newer than this one. If not, look for a flag or policy that leaves it out.',
};

export async function withRecordedLoads(ruled: Customizations, loaded: Loaded, agent: Agent): Promise<Customizations> {
  const real = (file: string): Promise<string> => realpath(file).catch(() => file);
  const instructions = loaded.instructions && new Set(await Promise.all(loaded.instructions.map(real)));
  const files = ruled.files.map(async (file) => {
    if (file.kind === 'skill') return byName(file, loaded.skills, ruled, agent);
    if (file.kind === 'agent') return byName(file, loaded.subagents, ruled, agent);
    if (file.kind !== 'instructions' || !instructions) return file;
    if (instructions.has(await real(file.file))) return file.sameAs ? file : asLoaded(file, agent);
    return file.delivery[agent.id] === 'always' ? asNotLoaded(file, agent, MISSING) : file;
  });
  const servers = ruled.servers.map((server) => byState(server, loaded.servers ?? [], ruled, agent));
  return { ...ruled, files: await Promise.all(files), servers };
}

export function isSameServer(a: string, b: string): boolean {
  const [first, second] = [a, b].map((name) => name.replace(/[^a-z\d]/gi, '_'));
  return first === second;
}

function byName(
  file: CheckedFile,
  names: readonly string[] | undefined,
  { files }: Customizations,
  agent: Agent,
): CheckedFile {
  if (!names) return file;
  const { id } = agent;
  if (!names.includes(file.name)) return file.delivery[id] === 'on-request' ? asNotLoaded(file, agent, MISSING) : file;
  if (file.loads[id] === null) return asLoaded(file, agent);
  const causes = blockers(file, agent);
  const hasTwin = files.some(({ kind, name, loads }) => kind === file.kind && name === file.name && loads[id]);
  return causes.length === 0 || hasTwin || causes.some(({ code }) => UNPROVEN_BY_NAME.test(code))
    ? file
    : asLoaded(file, agent);
}

function byState(
  server: CheckedServer,
  recorded: readonly RecordedServer[],
  { servers }: Customizations,
  agent: Agent,
): CheckedServer {
  const state = recorded.find(({ name }) => isSameServer(name, server.name))?.state;
  const list = agent.commands ? `Type ${agent.commands.listServers}` : 'Open the list of servers';
  if (state === 'failed') {
    const fix = `Mend what its log names. ${list} to start it again.`;
    return asNotLoaded(server, agent, { message: 'This chat’s record shows that it failed to connect.', fix });
  }
  if (state === 'absent') {
    const message =
      'This chat’s record does not list it: it failed to start, is still starting, has no tools, or is newer than the chat.';
    return asNotLoaded(server, agent, {
      message,
      fix: `${list} to see which. Run its command in a terminal to see an error.`,
    });
  }
  if (state === 'needs sign-in') {
    return asNotLoaded(server, agent, {
      message: 'This chat’s record shows that it needs a sign-in.',
      fix: `${list} and sign in.`,
    });
  }
  const hasTwin = servers.some(({ name, loads }) => name === server.name && loads[agent.id]);
  const isProven =
    server.loads[agent.id] === null || blockers(server, agent).some(({ code }) => !UNPROVEN_BY_NAME.test(code));
  return state === 'connected' && !hasTwin && isProven ? asLoaded(server, agent) : server;
}

function asLoaded<Item extends Checked>(item: Item, agent: Agent): Item {
  const { id, title } = agent;
  if (item.loads[id] === true) return item;
  const causes = blockers(item, agent);
  // Where the rules could not tell, their note on why has been answered.
  const isAnswered = ({ code }: Problem): boolean => item.loads[id] === null && code === 'switched-off';
  const overruled = causes.map((cause) => ({
    ...cause,
    severity: cause.severity === 'info' ? cause.severity : ('warning' as const),
    blocks: false,
    message: `This chat’s record shows that ${title} loaded it. The rules say otherwise of a new chat: ${cause.message.replace(/^Not loaded in [^.]*\. /, '')}`,
  }));
  return {
    ...item,
    loads: { ...item.loads, [id]: true },
    audience: [...new Set([...item.audience, id])],
    problems: [...overruled, ...item.problems.filter((problem) => !causes.includes(problem) && !isAnswered(problem))],
  };
}

function asNotLoaded<Item extends Checked>(
  item: Item,
  { id, title }: Agent,
  why: Pick<Problem, 'message' | 'fix'>,
): Item {
  if (item.loads[id] === false) return item;
  const problem: Problem = {
    code: 'not-in-this-chat',
    severity: 'warning',
    line: 'line' in item && typeof item.line === 'number' ? item.line : 1,
    message: `Not loaded in ${title}. ${why.message}`,
    fix: why.fix,
    harnesses: [id],
    blocks: true,
  };
  return { ...item, loads: { ...item.loads, [id]: false }, problems: [problem, ...item.problems] };
}

function blockers({ problems }: Checked, { id }: Agent): Problem[] {
  return problems.filter(({ blocks, harnesses }) => blocks && harnesses?.includes(id));
}
