import type { Action, Location } from '../action';

/** A row of the sidebar. Every text is plain text. */
export interface TreeNode {
  /** What tells it from its siblings across refreshes, if the label changes or does not. */
  readonly key?: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon?: string;
  /** What a click does. */
  readonly action?: Action;
  /** Where it is defined, for the context menu. */
  readonly source?: Location;
  /** Gives the row the button of the command with this name. */
  readonly offers?: 'allowInPlanAndAsk' | 'createGuide' | 'migrate' | 'chooseAgents' | 'share';
  readonly expanded?: boolean;
  readonly children?: () => readonly TreeNode[] | Promise<readonly TreeNode[]>;
}

export interface ViewContent {
  readonly nodes: readonly TreeNode[];
  /** Shown beside the view’s name. */
  readonly summary?: string;
  readonly badge?: { readonly value: number; readonly tooltip: string };
}

const PAGE_SIZE = 200;

/** The editor asks for every child of an expanded row at once, so a long list becomes groups that load one by one. */
export function inPages(nodes: readonly TreeNode[]): readonly TreeNode[] {
  if (nodes.length <= PAGE_SIZE) return nodes;
  return Array.from({ length: Math.ceil(nodes.length / PAGE_SIZE) }, (_, index) => {
    const page = nodes.slice(index * PAGE_SIZE, (index + 1) * PAGE_SIZE);
    const first = index * PAGE_SIZE + 1;
    const label = `${first} to ${first + page.length - 1}`;
    return {
      key: `${index}`,
      label,
      description: `from ${page[0]?.label ?? ''}`,
      icon: 'list-flat',
      children: () => page,
    };
  });
}
