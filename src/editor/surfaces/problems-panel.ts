import * as vscode from 'vscode';
import { displayName } from '../../../package.json';
import { CUSTOMIZATION_GLOBS, mayBeCustomization } from '../../agents/watched-paths';
import { checkCustomizations } from '../../loading/check-customizations';
import type { Problem } from '../../problem';
import { messageOf } from '../../problem';
import { oneLine } from '../../text/markdown';
import { diskAsEdited, isOnDisk } from '../apply-patch';
import type { Services } from '../services';
import { Debounced, watchInstallation } from '../watch';
import { registerQuickFixes } from './quick-fixes';

const { Error, Warning, Information } = vscode.DiagnosticSeverity;
const SEVERITIES = { error: Error, warning: Warning, info: Information };

/** Keeps the findings in the person's own files in the Problems panel, unsaved edits included. */
export class ProblemsPanel implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('selfKnowledge');
  private readonly update = new Debounced(() => void this.publish());
  private following?: vscode.Disposable;
  private latest?: Promise<Map<string, Problem[]>>;

  constructor(private readonly services: Services) {}

  /** Does nothing the second time. */
  start(): void {
    if (this.following) return;
    const onChangeOf = (uris: readonly vscode.Uri[]): void => {
      if (uris.some((uri) => this.isChecked(uri))) this.update.request();
    };
    this.following = vscode.Disposable.from(
      watchInstallation(CUSTOMIZATION_GLOBS, this.update.request),
      vscode.window.tabGroups.onDidChangeTabs(({ opened, closed, changed }) => {
        onChangeOf(urisOf([...opened, ...closed, ...changed]));
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        onChangeOf([document.uri]);
      }),
      registerQuickFixes(
        async ({ uri }) => (this.isChecked(uri) && (await this.check()).get(keyOf(uri.fsPath))) || [],
        this.services,
      ),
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
      const open = new Map(
        urisOf(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs)).map((uri) => [keyOf(uri.fsPath), uri]),
      );
      this.diagnostics.clear();
      for (const [key, all] of findings) {
        const inTab = open.get(key);
        // The editor validates only files in a tab, and a note on a file that nobody has open is noise.
        const shown = all.filter((finding) => (inTab ? !finding.editorReports : finding.severity !== 'info'));
        this.diagnostics.set(inTab ?? vscode.Uri.parse(key), shown.map(diagnosticOf));
      }
    } catch (error) {
      this.services.log.error(`Customization files could not be checked: ${messageOf(error)}`);
    }
  }

  private async check(): Promise<Map<string, Problem[]>> {
    const { installation, roster } = await this.services.startCall();
    const { files, servers } = await checkCustomizations(installation, roster, diskAsEdited());
    const findings = new Map<string, Problem[]>();
    for (const { file, scope, problems } of [...files, ...servers]) {
      if (scope !== 'workspace' && scope !== 'user') continue;
      findings.set(keyOf(file), [...(findings.get(keyOf(file)) ?? []), ...problems]);
    }
    return findings;
  }
}

function urisOf(tabs: readonly vscode.Tab[]): vscode.Uri[] {
  return tabs.flatMap(({ input }) => (input instanceof vscode.TabInputText && isOnDisk(input.uri) ? input.uri : []));
}

/** A URI spells a Windows drive letter one way, however the path did. */
function keyOf(file: string): string {
  return vscode.Uri.file(file).toString();
}

function diagnosticOf({ line, message, fix, severity, code }: Problem): vscode.Diagnostic {
  const range = new vscode.Range(line - 1, 0, line - 1, 1000);
  const diagnostic = new vscode.Diagnostic(range, oneLine(`${message} ${fix}`), SEVERITIES[severity]);
  return Object.assign(diagnostic, { code, source: displayName });
}
