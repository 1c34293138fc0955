// The types that Codex insists on in `config.toml` and in a subagent's file.
import * as z from 'zod';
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
const all = (type: z.ZodType, keys: string): z.ZodRawShape =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, type]));
const tablesByName = (type: z.ZodType): z.ZodType => z.record(z.string(), type, must('a table'));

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
  default_tools_approval_mode: oneOf('auto', 'prompt', 'writes', 'approve'),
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
  ...all(
    text,
    `apps_mcp_product_sku chatgpt_base_url compact_prompt default_permissions developer_instructions
    instructions log_dir mcp_oauth_callback_url model model_catalog_json model_instructions_file model_provider
    model_reasoning_effort openai_base_url oss_provider plan_mode_reasoning_effort profile review_model service_tier
    sqlite_home`,
  ),
  ...all(
    flag,
    `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup disable_paste_burst
    hide_agent_reasoning include_apps_instructions include_collaboration_mode_instructions include_environment_context
    include_permissions_instructions show_raw_agent_reasoning suppress_unstable_features_warning`,
  ),
  ...all(
    number,
    `background_terminal_max_timeout mcp_oauth_callback_port mcp_optional_startup_grace_ms
    model_auto_compact_token_limit model_context_window model_post_turn_compact_threshold_percent
    project_doc_max_bytes tool_output_token_limit`,
  ),
  ...all(texts, 'notify project_doc_fallback_filenames project_root_markers'),
  ...all(
    table(),
    `apps audio auto_review browser_use computer_use desktop ghost_snapshot goals hooks marketplaces
    mcp_enterprise_managed_auth memories notice orchestrator otel permissions profiles realtime responses_api_metadata
    rollout_trace tool_suggest tools windows`,
  ),
  ...all(table({ enabled: flag }), 'agents analytics feedback'),
  approval_policy: z.union(
    [oneOf('untrusted', 'on-failure', 'on-request', 'never'), table()],
    must('"on-request" or "never"'),
  ),
  approvals_reviewer: oneOf('user', 'auto_review', 'guardian_subagent'),
  cli_auth_credentials_store: oneOf('file', 'keyring', 'auto', 'ephemeral'),
  features: tablesByName(z.union([flag, table()], must('true or false, without quotes'))),
  file_opener: oneOf('vscode', 'vscode-insiders', 'windsurf', 'cursor', 'none'),
  forced_chatgpt_workspace_id: z.unknown(),
  forced_login_method: oneOf('chatgpt', 'api'),
  history: table({ persistence: oneOf('save-all', 'none'), max_bytes: number }),
  mcp_oauth_credentials_store: oneOf('auto', 'file', 'keyring', 'disabled'),
  mcp_servers: z.record(z.string(), server, must('a table, as in [mcp_servers.NAME]')),
  model_auto_compact_token_limit_scope: oneOf('total', 'body_after_prefix'),
  model_providers: tablesByName(table({ wire_api: z.literal('responses', must('"responses"')) })),
  model_reasoning_summary: oneOf('auto', 'concise', 'detailed', 'none'),
  model_verbosity: oneOf('low', 'medium', 'high'),
  personality: oneOf('none', 'friendly', 'pragmatic'),
  plugins: tablesByName(table({ enabled: flag })),
  projects: tablesByName(table({ trust_level: oneOf('trusted', 'untrusted') })),
  sandbox_mode: oneOf('read-only', 'workspace-write', 'danger-full-access'),
  sandbox_workspace_write: table({ network_access: flag, writable_roots: texts }),
  shell_environment_policy: table({
    inherit: oneOf('core', 'all', 'none'),
    set: textsByName,
    exclude: texts,
    include_only: texts,
  }),
  skills: table({
    include_instructions: flag,
    config: z.array(z.looseObject({ enabled: flag }), must('a list, as in [[skills.config]]')),
  }),
  tui: table({
    animations: flag,
    notifications: z.union([flag, texts], must('true, false or a list of events')),
    status_line: texts,
    theme: text,
  }),
  web_search: oneOf('disabled', 'cached', 'indexed', 'live'),
});

/** Values that older versions took stop a chat from starting, though they do not drop a subagent. */
const chatSchema = configSchema
  .extend({
    profile: z
      .never({ error: 'is no longer accepted: keep a profile in NAME.config.toml and start with --profile NAME' })
      .optional(),
  })
  .refine(({ approval_policy }) => approval_policy !== 'untrusted', {
    path: ['approval_policy'],
    error: 'may no longer be "untrusted": remove it, or write "on-request"',
  });

const nickname = z
  .string()
  .trim()
  .regex(/^[\w -]+$/, must('made of letters, digits, spaces, - and _'));
const subagentSchema = configSchema.extend({
  ...all(text.optional(), 'name description'),
  nickname_candidates: z
    .array(nickname, must('a list of texts'))
    .refine((list) => list.length > 0 && new Set(list).size === list.length, must('a list of different names'))
    .optional(),
});

/** A subagent's file takes its own three keys and those of `config.toml`. Any other drops it. */
export function isSubagentKey(key: string): boolean {
  return Object.hasOwn(subagentSchema.shape, key) || key.startsWith('experimental_');
}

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
