// The parts of the editor's window, found as a person finds them.
import type { Editor } from './editor';
import { until } from './until';

export function sidebarRow({ page }: Editor, label: string | RegExp) {
  const name = typeof label === 'string' ? new RegExp(`^${label.replace(/[^\w ]/g, '\\$&')}(,|$)`) : label;
  return page.locator('.part.sidebar').getByRole('treeitem', { name }).first();
}

/** Opens or closes a row of the sidebar, whichever state it is in. */
export async function setExpanded(editor: Editor, label: string, expanded = true) {
  const row = sidebarRow(editor, label);
  const isDone = async () => (await row.getAttribute('aria-expanded')) === String(expanded);
  if (!(await isDone())) await row.locator('.monaco-tl-twistie').click();
  await until(isDone);
}

export async function runFromPalette(editor: Editor, title: string) {
  await editor.command('workbench.action.quickOpen', `>Agent Self-Knowledge: ${title}`);
  await editor.page
    .getByRole('option', { name: new RegExp(`^Agent Self-Knowledge: ${title}`) })
    .first()
    .click();
}

/** The body of the rendered page that holds `text`, once one does. */
export function renderedPage({ page }: Editor, text: string) {
  return until(async () => {
    for (const frame of page.frames()) {
      const body = frame.locator('body > main', { hasText: text });
      if ((await body.count()) > 0) return body;
    }
  });
}

/** Types a message into the chat box, and gives the response once it is complete. */
export async function typeInChat(editor: Editor, message: string) {
  const { page } = editor;
  await editor.command('workbench.action.chat.open');
  await page.locator('.interactive-input-editor').last().click();
  await page.keyboard.insertText(message);
  await page.keyboard.press('Escape');
  const requests = page.locator('.interactive-request', { hasText: message.split(' ').at(-1) });
  await page.keyboard.press('Enter');
  await requests.last().waitFor();
  const response = page.locator('.interactive-response.chat-most-recent-response:not(.chat-response-loading)');
  await response.waitFor();
  return response;
}

/** Types into the chat box, and leaves its list of suggestions open. */
export async function suggestionsInChat(editor: Editor, typed: string) {
  const { page } = editor;
  await editor.command('workbench.action.chat.open');
  await page.locator('.interactive-input-editor').last().click();
  await page.keyboard.type(typed);
  const rows = page.locator('.suggest-widget.visible .monaco-list-row');
  await rows.first().waitFor();
  return rows;
}

/** The labels of all that chat suggests for `typed`. The list draws only the rows in view, so this pages through it. */
export async function allSuggestions(editor: Editor, typed: string) {
  const { keyboard } = editor.page;
  const rows = await suggestionsInChat(editor, typed);
  const labels = new Map<string, string>();
  await until(async () => {
    const drawn = await rows.evaluateAll((elements) =>
      elements.map((row) => [row.dataset.index, row.querySelector('.label-name').textContent, row.dataset.lastElement]),
    );
    for (const [index, label] of drawn) labels.set(index, label);
    await keyboard.press('PageDown');
    return drawn.some(([index, , isLast]) => isLast === 'true' && labels.size > Number(index));
  });
  for (const key of ['Escape', 'ControlOrMeta+A', 'Backspace']) await keyboard.press(key);
  return [...labels.values()];
}

export function activeSpot(editor: Editor) {
  return editor.run((vscode) => {
    const active = vscode.window.activeTextEditor;
    return active && `${vscode.workspace.asRelativePath(active.document.uri)}:${active.selection.active.line + 1}`;
  });
}
