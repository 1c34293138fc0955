import path from 'node:path';
import type { EditorOptions } from '../../support/editor/profile';
import { projectRoot } from '../../support/installation';
import { declaredTool as tool } from '../../support/lookup';

export const MARKER = 'zq7-marker-secret';

export const extension = (name: string, contributes: object) => ({
  'package.json': {
    name,
    publisher: 'fixture',
    version: '1.0.0',
    engines: { vscode: '^1.100.0' },
    main: './main.js',
    contributes,
  },
  'main.js': 'exports.activate = () => {};',
});

const setting = (type: string, value: unknown, more: object = {}) => ({
  type,
  default: value,
  description: 'For the kiln.',
  ...more,
});

const kiln = extension('kiln', {
  languageModelTools: [
    tool('kiln_fire', 'Fires the pottery kiln.', { when: 'config.kiln.firing' }),
    tool('kiln_glaze', 'Mixes a glaze.', { canBeReferencedInPrompt: undefined }),
    tool('kiln_trim', 'Turns a foot ring.', { toolReferenceName: undefined }),
    tool('kiln_cone', 'Picks a pyrometric cone.'),
    tool('kiln_clay', 'Weighs the clay.'),
    { name: 'kiln_broken', displayName: 'Broken' },
  ],
  configuration: {
    properties: {
      'kiln.firing': setting('boolean', false),
      'kiln.shelves': setting('number', 3),
      'kiln.apiKey': setting('string', ''),
      'kiln.endpoint': setting('string', ''),
    },
  },
  selfKnowledge: {
    help: ['Let the kiln cool overnight.'],
    tools: {
      kiln_cone: { capabilities: ['container.manage'], needs: [{ env: 'KILN_TOKEN' }, { command: 'node' }] },
      kiln_clay: { needs: [{ env: 'KILN_SCALE_ID' }] },
    },
  },
});

/** A stock editor with Copilot, and a little of everything that the manifest covers. */
export const profile: EditorOptions = {
  copilot: true,
  env: { KILN_TOKEN: MARKER },
  extensions: [
    extension('weather', { languageModelTools: [tool('fixture_forecast', 'Get the weather forecast for a city.')] }),
    extension('translator', {
      languageModelTools: [tool('fixture_translate', 'Translate text into another language.')],
    }),
    kiln,
    extension('zinc', { languageModelTools: [tool('kiln_cone', 'Another cone picker.')] }),
  ],
  disabled: ['fixture.translator'],
  settings: {
    'chat.mcp.autostart': 'never',
    'kiln.shelves': 4,
    'kiln.apiKey': MARKER,
    'kiln.endpoint': `https://potter:${MARKER}@kiln.invalid/`,
    'editor.fontSize': 17,
    'terminal.integrated.env.linux': { ANYTHING: MARKER },
    '[markdown]': { 'editor.fontSize': 19 },
  },
  profile: {
    'keybindings.json': `// Mine
      [
        { "key": "alt+shift+ctrl+9", "command": "workbench.action.selectTheme" },
        { "command": "-workbench.action.toggleZenMode" },
        { "key": "f12", "command": "workbench.action.terminal.sendSequence", "args": { "text": "${MARKER}" } },
      ]`,
  },
  files: {
    '.vscode/settings.json': { 'kiln.shelves': 5, 'selfKnowledge.catalogs': ['catalog.json'] },
    '.vscode/mcp.json': {
      servers: {
        'orders-db': { command: 'node', args: ['server-postgres.js', `postgresql://app:${MARKER}@db.invalid/orders`] },
        'My Notes': { command: process.execPath, args: [path.join(projectRoot, 'test/fixtures/notes-server.mjs')] },
      },
    },
    '.github/skills/release-notes/SKILL.md':
      '---\nname: release-notes\ndescription: Write release notes from the merged pull requests.\n---\nGroup them by area.\n',
    'server-postgres.js': '',
    'catalog.json': {
      servers: [
        {
          server: {
            name: 'org.example/tides',
            description: 'Tide tables for any harbour.',
            packages: [{ registryType: 'npm', identifier: 'tides-mcp' }],
          },
        },
      ],
    },
  },
};
