import path from 'node:path';
import { isRecord } from '../../files/jsonc';
import { oneLine } from '../../text/markdown';
import type { Need } from '../customizations';
import { blocks, degrades, type Flaw } from '../findings/finding';
import type { Context } from '../rules';
import { checkNeed, variable } from '../../installation/requirements';
import { programIn } from './secrets';
import { REFERENCE, transportOf, type Reference, type ServerEntry } from './server-file';
import { isEnvironmental, PLUGIN_VARIABLE } from './variables';

export interface CheckedNeed extends Need {
  /** What follows where it is not met. */
  readonly flaw?: Flaw;
}

/** What a server cannot work without. `base` is the folder that its relative paths start from. */
export async function needsOf(server: ServerEntry, base: string | undefined, context: Context): Promise<CheckedNeed[]> {
  const referenced = server.references.filter(({ hasDefault }) => !hasDefault);
  const isStdio = transportOf(server) === 'stdio';
  const needs = await Promise.all([
    ...(isStdio ? [commandNeed(server, base, context), envFileNeed(server, base, context)] : []),
    ...referenced.filter(isEnvironmental).map((reference) => envNeed(server, reference, context)),
  ]);
  const inputs = referenced.filter(({ prefix }) => prefix === 'input').map((reference) => inputNeed(server, reference));
  const all = [...needs, ...inputs].filter((need) => need !== undefined);
  return [...new Map(all.map((need) => [`${need.kind} ${need.name}`, need])).values()];
}

async function envNeed({ lineOf }: ServerEntry, { name, path: at }: Reference, context: Context): Promise<CheckedNeed> {
  const need = await checkNeed({ env: name }, context.installation);
  const fix = `Set ${name} where the editor or terminal is started from, and start it again.`;
  const flaw = degrades('unset-variable', `The variable ${name} is not set.`, fix, { line: lineOf(...at) });
  return need.set ? need : { ...need, flaw };
}

/** The editor asks for an input and keeps the answer where no extension can see it. */
function inputNeed({ file, lineOf }: ServerEntry, { name, path: at }: Reference): CheckedNeed {
  const inputs: unknown = isRecord(file.value) ? file.value.inputs : [];
  if (Array.isArray(inputs) && inputs.some((input) => isRecord(input) && input.id === name)) {
    return { kind: 'input', name, set: null };
  }
  const fix = `Add an entry with "id": "${name}" to "inputs".`;
  const flaw = degrades('needs-input', `The input ${name} is not declared.`, fix, { line: lineOf(...at) });
  return { kind: 'input', name, set: false, flaw };
}

async function commandNeed(
  server: ServerEntry,
  base: string | undefined,
  context: Context,
): Promise<CheckedNeed | undefined> {
  const { command, cwd, env } = server.config;
  if (typeof command !== 'string' || command === '') return undefined;
  const resolved = expand(command, base, context);
  const name = oneLine(programIn(command), 200);
  // With a PATH of its own, the server finds programs that cannot be looked for from here.
  if (resolved === undefined || (isRecord(env) && 'PATH' in env)) return { kind: 'command', name, set: null };
  const folder = typeof cwd === 'string' ? path.resolve(base ?? '', expand(cwd, base, context) ?? '') : base;
  const { set } = await checkNeed({ command: resolved }, context.installation, folder);
  const hasSpaces = /\s/.test(command.trim());
  if (set) return { kind: 'command', name: hasSpaces ? path.win32.basename(command) : name, set };
  const [cause, fix] = hasSpaces
    ? [
        'No program is named like its whole command, spaces and all.',
        'Keep only the program in "command", and move the rest to "args".',
      ]
    : [`The program ${name} is not found.`, `Install ${name} and put it on the PATH, or give its full path.`];
  return {
    kind: 'command',
    name,
    set,
    flaw: blocks('missing-command', cause, fix, { line: server.lineOf('command') }),
  };
}

async function envFileNeed(
  server: ServerEntry,
  base: string | undefined,
  context: Context,
): Promise<CheckedNeed | undefined> {
  const { envFile } = server.config;
  if (typeof envFile !== 'string') return undefined;
  const resolved = expand(envFile, base, context);
  const set = resolved === undefined ? null : await context.disk.exists(path.resolve(base ?? '', resolved));
  const name = oneLine(envFile, 200);
  const flaw = degrades('missing-env-file', `The env file ${name} does not exist.`, 'Create it, or remove "envFile".', {
    line: server.lineOf('envFile'),
  });
  return { kind: 'envFile', name, set, flaw: set === false ? flaw : undefined };
}

/** A path with its variables filled in, or undefined where one is not known. It may hold a secret. */
function expand(text: string, base: string | undefined, { installation }: Context): string | undefined {
  const { home, roots } = installation.places;
  const folders: Record<string, string | undefined> = { workspaceFolder: base ?? roots[0]?.path, userHome: home };
  const expanded = text.replace(REFERENCE, (whole, prefix: string | undefined, name: string, fallback?: string) => {
    if (prefix !== undefined && prefix !== 'env') return whole;
    if (PLUGIN_VARIABLE.test(name)) return base ?? whole;
    return (Object.hasOwn(folders, name) ? folders[name] : variable(name, installation)) ?? fallback?.slice(2) ?? whole;
  });
  return expanded.includes('${') ? undefined : expanded.replace(/^~(?=[\\/])/, () => home);
}
