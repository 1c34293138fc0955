import assert from 'node:assert/strict';
import { AGENTS } from '../../../src/agents';

const CALLS = {
  claude: [
    { message: { content: [{ type: 'tool_use', id: 'toolu_1', name: 'mcp__client__about_me', input: {} }] } },
    { message: { content: [{ tool_use_id: 'toolu_1', type: 'tool_result' }] } },
  ],
  codex: [
    { payload: { type: 'custom_tool_call', call_id: 'c-1', name: 'exec', input: 'text(await tools.about_me({}))' } },
    { payload: { type: 'custom_tool_call_output', call_id: 'c-1' } },
  ],
  copilot: [
    { type: 'tool.execution_start', data: { toolCallId: 'call_1', toolName: 'about_me' } },
    { type: 'tool.execution_complete', data: { toolCallId: 'call_1' } },
  ],
};

describe('the record of a chat in the Agent Host', () => {
  for (const [id, rows] of Object.entries(CALLS)) {
    it(`shows in ${id} that a tool is waited for, until its result is there`, () => {
      const hosted = AGENTS.find((agent) => agent.id === id)!.session!.hosted!;
      const [call, result] = rows.map((row) => JSON.stringify(row));
      assert.equal(hosted.waitsFor('about_me', [call]), true);
      assert.equal(hosted.waitsFor('diagnose', [call]), false);
      assert.equal(hosted.waitsFor('about_me', [call, result]), false);
      assert.equal(hosted.waitsFor('about_me', [JSON.stringify({ quoted: call })]), false);
    });
  }
});
