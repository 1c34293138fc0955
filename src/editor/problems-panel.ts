import * as vscode from 'vscode';
import { displayName } from '../../package.json';
import { checkCustomizations } from '../harness/check';
import type { Finding } from '../harness/customizations';
import { CUSTOMIZATION_GLOBS, mayBeCustomization } from '../harness/may-be-customization';
import { messageOf } from '../problem';
import { oneLine } from '../text/markdown';
import { registerQuickFixes } from './quick-fixes';
import type { Services } from './services';
import { Debounced, watchInstallation } from './watch';

const { Error, Warning, Information } = vscode.DiagnosticSeverity;
const SEVERITIES = { error: Error, warning: Warning, info: Information };

/** Keeps the findings in the person's own files in the Problems panel, unsaved edits included. */
export class ProblemsPanel implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('selfKnowledge');
  private readonly update = new Debounced(() => void this.publish());
  private following?: vscode.Disposable;
  private latest?: Promise<Map<string, Finding[]>>;

  constructor(private readonly services: Services) {}

  /** Does nothing the second time. */
  start(): void {
    if (this.following) return;
    const onDocument = ({ uri }: vscode.TextDocument): void => {
      if (this.isChecked(uri)) this.update.request();
    };
    this.following = vscode.Disposable.from(
      watchInstallation(CUSTOMIZATION_GLOBS, this.update.request),
      vscode.workspace.onDidOpenTextDocument(onDocument),
      vscode.workspace.onDidCloseTextDocument(onDocument),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        onDocument(document);
      }),
      registerQuickFixes(async ({ uri }) => (this.isChecked(uri) && (await this.check()).get(keyOf(uri.fsPath))) || []),
    );
    this.update.request();
  }

  dispose(): void {
    this.following?.dispose();
    this.update.dispose();
    this.diagnostics.dispose();
    this.latest = undefined;
  }

  private isChecked(uri: vscode.Uri): boolean {
    return mayBeCustomization(uri.path) || this.diagnostics.has(uri);
  }

  private async publish(): Promise<void> {
    const check = (this.latest = this.check());
    try {
      const findings = await check;
      if (check !== this.latest) return;
      const open = new Map(openFiles().map((document) => [keyOf(document.uri.fsPath), document]));
      this.diagnostics.clear();
      for (const [key, all] of findings) {
        const document = open.get(key);
        // The editor validates only open files, and a note on a file that nobody has open is noise.
        const shown = all.filter((finding) => (document ? !finding.editorReports : finding.severity !== 'info'));
        this.diagnostics.set(document?.uri ?? vscode.Uri.parse(key), shown.map(diagnosticOf));
      }
    } catch (error) {
      this.services.log.error(`Customization files could not be checked: ${messageOf(error)}`);
    }
  }

  private async check(): Promise<Map<string, Finding[]>> {
    const edited = openFiles().filter(({ isDirty }) => isDirty);
    const unsaved = new Map(edited.map((document) => [document.uri.fsPath, document.getText()]));
    const { files, servers } = await checkCustomizations(await this.services.host.readInstallation(), { unsaved });
    const findings = new Map<string, Finding[]>();
    for (const { file, scope, problems } of [...files, ...servers]) {
      if (scope === 'extension' || scope === 'plugin') continue;
      findings.set(keyOf(file), [...(findings.get(keyOf(file)) ?? []), ...problems]);
    }
    return findings;
  }
}

/** The editor opens the profile's own files under another scheme. */
function openFiles(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ uri }) => ['file', 'vscode-userdata'].includes(uri.scheme));
}

/** A URI spells a Windows drive letter one way, however the path did. */
function keyOf(file: string): string {
  return vscode.Uri.file(file).toString();
}

function diagnosticOf({ line, message, fix, severity, code }: Finding): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, 0, line - 1, 1000);
  const diagnostic = new vscode.Diagnostic(range, oneLine(`${message} ${fix}`), SEVERITIES[severity]);
  return Object.assign(diagnostic, { code, source: displayName });
}
