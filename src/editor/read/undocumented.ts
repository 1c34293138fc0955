// What the editor gives at run time but its typings do not promise. Each reader does without it if it changes.
import path from 'node:path';
import type * as vscode from 'vscode';
import * as z from 'zod';
import type { ChatOrigin, EditorChat } from '../../session/session';

const optionalText = z.string().optional().catch(undefined);
const toolExtras = z.object({ fullReferenceName: optionalText });
const requestExtras = z.object({ permissionLevel: optionalText });
const invocationToken = z.object({
  sessionResource: z.object({ scheme: z.string(), authority: z.string(), path: z.string(), fragment: optionalText }),
});
const builtinPackage = z.object({ isBuiltin: z.literal(true) });

export function referenceNameOf(tool: vscode.LanguageModelToolInformation): string | undefined {
  return toolExtras.safeParse(tool).data?.fullReferenceName;
}

export function isBuiltin(extension: vscode.Extension<unknown>): boolean {
  return builtinPackage.safeParse(extension.packageJSON).success;
}

/** The editor sends its own agent's instructions and skill list with every request, as if they were attached. */
export function isAddedByEditor({ id }: vscode.ChatPromptReference): boolean {
  return /^vscode\.(instructions|customizations)\./.test(id);
}

/** A quick pick sorts by label whatever it is given, unless it has this field. */
export const IN_GIVEN_ORDER = { sortByLabel: false };

/** The `User` folder, which holds every extension's global storage. */
export function profileFolder({ globalStorageUri }: vscode.ExtensionContext): string {
  return path.resolve(globalStorageUri.fsPath, '..', '..');
}

/** Which chat made a tool call. Undefined for a call from outside any chat, and often for one from the Agent Host. */
export function chatOfToolCall(token: unknown, context: vscode.ExtensionContext): ChatOrigin | undefined {
  return token === undefined ? undefined : chatOf(token, context);
}

export function chatOfRequest(request: vscode.ChatRequest, context: vscode.ExtensionContext): ChatOrigin {
  const approval = requestExtras.safeParse(request).data?.permissionLevel;
  return { ...chatOf(request.toolInvocationToken, context), request: { model: request.model.name, approval } };
}

export function chatOf(token: unknown, context: vscode.ExtensionContext): EditorChat {
  const uri = invocationToken.safeParse(token).data?.sessionResource;
  return {
    via: 'editor',
    resource: uri && `${uri.scheme}://${uri.authority}${uri.path}${uri.fragment ? `#${uri.fragment}` : ''}`,
    recordsFolder: context.storageUri
      ? path.resolve(context.storageUri.fsPath, '..', 'chatSessions')
      : path.resolve(context.globalStorageUri.fsPath, '..', 'emptyWindowChatSessions'),
  };
}
