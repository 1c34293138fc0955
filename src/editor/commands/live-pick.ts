import * as vscode from 'vscode';
import { messageOf } from '../../problem';
import { oneLine } from '../../text/markdown';
import type { TreeNode } from '../../view/node';
import type { Suggestions } from '../../view/suggestions';
import { perform } from '../actions';
import { IN_GIVEN_ORDER } from '../read/undocumented';

interface Item extends vscode.QuickPickItem {
  readonly action?: TreeNode['action'];
}

/** A quick pick that answers as the person types. Each key cancels the search before it. */
export function showLivePick(
  title: string,
  placeholder: string,
  suggest: (text: string, signal: AbortSignal) => Promise<Suggestions>,
): void {
  const pick = Object.assign(vscode.window.createQuickPick<Item>(), { title, placeholder }, IN_GIVEN_ORDER);
  let search = new AbortController();

  async function update(text: string): Promise<void> {
    search.abort();
    const { signal } = (search = new AbortController());
    pick.busy = true;
    const found = await (text.trim() ? suggest(text, signal) : Promise.resolve({ title, rows: [] })).catch(
      (error: unknown) => ({ title: messageOf(error), rows: [] }),
    );
    if (signal.aborted) return;
    const items = found.rows.map(itemOf);
    Object.assign(pick, { busy: false, title: withoutIcons(found.title), items, activeItems: items.slice(0, 1) });
  }

  pick.onDidChangeValue(update);
  pick.onDidAccept(async () => {
    const action = pick.selectedItems[0]?.action;
    if (!action) return;
    pick.hide();
    await perform(action);
  });
  pick.onDidHide(() => {
    search.abort();
    pick.dispose();
  });
  pick.show();
}

function itemOf({ label, description = '', detail, icon, action }: Suggestions['rows'][number]): Item {
  return {
    label: withoutIcons(label),
    description: withoutIcons(description),
    detail: withoutIcons(detail) || undefined,
    iconPath: icon === undefined ? undefined : new vscode.ThemeIcon(icon),
    alwaysShow: true,
    action,
  };
}

function withoutIcons(text: string): string {
  return oneLine(text, 200).replaceAll('$(', '\\$(');
}
