import type { Agent } from '../agent';
import { localDocs } from './docs';
import { sharedRules } from '../copilot/shared/conventions';
import { approvalPlaces } from './approval-places';
import { localApprovals } from './approvals';
import { localHome } from './home';
import { localToolListJudge } from './loading/own-tools';
import { judgeMatcher } from './loading/hooks';
import { FRONT_MATTER_KEYS } from './loading/markdown';
import { localSources } from './loading/sources';
import { localLogs } from './logs';
import { copilotChat, localModes } from './modes';
import { localSession } from './session';
import { localTools } from './tools';

/** The agent loop inside the Copilot Chat extension. */
export const local: Agent = {
  id: 'local',
  title: 'Local',
  observedOn: 'VS Code 1.139.1',
  isEditorNative: true,
  replacedBy: 'copilot',
  // Only Local has participants, so a request to one is Local's even where the chat has no resource.
  recognize: (chat) =>
    chat.via === 'editor' && (chat.resource?.startsWith('vscode-chat-session://local/') ?? chat.request !== undefined),
  identity: copilotChat,
  home: localHome,
  loading: {
    ...sharedRules(localHome),
    sources: localSources,
    howToSearchParents: 'Turn on chat.useCustomizationsInParentRepositories, or open the repository’s root.',
    frontMatterKeys: FRONT_MATTER_KEYS,
    judgeMatcher,
    toolListJudge: localToolListJudge,
  },
  editor: {
    receives: (part) => (part.kind === 'built-in tool' ? part.offered : true),
    whyUnavailable: (installation) => (copilotChat(installation) ? undefined : 'Copilot Chat is not enabled'),
    modeToolSettings: ['github.copilot.chat.planAgent.additionalTools', 'github.copilot.chat.askAgent.additionalTools'],
  },
  promptTokens: 3000,
  tools: localTools,
  session: localSession,
  docs: localDocs,
  approvals: localApprovals,
  approvalPlaces,
  logs: localLogs,
  modes: localModes,
};
