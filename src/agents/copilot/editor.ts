import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import type { EditorLink } from '../agent';
import { agentHostLink } from '../agent-host';

export const editorLink: EditorLink = { ...agentHostLink(), hostsCaller: isInAgentHost };

/** Whether this process was started by a Copilot that runs in the editor's Agent Host. */
export function isInAgentHost(installation: Installation): boolean {
  return getEnv('AI_AGENT', installation) === 'github_copilot_vscode_agent';
}
