import type { CheckedFile } from '../../loading/customizations';
import { code, listed, oneLine } from '../../text/markdown';

/** What a customization file holds, beyond its name and description. */
export type Contents = Partial<Pick<CheckedFile, 'patterns' | 'hooks' | 'tools' | 'importedBy'>>;

const MAX_ITEMS = 20;

export function contentLines({ patterns = [], hooks = [], tools, importedBy = [] }: Contents): string[] {
  const names = (texts: readonly string[]): string =>
    listed(
      texts.map((text) => code(oneLine(text, 120))),
      MAX_ITEMS,
    );
  const hookLines = hooks.slice(0, MAX_ITEMS).map(({ event, matcher, command, line }) => {
    const runs = command ? `runs ${code(command)}` : 'has a hook that is no command';
    return `On ${code(event)}${matcher ? `, for ${code(matcher)},` : ''} it ${runs} (line ${line})`;
  });
  return [
    patterns.length > 0 && `Applies to: ${names(patterns)}`,
    ...hookLines,
    hooks.length > MAX_ITEMS && `And ${hooks.length - MAX_ITEMS} more hooks`,
    tools && `Its tools: ${names(tools) || 'none'}`,
    importedBy.length > 0 && `Imported by: ${names(importedBy)}`,
  ].filter((line) => typeof line === 'string');
}
