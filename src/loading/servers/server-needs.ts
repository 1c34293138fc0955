import path from 'node:path';
import { getEnv } from '../../installation/environment';
import type { Requirement } from '../../installation/requirements';
import { checkRequirement } from '../../installation/requirements';
import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { MASK, maskSecrets } from '../../text/secrets';
import { finding, type Finding } from '../findings/finding';
import { scriptOf } from '../hooks/scripts';
import type { LoadingContext } from '../rules';
import { programIn } from './secrets';
import { REFERENCE, transportOf, type ServerConfig, type VariableReference } from './server-file';
import { isEnvironmental, PLUGIN_VARIABLE } from './variables';

export interface CheckedRequirement extends Requirement {
  /** Present where the requirement is not met. */
  readonly ifUnmet?: Finding;
}

/** What a server cannot work without. `base` is the folder that its relative paths start from. */
export async function serverRequirements(
  server: ServerConfig,
  base: string | undefined,
  context: LoadingContext,
): Promise<CheckedRequirement[]> {
  const referenced = server.references.filter(({ hasDefault }) => !hasDefault);
  const isStdio = transportOf(server) === 'stdio';
  const needs = [
    ...(isStdio ? [commandNeed(server, base, context), await envFileNeed(server, base, context)] : []),
    ...referenced.filter(isEnvironmental).map((reference) => envNeed(server, reference, context)),
  ];
  const inputs = referenced.filter(({ prefix }) => prefix === 'input').map((reference) => inputNeed(server, reference));
  const all = [...needs, ...inputs].filter((need) => need !== undefined);
  return [...new Map(all.map((need) => [`${need.kind} ${need.name}`, need])).values()];
}

function envNeed(
  { lineOf }: ServerConfig,
  { name, shownName, path: at }: VariableReference,
  context: LoadingContext,
): CheckedRequirement {
  const need = checkRequirement({ env: name }, context.installation);
  const ifUnmet = finding('unset-variable', { data: { name: shownName }, line: lineOf(...at) });
  return need.set ? need : { ...need, name: shownName, ifUnmet };
}

/** The need of an `${input:…}`. Whether it is met is unknown, since no extension can see the editor's answers. */
function inputNeed(
  { file, lineOf }: ServerConfig,
  { name: id, shownName: name, path: at }: VariableReference,
): CheckedRequirement {
  const inputs: unknown = isRecord(file.value) ? file.value.inputs : [];
  if (Array.isArray(inputs) && inputs.some((input) => isRecord(input) && input.id === id)) {
    return { kind: 'input', name, set: null };
  }
  const fix = `Add an entry with "id": "${name}" to "inputs".`;
  const ifUnmet = finding('needs-input', {
    message: `The input ${name} is not declared.`,
    fix,
    effect: 'degrades',
    line: lineOf(...at),
  });
  return { kind: 'input', name, set: false, ifUnmet };
}

function commandNeed(
  server: ServerConfig,
  base: string | undefined,
  context: LoadingContext,
): CheckedRequirement | undefined {
  const { command, cwd, env } = server.config;
  if (typeof command !== 'string' || command === '') return undefined;
  const resolved = expand(command, base, context);
  const name = oneLine(programIn(command) ?? MASK, 200);
  // With a PATH of its own, the server finds programs that cannot be looked for from here.
  if (resolved === undefined || (isRecord(env) && 'PATH' in env)) return { kind: 'command', name, set: null };
  const folder = typeof cwd === 'string' ? path.resolve(base ?? '', expand(cwd, base, context) ?? '') : base;
  const { set } = checkRequirement({ command: resolved }, context.installation, folder);
  const hasSpaces = /\s/.test(command.trim());
  if (set) return { kind: 'command', name: hasSpaces ? path.win32.basename(command) : name, set };
  const ifUnmet = finding('missing-command', { ...whyMissing(command, name, context), line: server.lineOf('command') });
  // Where arguments follow the program's name, it is the line that is not found, and not the program.
  return { kind: 'command', name, set: hasSpaces ? null : set, ifUnmet };
}

