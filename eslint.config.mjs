import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of `src`, in the order that data flows through them. Only the last may import `vscode`. */
const LAYERS = [
  ['files', 'text', 'installation', 'capabilities', 'workbench'],
  ['loading', 'session'],
  ['agents'],
  ['manifest', 'lookup', 'catalog', 'docs'],
  ['call', 'profile'],
  ['tools', 'reports'],
  ['view', 'chat', 'contributions', 'terminal'],
  ['editor'],
];

const NO_VSCODE = { name: 'vscode', message: 'Only src/editor talks to the editor: pass plain data instead.' };

function importsOnlyEarlierLayers(folders, index) {
  const later = LAYERS.slice(index + 1).flat();
  const backwards = {
    regex: `^(\\.\\./)+(${later.join('|')})/`,
    message: 'Data flows one way: see docs/architecture.md.',
  };
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: { 'no-restricted-imports': ['error', { paths: [NO_VSCODE], patterns: [backwards] }] },
  };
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
    rules: {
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
  LAYERS.slice(0, -1).map(importsOnlyEarlierLayers),
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-explicit-any': 'off', '@typescript-eslint/no-require-imports': 'off' },
  },
);
