// The types that Codex insists on in `config.toml` and in a subagent's file.
import { z } from 'zod';
import { oneLine } from '../../text/markdown';

export interface TypeFault {
  readonly at: (string | number)[];
  readonly message: string;
  readonly fix: string;
}

const must = (what: string): { error: string } => ({ error: `must be ${what}` });
const oneOf = (...names: string[]): z.ZodType => z.enum(names, must(`one of ${names.join(', ')}`));
const text = z.string(must('a text in quotes'));
const texts = z.array(text, must('a list of texts'));
const textsByName = z.record(z.string(), text, must('a table of texts'));
const flag = z.boolean(must('true or false, without quotes'));
const number = z.number(must('a number, without quotes'));
const table = (shape: z.ZodRawShape = {}): z.ZodObject => z.looseObject(shape, must('a table')).partial();

const FOR_COMMAND = { args: texts, env: textsByName, env_vars: z.array(z.unknown(), must('a list')), cwd: text };
const FOR_URL = { url: text, bearer_token_env_var: text, http_headers: textsByName, env_http_headers: textsByName };

const server = table({
  ...FOR_COMMAND,
  ...FOR_URL,
  command: text,
  enabled: flag,
  required: flag,
  enabled_tools: texts,
  disabled_tools: texts,
  startup_timeout_sec: number,
  tool_timeout_sec: number,
  bearer_token: z.never({ error: 'is not accepted: name a variable in bearer_token_env_var' }),
}).superRefine((config, context) => {
  const hasCommand = 'command' in config;
  if (!hasCommand && !('url' in config)) context.addIssue('needs a command or a url');
  for (const key of Object.keys(hasCommand ? FOR_URL : FOR_COMMAND).filter((each) => each in config)) {
    context.addIssue({
      code: 'custom',
      path: [key],
      message: `is not accepted beside a ${hasCommand ? 'command' : 'url'}`,
    });
  }
});

const configSchema = table({
  model: text,
  model_provider: text,
  model_instructions_file: text,
  model_reasoning_effort: text,
  developer_instructions: text,
  approval_policy: z.union([oneOf('untrusted', 'on-failure', 'on-request', 'never'), table()], must('"on-request" or "never"')),
  sandbox_mode: oneOf('read-only', 'workspace-write', 'danger-full-access'),
  web_search: z.string(must('a text in quotes, such as "live" or "disabled"')),
  notify: texts,
  project_doc_max_bytes: number,
  project_doc_fallback_filenames: texts,
  project_root_markers: texts,
  tools: table(),
  skills: table(),
  features: z.record(z.string(), z.union([flag, table()], must('true or false, without quotes')), must('a table')),
  projects: z.record(z.string(), table({ trust_level: oneOf('trusted', 'untrusted') }), must('a table')),
  mcp_servers: z.record(z.string(), server, must('a table, as in [mcp_servers.NAME]')),
});

/** Values that older versions took stop a chat from starting, though they do not drop a subagent. */
const chatSchema = configSchema.extend({
  profile: z
    .never({ error: 'is no longer accepted: keep a profile in NAME.config.toml and start with --profile NAME' })
    .optional(),
}).refine(({ approval_policy }) => approval_policy !== 'untrusted', {
  path: ['approval_policy'],
  error: 'may no longer be "untrusted": remove it, or write "on-request"',
});

const nickname = z.string().trim().regex(/^[\w -]+$/, must('made of letters, digits, spaces, - and _'));
const subagentSchema = configSchema.extend({
  nickname_candidates: z
    .array(nickname, must('a list of texts'))
    .refine((list) => list.length > 0 && new Set(list).size === list.length, must('a list of different names'))
    .optional(),
});

export const startFault = (config: unknown): TypeFault | undefined => firstFault(chatSchema, config);
export const subagentFault = (fields: unknown): TypeFault | undefined => firstFault(subagentSchema, fields);

/** The wording names the key of the first value that Codex rejects, and never shows the value. */
function firstFault(schema: z.ZodType, values: unknown): TypeFault | undefined {
  const [issue] = schema.safeParse(values).error?.issues ?? [];
  if (!issue) return undefined;
  const at = issue.path.filter((step) => typeof step !== 'symbol');
  const key = oneLine(at.join('.'), 120);
  return { at, message: `${key} ${issue.message}.`, fix: `Correct ${key}.` };
}
