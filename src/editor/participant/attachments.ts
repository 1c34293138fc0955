import * as vscode from 'vscode';
import { messageOf } from '../../problem';
import { code, counted, fenced, joinBlocks, quoted } from '../../text/markdown';
import { isAddedByEditor } from '../read/undocumented';

/** What the person attached to a question, as text for the model. Together they get at most `maxLength` characters. */
export async function attachmentsText(
  references: readonly vscode.ChatPromptReference[],
  maxLength: number,
): Promise<string> {
  const values = references.filter((reference) => !isAddedByEditor(reference));
  const texts = values.map(({ value }) => attachmentText(value, Math.floor(maxLength / values.length)));
  return joinBlocks(...(await Promise.all(texts)));
}

async function attachmentText(value: unknown, maxLength: number): Promise<string> {
  if (typeof value === 'string') return excerpt('text', value, maxLength);
  if (!(value instanceof vscode.Uri || value instanceof vscode.Location)) {
    return 'The person attached something that is not text, which you cannot see. Say so.';
  }
  const { uri, range } = value instanceof vscode.Uri ? { uri: value, range: undefined } : value;
  const path = code(vscode.workspace.asRelativePath(uri));
  try {
    const document = await vscode.workspace.openTextDocument(uri);
    const name = range ? `lines ${range.start.line + 1} to ${range.end.line + 1} of ${path}` : path;
    return excerpt(name, document.getText(range), maxLength);
  } catch (error) {
    return `The person attached ${path}, which could not be read as text: ${quoted(messageOf(error), 200)}`;
  }
}

function excerpt(name: string, text: string, maxLength: number): string {
  const rest = text.length - maxLength;
  return joinBlocks(
    `The person attached ${name}:`,
    fenced(text.slice(0, maxLength).toWellFormed()),
    rest > 0 && `(${counted(rest, 'more character')} left out to fit the token budget.)`,
  );
}
