import path from 'node:path';
import { isInside, posixRelative, rootOf } from '../files/paths';
import type { Places } from '../installation/installation';
import type { CheckedFile, Customizations } from './customizations';
import { appliesTo } from './patterns';
import type { LoadingAgent } from './rules';

export interface ApplyingInstructions {
  readonly instructions: CheckedFile;
  /** The pattern that matches; undefined where the instructions are sent with every request. */
  readonly pattern?: string;
  readonly agents: readonly LoadingAgent[];
}

/** The instructions that apply while one of `agents` works on `file`, an absolute path that need not exist. */
export function instructionsFor(
  { files }: Customizations,
  file: string,
  agents: readonly LoadingAgent[],
  places: Places,
): ApplyingInstructions[] {
  const root = rootOf(file, places);
  const whole = file.replaceAll('\\', '/').replace(/^\//, '');
  const relative = root ? posixRelative(root, file) : whole;
  return files.flatMap((instructions): ApplyingInstructions[] => {
    if (instructions.kind !== 'instructions') return [];
    const { dir: folder, base: name } = path.parse(instructions.file);
    if (root && folder !== root && isInside(root, folder) && isInside(folder, file)) {
      const onRead = agents.filter(
        ({ id, loading }) => instructions.loads[id] === false && loading.belowRoot?.addedOnRead?.test(name),
      );
      if (onRead.length > 0) return [{ instructions, pattern: `${posixRelative(root, folder)}/**`, agents: onRead }];
    }
    // The patterns of instructions above the workspace may name the folders between.
    const isAbove = instructions.scope === 'workspace' && !rootOf(instructions.file, places);
    const pattern = instructions.patterns.find((glob) => appliesTo(glob)(isAbove ? whole : relative));
    const applying = agents.filter(({ id }) => {
      const delivery = instructions.delivery[id];
      return delivery === 'always' || (delivery === 'for-matching-files' && pattern !== undefined);
    });
    return applying.length > 0 ? [{ instructions, pattern, agents: applying }] : [];
  });
}