function whyMissing(command: string, name: string, { installation }: LoadingContext): Parameters<typeof finding>[1] {
  if (name === MASK) {
    return {
      message: 'Its "command" is no program that can be found. It is not shown, because it may hold a secret.',
      fix: 'Keep only the program in "command". Arguments go in "args", variables in "env", and an address in "url".',
    };
  }
  if (/\s/.test(command.trim())) {
    return {
      message: 'No program is named like its whole command, spaces and all.',
      fix: 'Keep only the program in "command", and move the rest to "args".',
    };
  }
  // A CI runner lacks many programs that people have, and a fresh checkout lacks those that the project builds.
  if (!/[\\/]/.test(name)) return { data: { name }, isTentative: Boolean(getEnv('CI', installation)) };
  return {
    message: `The program ${name} is not found, or is not executable.`,
    fix: 'Build or install it, run chmod +x on it, or correct the path.',
    isTentative: !path.isAbsolute(name) || Boolean(getEnv('CI', installation)),
  };
}

/** The finding for a server whose interpreter is given a script that does not exist. */
export async function missingScript(
  { config: { command, args, cwd = '.' }, lineOf }: ServerConfig,
  base: string | undefined,
  context: LoadingContext,
): Promise<Finding | undefined> {
  const script =
    typeof command === 'string' &&
    Array.isArray(args) &&
    scriptOf(
      command,
      args.filter((arg) => typeof arg === 'string'),
    );
  if (!script || script.isProgram || typeof cwd !== 'string') return undefined;
  const [file, folder] = [expand(script.path, base, context), expand(cwd, base, context)];
  if (file === undefined || folder === undefined) return undefined;
  // Where the person's own servers start from differs between agents.
  if (base === undefined && !path.isAbsolute(file) && !path.isAbsolute(folder)) return undefined;
  if (await context.disk.exists(path.resolve(base ?? '', folder, file))) return undefined;
  const data = { name: oneLine(maskSecrets(script.path), 200), user: 'the server' };
  const fix = cwd === '.' ? undefined : 'Build or restore it, or correct the path, which starts at the server’s "cwd".';
  return finding('missing-script', { data, fix, effect: 'blocks', isTentative: true, line: lineOf('args') });
}

/** The finding for a container that is started without standard input, over which the agent would talk to it. */
export function closedInput({ config: { command, args }, lineOf }: ServerConfig): Finding | undefined {
  if (typeof command !== 'string' || !/^(docker|podman)$/.test(path.win32.basename(command, '.exe'))) return undefined;
  if (!Array.isArray(args) || args[0] !== 'run') return undefined;
  const isOpen = args.some((arg) => /^(-[a-z]*i[a-z]*|--interactive.*)$/.test(String(arg)));
  return isOpen ? undefined : finding('closed-input', { line: lineOf('args') });
}

export async function missingCwd(
  server: ServerConfig,
  base: string | undefined,
  context: LoadingContext,
): Promise<Finding | undefined> {
  const { cwd } = server.config;
  const folder = typeof cwd === 'string' && !/\$\w/.test(cwd) ? expand(cwd, base, context) : undefined;
  if (!folder || (await context.disk.exists(path.resolve(base ?? '', folder)))) return undefined;
  return finding('invalid-server', { data: { key: 'cwd', type: 'a folder that exists' }, line: server.lineOf('cwd') });
}

async function envFileNeed(
  server: ServerConfig,
  base: string | undefined,
  context: LoadingContext,
): Promise<CheckedRequirement | undefined> {
  const { envFile } = server.config;
  if (typeof envFile !== 'string') return undefined;
  const resolved = expand(envFile, base, context);
  const set = resolved === undefined ? null : await context.disk.exists(path.resolve(base ?? '', resolved));
  const name = oneLine(maskSecrets(envFile), 200);
  const ifUnmet = finding('missing-env-file', { data: { name }, line: server.lineOf('envFile') });
  return { kind: 'envFile', name, set, ifUnmet: set === false ? ifUnmet : undefined };
}

/** A path with its variables filled in, or undefined where one is not known. It may hold a secret. */
function expand(text: string, base: string | undefined, { installation }: LoadingContext): string | undefined {
  const { home, roots } = installation.places;
  const folders: Record<string, string | undefined> = { workspaceFolder: base ?? roots[0]?.path, userHome: home };
  const expanded = text.replace(REFERENCE, (whole, prefix: string | undefined, name: string, fallback?: string) => {
    if (prefix !== undefined && prefix !== 'env') return whole;
    if (PLUGIN_VARIABLE.test(name)) return base ?? whole;
    return (Object.hasOwn(folders, name) ? folders[name] : getEnv(name, installation)) ?? fallback?.slice(2) ?? whole;
  });
  return expanded.includes('${') ? undefined : expanded.replace(/^~(?=[\\/])/, () => home);
}
