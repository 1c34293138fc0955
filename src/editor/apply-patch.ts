import { readFile, unlink } from 'node:fs/promises';
import { diffLines } from 'diff';
import * as vscode from 'vscode';
import { movedPath, reversed, type Move, type Patch, type Rewrite } from '../fixes/draft';
import { contentOf, makeLinks, removeEmptied } from '../fixes/write-patch';
import { Disk } from '../loading/disk';

const { workspace, Uri } = vscode;

/** The editor opens the profile's own files under another scheme. */
export function isOnDisk({ scheme }: vscode.Uri): boolean {
  return scheme === 'file' || scheme === 'vscode-userdata';
}

/** The files as the person sees them, unsaved edits included. */
export function diskAsEdited(): Disk {
  return new Disk(new Map(unsavedDocuments().map((document) => [document.uri.fsPath, document.getText()])));
}

/**
 * Carries out a patch as one edit, and saves, since the agents read from disk. It changes nothing if a file has
 * changed since the patch was made. Resolves to the function that undoes it.
 */
export async function applyPatch({ rewrites, moves, links = [] }: Patch): Promise<() => Promise<void>> {
  const isTouched = (file: string): boolean =>
    movedPath(file, moves) !== file || rewrites.some((each) => each.file === file);
  await save(unsavedDocuments().filter(({ uri }) => isTouched(uri.fsPath)));
  const files = await Promise.all(
    rewrites.map(async (rewrite) => ({
      ...rewrite,
      content: await contentOf(rewrite),
      original: rewrite.before === undefined ? undefined : await readFile(rewrite.file),
      target: uriOf(movedPath(rewrite.file, moves)),
    })),
  );
  // An edit can change neither a file's encoding nor one that is not there yet.
  const isWritten = ({ reencode, before }: Rewrite): boolean => reencode || before === undefined;
  const edited = files.filter((file) => !isWritten(file));
  const edit = movesAsEdit(moves);
  for (const file of edited) {
    const shown = (await workspace.openTextDocument(uriOf(file.file))).getText().replaceAll('\r\n', '\n');
    if (shown !== file.before) throw new Error(`${file.file} has changed meanwhile.`);
    edit.set(file.target, textEdits(shown, file.after));
  }
  if (moves.length + edited.length > 0) await apply(edit);
  await save(await Promise.all(edited.map(({ target }) => workspace.openTextDocument(target))));
  for (const { target, content } of files.filter(isWritten)) {
    await workspace.fs.writeFile(target, Buffer.from(content));
    await workspace.openTextDocument(target, { encoding: 'utf8' });
  }
  await removeEmptied(moves);
  await makeLinks(links);

  const saved = await Promise.all(files.map(({ target }) => readFile(target.fsPath)));
  return async () => {
    for (const [at, { target }] of files.entries()) {
      const isEdited = unsavedDocuments().some(({ uri }) => uri.fsPath === target.fsPath);
      if (isEdited || !saved[at]?.equals(await readFile(target.fsPath))) {
        throw new Error(`Nothing was undone: ${target.fsPath} has changed since.`);
      }
    }
    if (moves.length > 0) await apply(movesAsEdit(reversed(moves)));
    for (const { file, original } of files) {
      await (original ? workspace.fs.writeFile(Uri.file(file), original) : workspace.fs.delete(Uri.file(file)));
    }
    await removeEmptied(reversed(moves));
    for (const { at } of links) await unlink(at);
  };
}

function unsavedDocuments(): vscode.TextDocument[] {
  return workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && isOnDisk(uri));
}

/** The address under which a file is open, if it is. */
function uriOf(file: string): vscode.Uri {
  return workspace.textDocuments.find(({ uri }) => isOnDisk(uri) && uri.fsPath === file)?.uri ?? Uri.file(file);
}

function movesAsEdit(moves: readonly Move[]): vscode.WorkspaceEdit {
  const edit = new vscode.WorkspaceEdit();
  for (const { from, to } of moves) edit.renameFile(uriOf(from), Uri.file(to));
  return edit;
}

/** Only the lines that differ, so that the cursor stays where it is. */
function textEdits(before: string, after: string): vscode.TextEdit[] {
  let line = 0;
  return diffLines(before, after).flatMap(({ added, removed, count, value }) => {
    const range = new vscode.Range(line, 0, (line += added ? 0 : count), 0);
    return added || removed ? [vscode.TextEdit.replace(range, added ? value : '')] : [];
  });
}

async function apply(edit: vscode.WorkspaceEdit): Promise<void> {
  if (!(await workspace.applyEdit(edit))) throw new Error('The editor refused the edit. Is a file in the way?');
}

async function save(documents: readonly vscode.TextDocument[]): Promise<void> {
  for (const document of documents) {
    // A save fails when Auto Save is at the same file, so one failure says little.
    const isSaved = async (): Promise<boolean> => !document.isDirty || document.save();
    if (!(await isSaved()) && !(await isSaved()) && document.isDirty)
      throw new Error(`${document.uri.fsPath} could not be saved.`);
  }
}
