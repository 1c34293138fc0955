// An ESLint rule. The usual plugins pass over `import type`, and a circle of types tangles a design all the same.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import typescript from 'typescript';

export const noImportCycle = {
  meta: { type: 'problem', messages: { cycle: 'Import circle: {{files}}. Move what both need to a file of its own.' } },
  create({ filename, cwd, report }) {
    const visited = new Set();
    const pathBack = (file) => {
      if (file === filename) return [file];
      if (!file || visited.has(file)) return undefined;
      visited.add(file);
      const rest = importsOf(file).map(pathBack).find(Boolean);
      return rest && [file, ...rest];
    };
    return {
      'ImportDeclaration, ExportNamedDeclaration[source], ExportAllDeclaration'(node) {
        const files = pathBack(resolve(filename, node.source.value))?.map((file) => path.relative(cwd, file));
        if (files) report({ node, messageId: 'cycle', data: { files: files.join(' → ') } });
      },
    };
  },
};

/** By a file's text, so that a linter that keeps running sees an edit. */
const specifiersByText = new Map();

function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  if (!specifiersByText.has(text)) specifiersByText.set(text, typescript.preProcessFile(text).importedFiles);
  return specifiersByText.get(text).map(({ fileName }) => resolve(file, fileName));
}

function resolve(from, specifier) {
  if (!specifier.startsWith('.')) return undefined;
  const base = path.resolve(path.dirname(from), specifier);
  return [`${base}.ts`, path.join(base, 'index.ts')].find(existsSync);
}
