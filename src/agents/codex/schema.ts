// The types that Codex insists on in `config.toml` and in a subagent's file. A description completes “… must be”.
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
  model_reasoning_effort: text,
  developer_instructions: text,
  approval_policy: z.union([oneOf('on-failure', 'on-request', 'never'), table()], must('"on-request" or "never"')),
  sandbox_mode: oneOf('read-only', 'workspace-write', 'danger-full-access'),
  web_search: z.string(must('a text in quotes, such as "live" or "disabled"')),
  notify: texts,
  project_doc_max_bytes: number,
  project_doc_fallback_filenames: texts,
  project_root_markers: texts,
  profile: z.never({
    error: 'is no longer accepted: keep a profile in NAME.config.toml and start with --profile NAME',
  }),
  tools: table(),
  skills: table(),
  features: table(),
  projects: z.record(z.string(), table({ trust_level: oneOf('trusted', 'untrusted') }), must('a table')),
  mcp_servers: z.record(z.string(), server, must('a table, as in [mcp_servers.NAME]')),
});

/** The first value that Codex rejects. The wording names its key and never shows it. */
export function typeFault(config: unknown): TypeFault | undefined {
  const [issue] = configSchema.safeParse(config).error?.issues ?? [];
  if (!issue) return undefined;
  const at = issue.path.filter((step) => typeof step !== 'symbol');
  const key = oneLine(at.join('.'), 120);
  return { at, message: `${key} ${issue.message}.`, fix: `Correct ${key}.` };
}
