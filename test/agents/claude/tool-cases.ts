import type { ToolCase } from '../conformance/aspects/configured-tools';

const deny = ['Bash(*)', 'Task', 'Edit', 'Write(**)', 'Read(./.env)', 'List*'];

export const TOOL_CASES: ToolCase[] = [
  {
    title: 'deny rules on whole tools',
    support: { '.claude/settings.json': JSON.stringify({ permissions: { deny } }) },
    lacks: ['Bash', 'Agent', 'Edit', 'ListAgents'],
    isTypical: true,
  },
];
