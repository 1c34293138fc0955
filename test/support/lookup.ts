import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Installation, ToolInfo } from '../../src/installation/installation';
import type { Workbench } from '../../src/workbench/workbench';
import { answer, ask } from '../../src/tools/run/ask';
import { Call, type Caller } from '../../src/call/call';
import { describeCapability } from '../../src/tools/describe-capability';
import { extensionsCatalog } from '../../src/tools/extensions-catalog';
import { findCapability } from '../../src/tools/find-capability';
import { createHost } from '../../src/call/host';

import { scratch } from './installation';

export const toolOf = (name: string, description: string, more: Partial<ToolInfo> = {}): ToolInfo => ({
  name,
  description,
  tags: [],
  ...more,
});

/** A folder for the PATH with these programs and Node, none of which does anything. */
export function programsFolder(names: string[]) {
  const folder = scratch();
  for (const name of [...names, 'node'])
    writeFileSync(path.join(folder, process.platform === 'win32' ? `${name}.exe` : name), '', { mode: 0o755 });
  return folder;
}

/** An entry of `contributes.languageModelTools`. */
export const declaredTool = (name: string, modelDescription: string, more: object = {}) => ({
  name,
  displayName: name,
  modelDescription,
  toolReferenceName: name,
  canBeReferencedInPrompt: true,
  ...more,
});

/** The lookup tools on one host. Assign to `installation` to change what the next call reads. */
export function lookupOn(installation: Installation, options: { workbench?: Workbench; chat?: Caller['chat'] } = {}) {
  const { workbench, chat } = options;
  const caller = { signal: new AbortController().signal, chat };
  const host = createHost({
    readInstallation: async () => lookup.installation,
    readWorkbench: workbench && (async () => workbench),
  });
  const text = async (tool: Parameters<typeof answer>[0], input: object) =>
    (await answer(tool, input, host, caller)).markdown;
  const lookup = {
    installation,
    call: () => Call.start(host, caller),
    manifest: async () => (await lookup.call()).manifest(),
    entry: async (name: string) => (await lookup.manifest()).entries.find((entry) => entry.name === name) as any,
    find: (need: string, kind?: string) => ask(findCapability, { need, kind }, host, caller),
    offers: (query?: string) => ask(extensionsCatalog, { query }, host, caller),
    can: (need: string, kind?: string) => text(findCapability, { need, kind }),
    show: (name: string) => text(describeCapability, { name }),
    catalog: (query?: string) => text(extensionsCatalog, { query }),
  };
  return lookup;
}
