import { rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { thirdPartyNotices } from './scripts/notices.mjs';

/** Activation loads only `extension.js`, which loads `runtime.js` on first use. */
const runtimeApart = {
  name: 'runtime-apart',
  setup({ onResolve }) {
    onResolve({ filter: /^\.\/editor\/runtime$/ }, () => ({ path: './runtime.js', external: true }));
  },
};

await rm('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    extension: 'src/extension.ts',
    runtime: 'src/editor/runtime.ts',
    'docs-worker': 'src/docs/worker/main.ts',
    cli: 'src/cli.ts',
    launcher: 'src/launcher.ts',
  },
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // Only `require` is given the `vscode` module.
  supported: { 'dynamic-import': false },
  // The UMD build of jsonc-parser loads its parts in a way that no bundler can follow.
  mainFields: ['module', 'main'],
  plugins: [runtimeApart],
  metafile: true,
  logLevel: 'warning',
});
await writeFile('dist/ThirdPartyNotices.txt', thirdPartyNotices(metafile));
