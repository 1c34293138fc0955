import type { Agent } from '../../agents/agent';
import { declared } from '../../capabilities/infer';
import { compact } from '../../compact';
import { CHORES, choreOf, type ChoreMeaning } from '../../shell/chores';
import { KNOWN_PROGRAMS } from '../../shell/known-programs';
import type { Shell } from '../../shell/shell';
import { stateOf, type Obstacle, type ProgramEntry, type ScriptEntry } from '../manifest';
import { sameForAll } from './reach';

/** The well-known programs that are installed, and the project's scripts. */
export function shellEntries(shell: Shell, agents: readonly Agent[]): (ProgramEntry | ScriptEntry)[] {
  const installed = KNOWN_PROGRAMS.filter(({ name, isInEveryShell }) => !isInEveryShell && shell.locate(name));
  return [...installed.map(({ name }) => programEntry(name, shell, agents)), ...scriptEntries(shell, agents)];
}

/** Any program, installed or not. */
export function programEntry(name: string, shell: Shell, agents: readonly Agent[]): ProgramEntry {
  const known = KNOWN_PROGRAMS.find((program) => program.name === name);
  const command = known?.isInEveryShell ? name : shell.locate(name);
  return {
    kind: 'program',
    name,
    aliases: [],
    description: known ? `It can ${known.does}.` : '',
    source: { type: 'shell', name: 'Programs' },
    ...stateOf(command ? undefined : notInstalled(name)),
    harnesses: sameForAll(agents, null),
    capabilities: declared(known?.capabilities ?? []),
    needs: [],
    findings: [],
    command: command ?? name,
    caveat: known?.needs && `It needs ${known.needs}, which cannot be checked from here.`,
  };
}

function scriptEntries(shell: Shell, agents: readonly Agent[]): ScriptEntry[] {
  const harnesses = sameForAll(agents, null);
  return shell.scripts.map(({ name, description, body, command, package: member, folder, file, line }) => {
    const chore = choreOf(name);
    const meaning: ChoreMeaning | undefined = chore && CHORES[chore];
    const isMissing = (program: string): boolean => !shell.locate(program);
    // A task that is its own command line has no runner, and may start with a word of the shell.
    const missing = compact(command !== body && command?.split(' ', 1)[0], ...programsRunBy(body)).find(isMissing);
    return {
      kind: 'script',
      name: member ? `${member}#${name}` : name,
      aliases: compact(command !== name && command),
      description,
      source: { type: 'shell', name: folder ? `Scripts of ${folder}` : 'Project scripts' },
      ...stateOf(missing === undefined ? undefined : notInstalled(missing)),
      harnesses,
      capabilities: declared(compact(meaning?.capability)),
      needs: [],
      findings: [],
      file,
      line,
      command,
      folder,
      body,
      chore: member ? undefined : chore,
    };
  });
}

/** The well-known programs that a script starts for certain. One that tests for a program may do without it. */
function programsRunBy(body: string): string[] {
  if (/\|\||\b(if|which|command -v)\b/.test(body)) return [];
  const firstWords = body.split(/\n|&&|[;|]/).map((step) => step.trim().split(' ', 1)[0]);
  return KNOWN_PROGRAMS.filter(
    ({ name, isInEveryShell }) => !isInEveryShell && name !== 'task' && firstWords.includes(name),
  ).map(({ name }) => name);
}

function notInstalled(program: string): Obstacle {
  return { reason: `${program} is not installed, or not on the PATH.`, fix: `Install ${program}.` };
}
