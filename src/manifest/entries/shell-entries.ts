import type { Agent } from '../../agents/agent';
import { declared } from '../../capabilities/infer';
import { compact } from '../../compact';
import { CHORES, choreOf, type ChoreMeaning } from '../../shell/chores';
import { KNOWN_PROGRAMS, ORDINARY_WORDS, SHELL_WORDS } from '../../shell/known-programs';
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
  const hasOwnEnvironment = shell.toolchains.some(({ language }) => language === 'node' || language === 'python');
  return shell.scripts.map(({ name, description, body, command, package: member, folder, file, line }) => {
    const chore = choreOf(name);
    const meaning: ChoreMeaning | undefined = chore && CHORES[chore];
    const isMissing = (program: string): boolean => !shell.locate(program);
    // A task that is its own command line has no runner.
    const runner = command === body ? undefined : command?.split(' ', 1)[0];
    const absent = compact(runner, ...programsRunBy(body)).filter(isMissing);
    // Node and Python keep a project's tools in an environment of its own, which may be set up elsewhere or later.
    const missing = absent.find((program) => program === runner || !hasOwnEnvironment || isWellKnown(program));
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
      caveat:
        absent[0] &&
        `It starts ${absent[0]}, which is not on the PATH: install the project’s dependencies if that fails.`,
      chore: member ? undefined : chore,
    };
  });
}

/** The programs that a script starts for certain. One that tests for a program may do without it. */
function programsRunBy(body: string): string[] {
  if (/\|\||^#!|\b(if|which|command -v|PATH)\b/.test(body)) return [];
  // A line that a backslash continues, or that opens a quotation, is followed by more of the same command.
  const steps = body
    .replace(/\\\n/g, ' ')
    .replace(/"[^"]*"|'[^']*'/g, '')
    .split(/\n|&&|[;|]/);
  return steps
    .flatMap((step) => /^[a-z][\w-]*(?= |$)/.exec(step.trim())?.[0] ?? [])
    .filter((word) => !SHELL_WORDS.has(word) && !ORDINARY_WORDS.has(word));
}

function isWellKnown(program: string): boolean {
  return KNOWN_PROGRAMS.some(({ name }) => name === program);
}

function notInstalled(program: string): Obstacle {
  return { reason: `${program} is not installed, or not on the PATH.`, fix: `Install ${program}.` };
}
