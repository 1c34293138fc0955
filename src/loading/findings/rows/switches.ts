import type { FindingRow } from '../row';
import { json, server, skill, SOUND, URL } from './samples';

/** Findings on what is sound, but switched off or not yet allowed. */
export const SWITCHES_ROWS = {
  'model-invocation-off': {
    title: 'only the person can start it',
    explanation:
      'With `disable-model-invocation: true` or `infer: false`, the person can still pick the skill or agent.',
    severity: 'info',
    effect: 'blocks',
    message: 'It can only be started by hand: its {key} field keeps the model from being told of it.',
    fix: '{how}, or remove {key} if the model should pick it by itself.',
    sample: skill('description: Tidies\ndisable-model-invocation: true'),
  },
  'switched-off': {
    title: 'a setting turns it off',
    explanation:
      'A setting such as `chat.useAgentSkills` or `chat.mcp.access`, the agent’s own settings, a field of the file, or an extension’s condition keeps it out.',
    severity: 'info',
    effect: 'blocks',
    message: 'It is switched off by {setting}.',
    fix: 'Turn on {setting}.',
    sample: server({ url: URL, disabled: true }),
  },
  'tools-filtered': {
    title: 'a list keeps some of a server’s tools from the model',
    explanation:
      'No server is started to check it, so it is not known whether any tool is left. The agent’s list of servers shows that.',
    severity: 'info',
    effect: 'degrades',
    message: '{setting} keeps {names} from the model. If it has no other tool, the model gets nothing from it.',
    fix: 'Change that if a tool is missing.',
    sample: { files: { '{home}/config.toml': `[mcp_servers.a]\nurl = "${URL}"\ndisabled_tools = ["drop"]` } },
  },
  'not-installed': {
    title: 'the agent does not know the plugin',
    explanation: 'The plugin’s folder exists, but the agent has no record of installing it.',
    severity: 'info',
    effect: 'blocks',
    message: 'Its plugin is not among the installed ones.',
    fix: 'Run “{command}” on it.',
    sample: { files: { '{home}/installed-plugins/market/a/skills/a/SKILL.md': SOUND } },
  },
  'untrusted-workspace': {
    title: 'hooks and servers need trust',
    explanation: 'No agent runs the hooks or MCP servers of a workspace that is not trusted.',
    severity: 'info',
    effect: 'blocks',
    message: 'The workspace is not trusted.',
    fix: 'Trust it with the command “Manage Workspace Trust”.',
    sample: { ...server({ url: URL }), isUntrusted: true },
  },
  'not-reviewed': {
    title: 'a hook or subagent that the person has not accepted',
    explanation: 'Some agents use a new or changed hook or subagent only once the person has reviewed it in a chat.',
    severity: 'info',
    effect: 'blocks',
    message: 'It is new or changed, and has not been accepted yet.',
    fix: 'Review it in a chat.',
    sample: json('{home}/hooks.json', { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } }),
  },
} satisfies Record<string, FindingRow>;
