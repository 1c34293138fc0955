import { maskSecrets } from '../../text/secrets';
import { finding, type Finding } from '../findings/finding';
import { replaceInLine } from '../json/json-file';
import type { ServerConfig, VariableReference } from './server-file';

/** The variables that stand for a plugin's own folders. */
export const PLUGIN_VARIABLE = /^([A-Z]+_)?PLUGIN_(ROOT|DATA)$/;

const EDITOR_VARIABLE = /^(workspace(Folder|Root)\w*|userHome|cwd|pathSeparator|execPath|\/)$/;

/** Whether it names an environment variable, in the editor's syntax or the shell's. */
export function isEnvironmental({ prefix, name }: VariableReference): boolean {
  return prefix === 'env' || (prefix === undefined && !EDITOR_VARIABLE.test(name) && !PLUGIN_VARIABLE.test(name));
}

export function referenceText({ prefix, shownName, hasDefault }: VariableReference): string {
  return `\${${prefix ? `${maskSecrets(prefix)}:` : ''}${shownName}${hasDefault ? ':-…' : ''}}`;
}

/** The finding for a variable that reaches the server unexpanded. `instead` is the form that this file expands. */
export function notExpanded(
  server: ServerConfig,
  reference: VariableReference,
  instead: string | undefined,
  fix?: string,
): Finding {
  const line = server.lineOf(...reference.path);
  const quickFix = instead ? replaceInLine(server.file.text, line, referenceText(reference), instead) : undefined;
  const advice = instead ? `Write ${instead}.` : 'Write the value out, or use an environment variable.';
  return finding('wrong-variable-syntax', {
    data: { variable: referenceText(reference) },
    fix: fix ?? advice,
    line,
    quickFix,
  });
}

/** Left as it is in the program's name or in its folder, a variable keeps the server from starting. */
export function blockingInPath(unexpanded: Finding, { path: [key] }: VariableReference): Finding {
  return key === 'command' || key === 'cwd' ? { ...unexpanded, effect: 'blocks' } : unexpanded;
}

/** The findings for `${NAME}` in the editor's own files, which expand only `${env:NAME}`. */
export function editorSyntaxFindings(server: ServerConfig): Finding[] {
  return server.references
    .filter((reference) => reference.prefix === undefined && isEnvironmental(reference))
    .map((reference) => notExpanded(server, reference, `\${env:${reference.shownName}}`));
}

/** For a file in which an agent expands `${NAME}` as a shell does, and none of the editor's variables. */
export function shellSyntaxFindings(server: ServerConfig): Finding[] {
  return server.references
    .filter((reference) => reference.prefix ?? !(isEnvironmental(reference) || PLUGIN_VARIABLE.test(reference.name)))
    .map((reference) => notInShellSyntax(server, reference));
}

/** A reference that such a file does not expand. The editor's `${env:NAME}` is to be written `${NAME}`. */
export function notInShellSyntax(server: ServerConfig, reference: VariableReference): Finding {
  return notExpanded(server, reference, reference.prefix === 'env' ? `\${${reference.shownName}}` : undefined);
}
