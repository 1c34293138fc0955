// What released JSON and defaults promise about two agents by name. No other source outside `agents/` names one.

/** The default of the setting `selfKnowledge.agents`. `loads` and `harnesses` have these keys whoever is in play. */
export const DEFAULT_AGENTS: readonly string[] = ['local', 'copilot'];

export const LOST_HEADING = 'Works in Local, lost in Copilot';

export const MIGRATION_TITLE = 'Move to Copilot';

export interface LostField<Item> {
  readonly lostInCopilot: readonly Item[];
}

/** Whether something stops loading when Local is removed. */
export function isLost({ loads }: { readonly loads: Readonly<Record<string, boolean | null>> }): boolean {
  return loads.local === true && loads.copilot === false;
}

export function lostField<Item>(items: readonly Item[]): LostField<Item> {
  return { lostInCopilot: items };
}

export function lostItems<Item>(result: LostField<Item>): readonly Item[] {
  return result.lostInCopilot;
}

/** `copilotName` is the released form of `namesByAgent`. */
export function releasedToolName(namesByAgent: Readonly<Partial<Record<string, string>>>): object {
  return { copilotName: namesByAgent.copilot };
}
