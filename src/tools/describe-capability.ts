import * as z from 'zod';
import type { Call } from '../call/call';
import { isCapability, VOCABULARY, type Capability } from '../capabilities/vocabulary';
import { docsSources } from '../docs/sources/sources';
import { displayPath } from '../files/paths';
import { slashCommandOf, toolNames } from '../lookup/candidate';
import type { Described, Subject } from '../lookup/described';
import type { Findable } from '../lookup/listings';
import { obstacleOf } from '../lookup/obstacle';
import type { Places } from '../installation/installation';
import { findablesOf, isOwnName, namesakes, namesOf, notFound, parseWanted, type Wanted } from '../lookup/resolve';
import { stateOf, type Entry } from '../manifest/manifest';
import { itemsNamed } from '../reports/why/names';
import { bindingsOf, keyLabel } from '../workbench/keys';
import { settingValue } from '../workbench/setting-value';
import type { Workbench } from '../workbench/workbench';
import { buttonsFor, citationsOf } from './render/candidates';
import { renderDescribed } from './render/description';
import { queryText, type Tool } from './tool';

const RELATED = 3;

const input = z.object({ name: queryText });

export const describeCapability: Tool<typeof input, Described> = {
  name: 'describe_capability',
  title: 'Describe Capability',
  icon: 'info',
  description:
    'One tool, MCP server, skill, agent, hook, extension, command or setting in full, by name, id or file: inputs, state, key or value. Checks that an id exists.',
  summary: 'Gives one tool, server, skill, extension, command or setting in full.',
  whenCut: 'The rest is in the file that defines it.',
  input,

  async run({ name }, call) {
    const wanted = parseWanted(name);
    const manifest = await call.manifest();
    const isEntry = isOwnName(wanted, manifest);
    if (!isEntry && isCapability(name))
      return { ...capability(name, manifest.entries, call), namesakes: [], unseen: call.installation.blindSpots };
    const workbench = isEntry ? undefined : await call.workbench();
    const all = [...manifest.entries, ...findablesOf(workbench)];
    const [item, ...others] =
      [namesakes(wanted, all), await definedBy(wanted, call)].find(({ length }) => length > 0) ?? [];
    if (!item) {
      const related = call.host
        .finder(manifest, workbench)
        .search(wanted.name, ({ kind }) => (wanted.kind ?? kind) === kind);
      const nearby = related
        .filter(({ coverage }) => coverage >= 0.5)
        .slice(0, RELATED)
        .map((match) => match.item);
      const isBlind = call.installation.app.surface !== 'editor';
      throw notFound(
        wanted,
        all,
        nearby,
        isBlind ? call.installation.blindSpots : workbench?.settings.length ? [] : (workbench?.blindSpots ?? []),
      );
    }
    return {
      ...subjectOf(item, call, workbench),
      contents: await contentsOf(item, call),
      docs: await docsOf(item, call),
      namesakes: others.map((other) => `${other.kind}:${otherName(other, item, call.installation.places)}`),
      unseen: item.kind === 'command' ? (workbench?.blindSpots ?? []) : [],
    };
  },

  render: renderDescribed,
  buttons: buttonsFor,
  cite: (described) => [
    ...citationsOf([described]),
    ...citationsOf(described.docs ? [{ ...described.docs, name: described.docs.heading }] : []),
  ],
};

/** The entries of the files that go by a name or path. */
async function definedBy({ name, kind }: Wanted, call: Call): Promise<Entry[]> {
  const [{ files, servers }, { entries }] = await Promise.all([call.customizations(), call.manifest()]);
  const items = itemsNamed(name, [...files, ...servers], call.installation.places);
  return entries.filter(
    (entry) =>
      (kind ?? entry.kind) === entry.kind && items.some((item) => item.file === entry.file && item.name === entry.name),
  );
}

async function contentsOf(item: Findable, call: Call): Promise<Described['contents']> {
  const file = (await call.customizations()).files.find(
    (each) => 'file' in item && each.file === item.file && each.kind === item.kind,
  );
  if (!file || file.kind === 'server') return undefined;
  const { patterns, hooks, tools, importedBy } = file;
  return { patterns, hooks, tools, importedBy };
}

function subjectOf(item: Findable, call: Call, workbench: Workbench | undefined): Subject {
  if (item.kind === 'command') {
    const bindings = workbench ? bindingsOf(workbench, item.id) : [];
    // A binding's arguments are left out: they may be text that is typed into a terminal.
    const keys = bindings.map(({ key, when, setBy }) => ({ key: keyLabel(key), when, setBy }));
    return { kind: item.kind, name: item.id, description: item.title, keys };
  }
  if (item.kind === 'setting') {
    const { kind, id, description, choices, deprecation } = item;
    const inspected = workbench?.inspect(id) ?? { effective: undefined, default: undefined };
    return { kind, name: id, description, choices, deprecation, ...settingValue(item, inspected) };
  }
  const path = item.file && displayPath(item.file, call.installation.places);
  return {
    ...item,
    ...stateOf(obstacleOf(item, call.roster)),
    ...toolNames(item, call.roster),
    slashCommand: slashCommandOf(item, call.roster),
    path,
  } as Subject;
}

function capability(id: Capability, entries: readonly Entry[], { roster }: Call): Subject {
  const providers = entries
    .filter(({ kind, capabilities }) => kind !== 'extension' && capabilities.some((provided) => provided.id === id))
    .map((entry) => ({ kind: entry.kind, name: entry.name, state: stateOf(obstacleOf(entry, roster)).state }));
  return { kind: 'capability', name: id, description: VOCABULARY[id].does, providers };
}

/** A name that tells two namesakes apart, such as a file's path. */
function otherName(other: Findable, chosen: Findable, places: Places): string {
  const names = namesOf(other);
  const taken = other.kind === chosen.kind ? namesOf(chosen) : [];
  const byPath = 'file' in other && other.file ? displayPath(other.file, places) : undefined;
  return names.find((name) => !taken.includes(name)) ?? byPath ?? names[0] ?? '';
}

/** The best section that names the item, in the docs of where it comes from. */
async function docsOf(item: Findable, call: Call): Promise<Described['docs']> {
  const [name = ''] = namesOf(item);
  const source = docsSourceOf(item, name, call);
  if (!source) return undefined;
  const { hits } = await call.host.docs.ask('search', { query: name, source, limit: RELATED }, call);
  const isOwnDocs = item.kind === 'extension' && item.name === source;
  // A name such as "review" is an ordinary word too, so in prose it counts only when it is marked as a name.
  const asName = /^\p{L}+$/u.test(name) ? [`\`${name}\``, `/${name}`, `${name} ${item.kind}`] : [name];
  const hit = hits.find(
    ({ heading, excerpt }) => isOwnDocs || asName.some((form) => `${heading}\n${excerpt}`.includes(form)),
  );
  return hit && { id: hit.id, heading: hit.heading, file: hit.file, line: hit.line };
}

function docsSourceOf(item: Findable, name: string, { installation }: Call): string | undefined {
  const sources = docsSources(installation);
  const named = (wanted: string | undefined) =>
    sources.find((source) => source.name === wanted || source.kind === wanted) && wanted;
  if (item.kind === 'command' || item.kind === 'setting')
    return name.startsWith('selfKnowledge.') ? named('manual') : undefined;
  const isOurs = item.file?.startsWith(installation.places.product) ?? installation.toolView === 'unseen';
  if (item.source.type === 'workspace') return named('workspace');
  return isOurs ? named('manual') : named(item.source.id ?? (item.source.type === 'server' ? 'workspace' : undefined));
}
