// A server in terms that every agent has, so that one agent's definition can be written for another.
import { applyEdits, modify } from 'jsonc-parser';
import * as z from 'zod';
import { MASK } from '../../text/secrets';

export type PortableServer =
  | {
      readonly command: string;
      readonly args: readonly string[];
      /** Switches and the like, by the variable's name. */
      readonly env: Readonly<Record<string, string>>;
      /** The variables that are passed on from the person's environment under their own names. */
      readonly passed: readonly string[];
    }
  | { readonly url: string; readonly tokenVariable?: string };

/** The file in which an agent keeps a project's servers. */
export interface ProjectServerFile {
  /** From the workspace folder. */
  readonly path: string;
  /** The file's text with one more server. `text` is empty for a new file. */
  withServer(text: string, name: string, server: PortableServer): string;
}

const VARIABLE = /^\$\{(?:env:)?([A-Z_][A-Z\d_]*)\}$/;

/** Agents expand variables in different places and spellings. */
const literal = z.string().refine((text) => !text.includes(MASK) && !text.includes('$'));
/** A key that is not listed may restrict the server, which a copy without it would not. */
const common = { description: z.string().optional(), tools: z.tuple([z.literal('*')]).optional() };
const started = z.strictObject({
  ...common,
  type: z.literal('stdio').optional(),
  command: literal.regex(/^\S+$/),
  args: z.array(literal).default([]),
  env: z.record(literal, z.string()).default({}),
});
const remote = z.strictObject({
  ...common,
  type: z.enum(['http', 'streamable-http']).optional(),
  url: literal,
  headers: z.strictObject({ Authorization: z.string().startsWith('Bearer ').optional() }).optional(),
});

/**
 * Undefined where a copy might hold a secret or act differently. It takes the masked definition, so that a value which
 * may be a secret is never at hand.
 */
export function portableServer(masked: unknown): PortableServer | undefined {
  const { data: program } = started.safeParse(masked);
  if (program) {
    const variables = Object.entries(program.env);
    const passed = variables.filter(([name, value]) => VARIABLE.exec(value)?.[1] === name).map(([name]) => name);
    const fixed = variables.filter(([name]) => !passed.includes(name));
    if (!fixed.every(([, value]) => literal.safeParse(value).success)) return undefined;
    return { command: program.command, args: program.args, env: Object.fromEntries(fixed), passed };
  }
  const { data } = remote.safeParse(masked);
  const token = data?.headers?.Authorization?.slice('Bearer '.length);
  const tokenVariable = VARIABLE.exec(token ?? '')?.[1];
  return data && (token === undefined || tokenVariable) ? { url: data.url, tokenVariable } : undefined;
}

/** A JSON file with servers under `mcpServers`, in which `${NAME}` is expanded. */
export function jsonServerFile(path: string): ProjectServerFile {
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol: '\n' };
  return {
    path,
    withServer(text, name, server) {
      const start = text.trim() ? text : '{}\n';
      return applyEdits(start, modify(start, ['mcpServers', name], asJson(server), { formattingOptions }));
    },
  };
}

function asJson(server: PortableServer): object {
  if ('url' in server) {
    const { url, tokenVariable } = server;
    return { type: 'http', url, headers: tokenVariable && { Authorization: `Bearer \${${tokenVariable}}` } };
  }
  const { command, args, passed } = server;
  const env = { ...server.env, ...Object.fromEntries(passed.map((name) => [name, `\${${name}}`])) };
  return { command, args, env: Object.keys(env).length > 0 ? env : undefined };
}
