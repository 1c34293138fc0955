import * as vscode from 'vscode';
import type { SelfKnowledgeApi } from './api';
import { registerSurfaces } from './editor/register';
import { once } from './once';

export function activate(context: vscode.ExtensionContext): SelfKnowledgeApi {
  const log = vscode.window.createOutputChannel('Agent Self-Knowledge', { log: true });
  // All that reads, parses or searches is in a bundle of its own, which loads on first use.
  const runtime = once(async () => (await import('./editor/runtime')).startRuntime(context, log));
  context.subscriptions.push(log, registerSurfaces(context, runtime, log));
  return {
    version: 1,
    manifest: async () => (await runtime()).api.manifest(),
    session: async (options) => (await runtime()).api.session(options),
  };
}
