import { displayName } from '../../package.json';
import { commandId, COMMANDS, VIEW_CONTAINER, VIEWS, type CommandName, type ViewName } from './ids';

const ICON = 'media/view.svg';

/** The sidebar's views, and every menu. */
export function sidebar(): Record<string, unknown> {
  return {
    viewsContainers: { activitybar: [{ id: VIEW_CONTAINER, title: displayName, icon: ICON }] },
    views: {
      [VIEW_CONTAINER]: [
        { id: VIEWS.agent, name: 'Agent', icon: ICON, initialSize: 3 },
        { id: VIEWS.problems, name: 'Problems', icon: '$(warning)', initialSize: 2 },
        { id: VIEWS.changes, name: 'Changes', icon: '$(diff)', visibility: 'collapsed' },
        { id: VIEWS.sideBySide, name: 'Side by side', icon: '$(organization)', visibility: 'collapsed' },
      ],
    },
    viewsWelcome: [
      { view: VIEWS.problems, contents: 'No problems found in skills, agents, instructions or MCP servers.' },
      {
        view: VIEWS.changes,
        contents: `Mark what is installed now as seen, and this view will list each tool, skill, instructions file, server, hook or approval rule that is added, removed or changed.\n[Mark as Seen](command:${commandId('markSeen')})`,
      },
    ],
    menus: {
      commandPalette: Object.entries(COMMANDS)
        .filter(([, command]) => 'needsItem' in command)
        .map(([name]) => ({ command: commandId(name as CommandName), when: 'false' })),
      'view/title': [
        ...inTitle('agent', 'navigation', ['describe', 'findCapability', 'searchDocs', 'refresh']),
        ...inTitle('agent', '1_prompt', ['showCost', 'showPrompt']),
        ...inTitle('agent', '2_share', ['addToAgents', 'copyMcpConfig', 'exportManifest']),
        ...inTitle('agent', '3_log', ['showLog']),
        ...inTitle('problems', 'navigation', ['migrate', 'showProblems']),
        ...inTitle('changes', 'navigation', ['markSeen']),
      ],
      'view/item/context': [
        onRow('allowInPlanAndAsk', 'inline', 'allowInPlanAndAsk'),
        onRow('migrate', 'inline', 'migrate'),
        onRow('chooseAgents', 'inline', 'chooseAgents'),
        onRow('share', 'inline', 'share'),
        onRow('createGuide', 'inline', 'createGuide'),
        onRow('openItemSource', 'navigation', 'source'),
        onRow('copyItemName', '9_copy'),
      ],
      'editor/title/context': [
        { command: commandId('explainFile'), when: 'resourceScheme =~ /^(file|vscode-remote)$/' },
      ],
    },
  };
}

function inTitle(view: ViewName, group: string, names: readonly CommandName[]): object[] {
  return names.map((name, order) => ({
    command: commandId(name),
    when: `view == ${VIEWS[view]}`,
    group: `${group}@${order + 1}`,
  }));
}

function onRow(name: CommandName, group: string, mark?: string): object {
  const inOurViews = `view =~ /^${VIEW_CONTAINER}\\./`;
  return { command: commandId(name), when: mark ? `${inOurViews} && viewItem =~ /${mark}/` : inOurViews, group };
}
