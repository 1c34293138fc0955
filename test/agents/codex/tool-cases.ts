import type { ToolCase } from '../conformance/aspects/configured-tools';

export const TOOL_CASES: ToolCase[] = [
  {
    title: 'features that are switched off and on',
    support: {
      '.codex/config.toml':
        '[features]\nshell_tool = false\nview_image = false\nsleep_tool = false\n[tools.update_plan]\nenabled = true\n',
    },
    lacks: ['exec_command', 'write_stdin', 'view_image', 'sleep'],
    isTypical: true,
  },
  {
    title: 'a model that calls tools directly, without the web or subagents',
    support: { '.codex/config.toml': 'model = "gpt-5.5"\nweb_search = "disabled"\n[agents]\nenabled = false\n' },
    lacks: ['exec', 'web_search', 'spawn_agent', 'list_agent_models'],
  },
];
