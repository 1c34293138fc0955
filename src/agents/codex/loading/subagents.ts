import path from 'node:path';
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { TextFile } from '../../../loading/disk';
import { finding, type Finding } from '../../../loading/findings/finding';
import { asJson, tomlFault } from '../../../loading/json/json-file';
import type { FileSource, LoadingContext, LoadResult } from '../../../loading/rules';
import { oneLine } from '../../../text/markdown';
import { fileSetting, resolveIn, type CodexConfig, type Layer } from '../config';
import { subagentFault } from '../schema';

/** A subagent's file takes its own three keys and those of `config.toml`. Any other drops it. */
const SUBAGENT_KEYS: readonly string[] = `name description nickname_candidates agents allow_login_shell
  allow_symlinked_codex_home analytics approval_policy approvals_reviewer apps apps_mcp_product_sku audio auto_review
  background_terminal_max_timeout browser_use chatgpt_base_url check_for_update_on_startup cli_auth_credentials_store
  compact_prompt computer_use default_permissions desktop developer_instructions disable_paste_burst features feedback
  file_opener forced_chatgpt_workspace_id forced_login_method ghost_snapshot goals hide_agent_reasoning history hooks
  include_apps_instructions include_collaboration_mode_instructions include_environment_context
  include_permissions_instructions instructions log_dir marketplaces mcp_enterprise_managed_auth
  mcp_oauth_callback_port mcp_oauth_callback_url mcp_oauth_credentials_store mcp_optional_startup_grace_ms mcp_servers
  memories model model_auto_compact_token_limit model_auto_compact_token_limit_scope model_catalog_json
  model_context_window model_instructions_file model_post_turn_compact_threshold_percent model_provider
  model_providers model_reasoning_effort model_reasoning_summary model_verbosity notice notify openai_base_url
  orchestrator oss_provider otel permissions personality plan_mode_reasoning_effort plugins profile profiles
  project_doc_fallback_filenames project_doc_max_bytes project_root_markers projects realtime responses_api_metadata
  review_model rollout_trace sandbox_mode sandbox_workspace_write service_tier shell_environment_policy
  show_raw_agent_reasoning skills sqlite_home suppress_unstable_features_warning tool_output_token_limit tool_suggest
  tools tui web_search windows`.split(/\s+/);

const NOT_TOML = finding('wrong-file-name', {
  message: 'A subagent here is a TOML file, not Markdown.',
  fix: 'Write it as <name>.toml, with name, description and developer_instructions.',
});

/** The files in a layer's `agents`, and those that its `[agents.NAME]` tables name in `config_file`. */
export function subagentSource(
  layer: Layer,
  { values }: CodexConfig,
  { installation, disk }: LoadingContext,
): Pick<FileSource, 'kind' | 'folder' | 'files' | 'judge'> {
  const folder = path.join(layer.folder, 'agents');
  const declared = new Map(
    Object.entries(values.agents).flatMap(([name, { config_file: file, description } = {}]) =>
      file && layer.config && fileSetting([layer.config], ['agents', name, 'config_file'])
        ? [[resolveIn(layer.config, file, installation), { name, description }] as const]
        : [],
    ),
  );
  const found = disk.find(folder, /\.(toml|md)$/i, {});
  return {
    kind: 'agent',
    folder,
    files: found.then((files) => [...declared.keys(), ...files]),
    judge: (file) => judgeSubagent(file, declared.get(file.file)),
  };
}

function judgeSubagent(text: TextFile, declared: object | undefined): LoadResult | undefined {
  if (!text.file.endsWith('.toml')) return text.text.startsWith('---') ? { findings: [NOT_TOML] } : undefined;
  const file = asJson(text);
  const syntax = tomlFault(file);
  if (syntax) return { findings: [syntax] };
  const written = isRecord(file.value) ? file.value : {};
  const fields: Record<string, unknown> = { ...declared, ...written };
  const textIn = (key: string): string => (typeof fields[key] === 'string' ? fields[key].trim() : '');
  const lacking = ['name', 'description', ...(declared ? [] : ['developer_instructions'])].filter(
    (key) => !textIn(key),
  );
  const unknown = Object.keys(written).filter(
    (key) => !SUBAGENT_KEYS.includes(key) && !key.startsWith('experimental_'),
  );
  const mistyped = subagentFault(written);
  const findings: Finding[] = compact(
    ...lacking.map((key) =>
      finding('missing-field', { data: { key }, fix: `Add ${key} = "…" above its first table.` }),
    ),
    ...unknown.map((key) => finding('rejected-key', { data: { key: oneLine(key, 60) }, line: file.lineOf([key]) })),
    mistyped && finding('wrong-type', { message: mistyped.message, fix: mistyped.fix, line: file.lineOf(mistyped.at) }),
  );
  const [name, description] = [textIn('name'), textIn('description')];
  if (findings.length > 0) return { name, description, findings };
  return {
    name,
    description,
    identity: name,
    isSubagentOnly: true,
    delivery: 'on-request',
    promptText: `${name}: {\n${description}\n}\n`,
    findings,
  };
}
