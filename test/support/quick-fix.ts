import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../src/files/read-text';
import type { Installation } from '../../src/installation/installation';
import type { QuickFix } from '../../src/problem';
import { customizationsOf } from './installation';

export function editedText(text: string, { from, to, text: inserted }: NonNullable<QuickFix['edit']>) {
  const lines = text.split(/(?<=\n)/);
  return [...lines.slice(0, from - 1), inserted, ...lines.slice(to - 1)].join('');
}

/** Does on disk what the editor does with a quick fix, and gives the file's path afterwards. */
export function applyQuickFix(file: string, { edit, reencode, moveFrom = file, moveTo }: QuickFix) {
  if (edit || reencode) {
    const { text, hadBom } = decodeText(readFileSync(file)) as any;
    writeFileSync(file, (hadBom && !reencode ? '\ufeff' : '') + (edit ? editedText(text, edit) : text));
  }
  if (!moveTo) return file;
  mkdirSync(path.dirname(moveTo), { recursive: true });
  renameSync(moveFrom, moveTo);
  return path.join(moveTo, path.relative(moveFrom, file));
}

const MAX_FIXES_PER_FILE = 5;

/** Applies quick fixes until none is offered. Gives each fixed file's last path, with the codes that were fixed. */
export async function applyAllQuickFixes(installation: Installation, agents?: string[]) {
  const fixed = new Map<string, string[]>();
  for (let round = 0; round <= MAX_FIXES_PER_FILE; round += 1) {
    const { files, servers } = await customizationsOf(installation, agents);
    const offers = [...files, ...servers].flatMap(({ file, problems }) =>
      problems.flatMap(({ code, quickFix }) => (quickFix ? [{ file, code, quickFix }] : [])),
    );
    if (offers.length === 0) return fixed;
    // A fix is made for the disk as it was, so one file, or one destination, takes only one in a round.
    const touched = new Set<string>();
    for (const { file, code, quickFix } of offers) {
      const places = [file, quickFix.moveTo ?? file];
      if (places.some((place) => touched.has(place))) continue;
      for (const place of places) touched.add(place);
      const codes = [...(fixed.get(file) ?? []), code];
      fixed.delete(file);
      fixed.set(applyQuickFix(file, quickFix), codes);
    }
  }
  throw new Error('The quick fixes do not come to an end.');
}
