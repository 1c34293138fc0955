import { name as productName, publisher } from '../../package.json';
import { AGENTS } from '../agents';
import type { Installation } from '../installation/installation';

/** Plan and Ask get only the extension tools that these settings list. */
export const MODE_TOOL_SETTINGS: readonly string[] = AGENTS.flatMap(({ editor }) => editor?.modeToolSettings ?? []);

/** The setting's list with `toolNames` added, under the names that agent files use for an extension's tools. */
export function withOwnTools(current: unknown, toolNames: readonly string[]): unknown[] {
  const listed: unknown[] = Array.isArray(current) ? current : [];
  const missing = toolNames.filter((name) => !listed.includes(name) && !listed.includes(referenceTo(name)));
  return [...listed, ...missing.map(referenceTo)];
}

export function isAllowedInPlanAndAsk({ editorSetting }: Installation, toolNames: readonly string[]): boolean {
  return MODE_TOOL_SETTINGS.map(editorSetting).every(
    (current) => Array.isArray(current) && withOwnTools(current, toolNames).length === current.length,
  );
}

/** Why the editor's own agent, which has these modes, cannot run; undefined if it can. */
export function whyNoEditorAgent(installation: Installation): string | undefined {
  return AGENTS.find(({ isEditorNative }) => isEditorNative)?.editor?.whyUnavailable?.(installation);
}

function referenceTo(toolName: string): string {
  return `${publisher}.${productName}/${toolName}`.toLowerCase();
}
