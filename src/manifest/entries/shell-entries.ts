import type { Agent } from '../../agents/agent';
import { declared } from '../../capabilities/infer';
import { compact } from '../../compact';
import { CHORES } from '../../shell/chores';
import { KNOWN_PROGRAMS, knownProgram } from '../../shell/known-programs';
import { choresOf } from '../../shell/script-chores';
import { stepReader } from '../../shell/script-steps';
import type { Shell } from '../../shell/shell';
import { stateOf, type Obstacle, type ProgramEntry, type ScriptEntry } from '../manifest';
import { sameForAll } from './reach';

/** The well-known programs that are installed, and the project's scripts. */
export function shellEntries(shell: Shell, agents: readonly Agent[]): (ProgramEntry | ScriptEntry)[] {
  const installed = KNOWN_PROGRAMS.filter(({ name, isInEveryShell }) => !isInEveryShell && shell.locate(name));
  return [...installed.map(({ name }) => programEntry(name, shell, agents)), ...scriptEntries(shell, agents)];
}

/** Any program, installed or not. */
export function programEntry(name: string, shell: Shell, agents: readonly Agent[], folder?: string): ProgramEntry {
  const known = knownProgram(name);
  const command = known?.isInEveryShell ? name : shell.locate(name, folder);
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
  const hasOwnEnvironment = shell.toolchains.some(({ language }) => /^(node|python|php)$/.test(language ?? ''));
  const stepsOf = stepReader(shell.scripts);
  return shell.scripts.map((script) => {
    const { name, description, body, command, package: member, folder, isFile, file, line } = script;
    const { steps, programs } = stepsOf(script);
    const chores = choresOf(name, steps);
    const isMissing = (program: string): boolean => !shell.locate(program, folder);
    // A task that is its own command line has no runner.
    const runner = command === body ? undefined : command?.split(' ', 1)[0];
    const absent = compact(runner, ...programs).filter(isMissing);
    // Node, Python and PHP keep a project's tools in an environment of its own, which may be set up elsewhere or later.
    const missing = absent.find((program) => program === runner || !hasOwnEnvironment || knownProgram(program));
    return {
      kind: 'script',
      name: member ? `${member}#${name}` : name,
      aliases: compact(command !== name && command),
      description,
      source: { type: 'shell', name: folder ? `Scripts of ${folder}` : 'Project scripts' },
      ...stateOf(missing === undefined ? undefined : notInstalled(missing)),
      harnesses,
      capabilities: declared(compact(...chores.map((chore) => CHORES[chore].capability))),
      needs: [],
      findings: [],
      file,
      line,
      command: runner ? command?.replace(runner, () => shell.locate(runner, folder) ?? runner) : command,
      folder,
      body,
      isFile,
      caveat:
        absent[0] &&
        `It starts ${absent[0]}, which is not on the PATH: install the project’s dependencies if that fails.`,
      steps,
      chores,
    };
  });
}

function notInstalled(program: string): Obstacle {
  return { reason: `${program} is not installed, or not on the PATH.`, fix: `Install ${program}.` };
}
