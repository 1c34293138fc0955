import { name as productName, publisher } from '../../../package.json';
import type { Agent } from '../../agents/agent';
import type { ApprovalPlace } from '../../approvals/approval';
import { displayPath } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import type { Customizations } from '../../loading/customizations';
import { Disk } from '../../loading/disk';
import { asJson } from '../../loading/json/json-file';
import { maskedConfig } from '../../loading/masked-config';
import { maskedText } from '../../loading/masked-text';
import type { Entry, Manifest } from '../manifest';
import { asText, configParts, fileParts, filesOf } from './parts';
import { withSortedKeys, type Part, type Snapshot } from './snapshot';

/** A snapshot of now, with what is known of it but not stored. */
export interface Taken extends Snapshot {
  /** The absolute paths of the files that it is read from; none for what the editor or a server lists. */
  readonly files: readonly string[];
  /** A server in a few words, which is all that format 1 kept of it. */
  readonly summary?: string;
  /** Other instructions import it. Format 1 kept no such files. */
  readonly isImported?: boolean;
  /** It comes with the editor or with this product. */
  readonly isBundled?: boolean;
  /** A setting or the workspace's trust keeps it out of some agent. */
  readonly isSwitchedOff?: boolean;
}

export interface SnapshotSources {
  readonly installation: Installation;
  readonly agents: readonly Agent[];
  readonly customizations: Customizations;
  /** Without what happened at run time. */
  readonly manifest: Manifest;
}

export const PRODUCT_ID = `${publisher}.${productName}`;

/** The kinds that somebody installs or writes. Programs on the PATH and a project's scripts are not the agent's. */
const KINDS = ['tool', 'server', 'skill', 'agent', 'instructions', 'prompt', 'hook', 'extension'];

/** All that decides how the agents behave, as it is now. */
export async function takeSnapshots({
  installation,
  agents,
  customizations,
  manifest,
}: SnapshotSources): Promise<Taken[]> {
  const { places, extensions, toolView } = installation;
  const disk = new Disk();
  const bundled = new Set([PRODUCT_ID, ...extensions.filter(({ builtin }) => builtin).map(({ id }) => id)]);
  const files = new Map(customizations.files.map((checked) => [checked.file, checked]));
  const servers = new Map(customizations.servers.map((checked) => [`${checked.file}\n${checked.name}`, checked]));

  async function take(entry: Entry): Promise<Taken> {
    const { kind, name, source, state, description, harnesses, findings, file = '' } = entry;
    const isBundled = source.type === 'editor' || bundled.has(source.id ?? '');
    const from = { type: source.type, name: source.id ?? source.name };
    const listed = { kind, name, source: from, state, description, files: [], isBundled };
    if (entry.kind === 'tool')
      return { ...listed, tags: entry.tags.toSorted(), inputs: withSortedKeys(entry.inputSchema) };
    const checked = kind === 'server' ? servers.get(`${file}\n${name}`) : files.get(file);
    if (!checked || ('kind' in checked && checked.kind === 'server')) return listed;
    const loadsIn = agents.filter(({ id }) => harnesses[id]).map(({ id }) => id);
    const common = {
      ...listed,
      // The folder of an extension or a plugin is named after its version.
      path: checked.scope === 'workspace' || checked.scope === 'user' ? checked.path : undefined,
      loadsIn,
      isSwitchedOff: findings.some(({ code }) => code === 'switched-off' || code === 'untrusted-workspace'),
    };
    if ('definition' in checked) {
      // Whether it has started, or has its variables in this process, is no change to it.
      const isOn = agents.some(({ id }) => harnesses[id] !== false);
      return {
        ...common,
        state: isOn ? 'on' : 'off',
        description: '',
        summary: description,
        files: [file],
        parts: configParts(checked.definition),
      };
    }
    const own = await filesOf(checked, disk, places);
    return {
      ...common,
      description: maskedText(description),
      isImported: Boolean(checked.importedBy?.length),
      files: own,
      parts: await fileParts(checked, own, disk),
    };
  }

  const entries = manifest.entries.filter(
    (entry) =>
      KINDS.includes(entry.kind) &&
      entry.source.type !== 'agent' &&
      // The editor loads and unloads its own extensions by itself. What they give the agent is listed apart.
      !(entry.kind === 'extension' && entry.builtin) &&
      !(entry.kind === 'tool' && toolView === 'unseen'),
  );
  const approvals = agents.map((agent) => approvalSnapshots(agent, installation, disk));
  return [...(await Promise.all(entries.map(take))), ...(await Promise.all(approvals)).flat()];
}

async function approvalSnapshots(agent: Agent, installation: Installation, disk: Disk): Promise<Taken[]> {
  const taken = (await agent.approvalPlaces?.({ installation, disk }))?.map(async (place) => {
    const parts = await approvalParts(place, installation, disk);
    const [name, files] =
      'file' in place ? [displayPath(place.file, installation.places), [place.file]] : [place.setting, []];
    const source = { type: 'approvals', name: agent.id };
    return parts.length > 0
      ? [{ kind: 'approval rules', name, source, state: 'on', description: '', parts, files }]
      : [];
  });
  return (await Promise.all(taken ?? [])).flat();
}

async function approvalParts(place: ApprovalPlace, { editorSetting }: Installation, disk: Disk): Promise<Part[]> {
  const part = (label: string, value: unknown): Part[] =>
    value === undefined ? [] : [[label, asText(withSortedKeys(maskedConfig(value)))]];
  if ('setting' in place) return part('value', editorSetting(place.setting));
  const read = await disk.read(place.file);
  if ('failure' in read) return [];
  if (!place.keys) return part('rules', read.text);
  const config = asJson(read).value;
  const valueAt = (keys: readonly string[]): unknown =>
    keys.reduce((value, key) => (isRecord(value) ? value[key] : undefined), config);
  return place.keys.flatMap((keys) => part(keys.at(-1) ?? '', valueAt(keys)));
}
