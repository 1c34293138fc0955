// Measures the product on the labelled sets in a folder: npm run bench -- DIR [docs|lookup|check|editor ...]
import { existsSync } from 'node:fs';
import path from 'node:path';
import { main } from './setup/programs.mjs';
import { runWithPrograms } from './setup/run-with-programs.mjs';

await main(async () => {
  const [folder, ...parts] = process.argv.slice(2);
  const sets = folder && path.resolve(process.env.INIT_CWD ?? '', folder);
  if (!sets || !existsSync(sets)) throw new Error('Name the folder of labelled sets: npm run bench -- DIR');
  await runWithPrograms(['--require=tsx/cjs', 'test/bench/main.ts', sets, ...parts]);
});
