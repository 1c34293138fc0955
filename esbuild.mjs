import { rm } from 'node:fs/promises';
import { build } from 'esbuild';

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'src/cli.ts',
    'docs-worker': 'src/docs/worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // The UMD build of jsonc-parser loads its parts in a way that no bundler can follow.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
});
