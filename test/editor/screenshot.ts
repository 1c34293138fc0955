// Takes the README's picture. It is no part of the suites: run `npm test -- test/editor/screenshot.ts`.
import path from 'node:path';
import type { Locator } from 'playwright-core';
import { useEditor } from '../support/editor';
import { projectRoot } from '../support/installation';
import { renderedPage, setExpanded, sidebarRow, typeInChat } from '../support/workbench';

const REVIEW = `---
name: review
description: Review code: style, bugs and slow queries
---

# Reviewing a change

1. Read the diff, then the tests.
2. Check each query for a missing index.
3. Say what you did not check.
`;

describe('the README’s picture', () => {
  const editor = useEditor({
    copilot: true,
    files: {
      'README.md': '# Shop\n\nA web shop.\n',
      'AGENTS.md': 'Run the tests before you finish.\n',
      'package.json': { scripts: { test: 'node --test', deploy: 'node scripts/deploy.js' } },
      'postgres-server.js': '',
      '.github/skills/review/SKILL.md': REVIEW,
      '.github/skills/release/SKILL.md': '---\nname: release\ndescription: Cuts a release.\n---\nTag it.\n',
      '.github/prompts/standup.prompt.md': '---\ndescription: Writes standup notes.\n---\nSum up yesterday.\n',
      '.vscode/mcp.json': {
        servers: { postgres: { command: 'node', args: ['postgres-server.js'], env: { URL: '${env:DATABASE_URL}' } } },
      },
    },
    settings: {
      'workbench.colorTheme': 'Default Dark Modern',
      'chat.mcp.autostart': 'never',
      'editor.minimap.enabled': false,
    },
  });

  /** Drags the sash at the left or top edge of a part, outward by `by` pixels. */
  async function enlarge(part: Locator, edge: 'left' | 'top', by: number) {
    const { mouse } = editor.page;
    const { x, y } = await part.boundingBox();
    const [from, to] =
      edge === 'left'
        ? [
            [x - 2, y + 300],
            [x - by, y + 300],
          ]
        : [
            [x + 200, y],
            [x + 200, y - by],
          ];
    await mouse.move(from[0], from[1]);
    await mouse.down();
    await mouse.move(to[0], to[1], { steps: 5 });
    await mouse.up();
  }

  it('is taken', async function () {
    this.timeout(300_000);
    const { page } = editor;
    page.setDefaultTimeout(90_000);
    // A first message picks the scripted model for the chat.
    await editor.chat('Good morning');
    await editor.newChat();
    await page.getByRole('tab', { name: /^Agent Self-Knowledge/ }).click();
    await setExpanded(editor, 'Profile', false);
    await enlarge(page.locator('.part.auxiliarybar'), 'left', 100);
    await enlarge(page.locator('.part.sidebar .pane').nth(1), 'top', 190);
    await sidebarRow(editor, /^review, Not loaded/).click();
    await typeInChat(editor, '@self /why is the postgres server not working?');
    await page.locator('.chat-input-notification-dismiss').click();
    await editor.command('vscode.setEditorLayout', { orientation: 1, groups: [{ size: 0.3 }, { size: 0.7 }] });
    await editor.command('workbench.action.focusSecondEditorGroup');
    await editor.command('selfKnowledge.describe');
    await (await renderedPage(editor, 'Slash commands')).getByRole('link', { name: 'Search docs' }).hover();
    await page.screenshot({ path: path.join(projectRoot, 'media/screenshot.png') });
  });
});
