import path from 'node:path';
import { listed, oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import type { Disk } from '../disk';
import { finding, type Finding } from '../findings/finding';
import { mentionsIn, type Mention } from '../markdown/mentions';

/** A link to a relative path with a file's suffix. Anything with a placeholder, a scheme or a query is left alone. */
const LINK = /\]\(([\w.][\w./-]{0,200}\.[a-z]\w{0,5})(?:#[^)\s]{0,200})?\)/gi;
/** A path in one of the folders that a skill keeps its material in. */
const MATERIAL = /(?<![\w./$}>-])((?:\.\/)?(?:scripts|references|assets)\/[\w./-]{0,200}\.[a-z]\w{0,5})(?![\w/*{<-])/gi;

/** The files that a skill sends the model to, and that are neither in its folder nor in the project's root. */
export async function missingMaterial(
  file: string,
  text: string,
  root: string | undefined,
  disk: Disk,
): Promise<Finding[]> {
  async function missing(mentions: readonly Mention[]): Promise<Mention[]> {
    const bases = [path.dirname(file), ...(root ? [root] : [])];
    const found = await Promise.all(
      mentions.map(({ written }) => Promise.all(bases.map((base) => disk.exists(path.resolve(base, written))))),
    );
    return mentions.filter((_, index) => !found[index]?.includes(true));
  }

  const linked = await missing(mentionsIn(text, LINK));
  // A path in prose or code may be an example, or a file that the skill has the model write.
  const gone = linked.length > 0 ? linked : await missing(mentionsAnywhere(text));
  const names = listed([...new Set(gone.map(({ written }) => oneLine(maskSecrets(written))))], 3);
  return gone
    .slice(0, 1)
    .map(({ line }) => finding('missing-material', { data: { names }, line, deliberate: gone !== linked }));
}

function mentionsAnywhere(text: string): Mention[] {
  return text
    .split('\n')
    .flatMap((line, index) => [...line.matchAll(MATERIAL)].map(([written]) => ({ written, line: index + 1 })));
}
