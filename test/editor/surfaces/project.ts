import type { EditorOptions } from '../../support/editor/profile';

export const HOSTILE = '[run](command:workbench.action.quit) ![pixel](pixel.png) <b>bold</b> $(zap) \u001b[31m';

export const project: EditorOptions = {
  files: {
    'README.md': '# Lighthouse\n\nA harbour monitor.\n',
    'docs/operations.md':
      '# Operations\n\nHow it is run.\n\n## Rotating the lantern key\n\nRun `lantern rotate` monthly.\n',
    'docs/odd.md': `# Zeppelin \`${HOSTILE}\`\n\nZeppelin ${HOSTILE}\n`,
    '.github/skills/release/SKILL.md': '---\nname: release\ndescription: Cuts a release.\n---\nTag it.\n',
    '.github/skills/review/SKILL.md': '---\nname: review\ndescription: Review code: style and bugs\n---\nRead it.\n',
    '.vscode/mcp.json': { servers: { postgres: { command: 'no-such-postgres-server' } } },
  },
  settings: {
    'selfKnowledge.identity': { name: 'Keeper', version: '2.0', description: 'the lighthouse’s assistant' },
    'chat.mcp.autostart': 'never',
  },
  extensions: [
    'weather',
    'orders',
    {
      'package.json': {
        name: 'odd',
        publisher: 'fixtures',
        displayName: `Odd ${HOSTILE}`,
        version: '1.0.0',
        engines: { vscode: '^1.100.0' },
        contributes: {
          languageModelTools: [
            {
              name: 'fly_zeppelin',
              toolReferenceName: 'fly_zeppelin',
              canBeReferencedInPrompt: true,
              displayName: 'Zeppelin',
              modelDescription: `Flies a zeppelin. ${HOSTILE}`,
              when: 'config.odd.enabled',
            },
          ],
          configuration: { properties: { 'odd.enabled': { type: 'boolean', default: true } } },
        },
      },
    },
  ],
};
