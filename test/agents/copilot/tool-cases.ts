import type { ToolCase } from '../conformance/aspects/configured-tools';

export const TOOL_CASES: ToolCase[] = [
  {
    title: 'a model that edits with patches',
    model: 'gpt-5.5',
    run: { env: { COPILOT_MODEL: 'gpt-5.5' } },
    lacks: ['edit', 'create', 'grep'],
  },
];
