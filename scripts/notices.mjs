import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** The licence of every package that has code in the bundles, from esbuild's record of its inputs. */
export function thirdPartyNotices(metafile) {
  const folders = Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].sort().map(notice);
  return `This product bundles the following packages.\n\n${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  // An old package may keep its licence at the end of its README.
  if (texts.length === 0)
    texts.push(...(readFileSync(path.join(folder, 'README.md'), 'utf8').match(/^Copyright [^]*/m) ?? []));
  if (texts.length === 0) throw new Error(`${name} ships no licence text, so it cannot be bundled.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
