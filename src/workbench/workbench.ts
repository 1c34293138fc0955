import * as z from 'zod';
import { isRecord } from '../is-record';
import type { KeyBinding } from './keys';

/** The editor's commands and settings. They are thousands and slow to read, so they stand apart from the manifest. */
export interface Workbench {
  readonly commands: readonly CommandInfo[];
  readonly settings: readonly SettingInfo[];
  /** The bindings in force on the keyboard's platform, weakest first. */
  readonly bindings: readonly KeyBinding[];
  /** What the editor knows of a setting's values now. They may be secret: see `settingValue`. */
  readonly inspect: (id: string) => InspectedSetting;
  /** What could not be read, a plain sentence each. */
  readonly blindSpots: readonly string[];
}

export interface CommandInfo {
  readonly id: string;
  /** Its title or description; empty if it has neither. */
  readonly title: string;
}

export interface SettingInfo {
  readonly id: string;
  readonly description: string;
  readonly choices: readonly string[];
  readonly keywords?: string;
  /** Whether it is tagged as experimental, advanced or a preview. */
  readonly isFringe?: boolean;
  /** What to use in its place, if it is on its way out. */
  readonly deprecation?: string;
}

export interface InspectedSetting {
  readonly effective: unknown;
  readonly default: unknown;
  readonly user?: unknown;
  readonly workspace?: unknown;
  /** By the name of the workspace folder, where there are several. */
  readonly folders?: Readonly<Record<string, unknown>>;
  /** By language id. */
  readonly languages?: Readonly<Record<string, unknown>>;
}

const optionalText = z.string().optional().catch(undefined);
const settingSchema = z.object({
  description: optionalText,
  markdownDescription: optionalText,
  deprecationMessage: optionalText,
  markdownDeprecationMessage: optionalText,
  enum: z.array(z.unknown()).catch([]),
  keywords: z.array(z.string()).catch([]),
  tags: z.array(z.string()).catch([]),
});
const commandListSchema = z.object({ enum: z.array(z.string()), enumDescriptions: z.array(z.string().catch('')) });

/** Reads `vscode://schemas/settings/default`, which is undocumented. Undefined if its form has changed. */
export function settingsOfSchema(schema: unknown): SettingInfo[] | undefined {
  if (!isRecord(schema) || !isRecord(schema.properties)) return undefined;
  return Object.entries(schema.properties).flatMap(([id, written]) => {
    const { data } = settingSchema.safeParse(resolved(written, schema));
    if (!data || id.startsWith('[')) return [];
    const deprecation = data.deprecationMessage ?? data.markdownDeprecationMessage;
    return {
      id,
      description: withoutMarkup(data.description ?? data.markdownDescription ?? ''),
      choices: data.enum.map((choice) => JSON.stringify(choice)),
      keywords: data.keywords.join(' '),
      isFringe: data.tags.some((tag) => ['experimental', 'advanced', 'preview'].includes(tag)),
      deprecation: deprecation && withoutMarkup(deprecation),
    };
  });
}

/** Reads `vscode://schemas/keybindings`, which is undocumented. Undefined if its form has changed. */
export function commandsOfSchema(schema: unknown): CommandInfo[] | undefined {
  const definitions = isRecord(schema) && isRecord(schema.definitions) ? schema.definitions : {};
  const { data } = commandListSchema.safeParse(resolved(definitions.commandNames, schema));
  return data?.enum.map((id, index) => ({ id, title: data.enumDescriptions[index] ?? '' }));
}

/** The editor writes parts that repeat once, under `$defs`. */
function resolved(part: unknown, schema: unknown): unknown {
  const name = isRecord(part) && typeof part.$ref === 'string' ? /^#\/\$defs\/(.+)$/.exec(part.$ref)?.[1] : undefined;
  return name && isRecord(schema) && isRecord(schema.$defs) ? schema.$defs[name] : part;
}

/** Links become their text, and `#other.setting#` its id. */
function withoutMarkup(markdown: string): string {
  return markdown
    .replace(/\[([^\]\n]{0,200})\]\([^)\n]{0,500}\)/g, '$1')
    .replace(/`#([\w.-]+)#`/g, '$1')
    .replace(/`|\*\*/g, '');
}
