// A move must not break a link, whether that leads from the moved file or to it.
import path from 'node:path';
import { posixRelative } from '../files/paths';
import { movedPath, type Draft } from './draft';

/** What stands before a path: a Markdown link or definition, an HTML attribute, `#file:`, or an `@` import. */
const LEAD = String.raw`\]\(\s*|^ {0,3}\[[^\]\n]+\]:\s*|\b(?:href|src)=["']|#file:|(?<![^\s(])@`;
const TARGET = String.raw`<[^<>\n]+>|(?:[^\s()<>"'\x60]|\([^\s()]*\))+`;
const LINK = new RegExp(`(${LEAD})(${TARGET})`, 'gm');

/** A target's parts: an opening `<`, the path, and a fragment, query, line number or the end of a sentence. */
const PARTS = /^(<?)([^#?>]*?)((?::\d+(?:-\d+)?)?(?:[#?>].*|(?<![./])[.,;:!]*))$/;
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[~$\\]|\/\/|$)/i;

/** A saved Markdown file whose links are to be kept whole. */
export interface LinkingFile {
  readonly file: string;
  /** The workspace folder that it is in. */
  readonly root: string | undefined;
  /** An agent acts on its text, so a path that it names outside a link counts too. */
  readonly isCustomization: boolean;
}

/** The draft with each link that its moves would break pointing where it did. */
export async function relinked(draft: Draft, files: readonly LinkingFile[]): Promise<Draft> {
  let result = draft;
  const names = draft.moves.flatMap(({ from }) => [path.basename(from), encodeURI(path.basename(from))]);
  for (const each of files) {
    const at = movedPath(each.file, draft.moves);
    const read = await draft.read(at);
    if ('failure' in read || (at === each.file && !names.some((name) => read.text.includes(name)))) continue;
    const linked = await withLinksKept(read.text, each, draft);
    const text = each.isCustomization && each.root ? withPathsKept(linked, each.root, draft) : linked;
    if (text !== read.text) result = await result.withText(at, text);
  }
  return result;
}

async function withLinksKept(text: string, from: LinkingFile, draft: Draft): Promise<string> {
  const targets = await Promise.all(
    [...text.matchAll(LINK)].map(([, , target = '']) => keptTarget(target, from, draft)),
  );
  return text.replace(LINK, (_, lead: string) => lead + (targets.shift() ?? ''));
}

/** Only a link that resolves is touched, which leaves examples, addresses and `@names` alone. */
async function keptTarget(target: string, { file, root }: LinkingFile, { saved, moves }: Draft): Promise<string> {
  const [, bracket = '', written = '', rest = ''] = PARTS.exec(target) ?? [];
  const isFromRoot = written.startsWith('/');
  const base = isFromRoot ? root : path.dirname(file);
  if (base === undefined || NOT_RELATIVE.test(written)) return target;
  const plain = decoded(written);
  const old = path.resolve(base, `./${plain}`);
  const [newBase, moved] = [isFromRoot ? base : path.dirname(movedPath(file, moves)), movedPath(old, moves)];
  if (path.resolve(newBase, `./${plain}`) === moved || !(await saved.exists(old))) return target;
  const relative = posixRelative(newBase, moved) || '.';
  const start = isFromRoot ? '/' : written.startsWith('./') && !relative.startsWith('../') ? './' : '';
  const spelt = bracket ? relative : relative.replace(plain === written ? / /g : /[ %()#]/g, percentEncoded);
  return `${bracket}${start}${spelt}${written.endsWith('/') ? '/' : ''}${rest}`;
}

/** Paths from the workspace's root, as in a command that a skill tells the agent to run. */
function withPathsKept(text: string, root: string, { moves }: Draft): string {
  return moves.reduce((kept, { from, to }) => {
    const old = posixRelative(root, from);
    if (!old.includes('/') || old.startsWith('../')) return kept;
    const escaped = old.replace(/[^\w/]/g, '\\$&');
    const mention = new RegExp(`(?<=(?:^|[\\s"'\`=:])(?:\\./)?)${escaped}(?![\\w-]|\\.\\w)`, 'gm');
    return kept.replace(mention, () => posixRelative(root, to));
  }, text);
}

function decoded(written: string): string {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

function percentEncoded(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}
