import { name as productName, publisher } from '../../../package.json';
import type { Installation } from '../../installation/installation';

/** Plan and Ask get only the extension tools that these settings list. */
export const MODE_TOOL_SETTINGS = [
  'github.copilot.chat.planAgent.additionalTools',
  'github.copilot.chat.askAgent.additionalTools',
] as const;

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

function referenceTo(toolName: string): string {
  return `${publisher}.${productName}/${toolName}`.toLowerCase();
}
