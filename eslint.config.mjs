import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noImportCycle } from './scripts/no-import-cycle.mjs';

/** The folders of `src`, in the order that data flows through them. Only the last may import `vscode`. */
const LAYERS = [
  ['files', 'text', 'installation', 'capabilities', 'workbench'],
  ['loading', 'session'],
  ['approvals', 'logs'],
  ['agents', 'shell'],
  ['manifest', 'lookup', 'catalog', 'docs', 'fixes'],
  ['call', 'profile'],
  ['tools', 'reports'],
  ['view', 'chat', 'contributions', 'terminal'],
  ['editor'],
];

const foldersIn = (folder) =>
  readdirSync(new URL(folder, import.meta.url), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );

const unplaced = foldersIn('src').filter((folder) => !LAYERS.flat().includes(folder));
if (unplaced.length > 0) throw new Error(`Give src/${unplaced[0]} its place in LAYERS, in eslint.config.mjs.`);

const AGENT_IDS = foldersIn('src/agents');
const NO_VSCODE = { name: 'vscode', message: 'Only src/editor talks to the editor: pass plain data instead.' };
const WHOLE_ZOD = {
  selector: 'ImportDeclaration[source.value="zod"] > ImportSpecifier',
  message: 'Write `import * as z`, or the bundles hold all of Zod and start slower.',
};
const NAMES_AN_AGENT =
  'Only src/agents and src/compatibility.ts name an agent: add what you need to the Agent interface.';

function restrictedImports(folders, index) {
  const later = LAYERS.slice(index + 1).flat();
  const patterns = [
    { regex: `/agents/(${AGENT_IDS.join('|')})(/|$)`, message: NAMES_AN_AGENT },
    // Only src/agents is imported as a folder. Any other bare name, such as `../tools`, is a file of an agent's own.
    {
      regex: `^(\\.\\./)+(${later.map((folder) => (folder === 'agents' ? 'agents(/|$)' : `${folder}/`)).join('|') || '$'})`,
      message: 'Data flows one way: see CONTRIBUTING.md.',
    },
  ];
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: { 'no-restricted-imports': ['error', { paths: later.length > 0 ? [NO_VSCODE] : [], patterns }] },
  };
}

/** An id as a whole text or name. Ids that are no ordinary words are also looked for inside texts, names and patterns. */
function agentNames() {
  const whole = `/^(${AGENT_IDS.join('|')})$/`;
  const distinct = AGENT_IDS.filter((id) => id !== 'local').join('|');
  const inText = `/\\b(${distinct})/i`;
  return [
    `Literal[value=${whole}], Identifier[name=${whole}], Identifier[name=/${distinct}/i]`,
    `Literal[raw=${inText}], TemplateElement[value.raw=${inText}]`,
  ].map((selector) => ({ selector, message: NAMES_AN_AGENT }));
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { project: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: {
      'project/no-import-cycle': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/editor/**', 'src/extension.ts'],
    rules: { 'no-restricted-imports': ['error', { paths: [NO_VSCODE] }] },
  },
  LAYERS.map(restrictedImports),
  { files: ['src/**/*.ts'], rules: { 'no-restricted-syntax': ['error', WHOLE_ZOD] } },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/agents/**', 'src/compatibility.ts'],
    rules: { 'no-restricted-syntax': ['error', WHOLE_ZOD, ...agentNames()] },
  },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
