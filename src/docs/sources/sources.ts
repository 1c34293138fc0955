import path from 'node:path';
import type { Agent } from '../../agents/agent';
import type { Extension, Installation } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { AGENT_SOURCE, agentSources } from './agent-sources';
import { WEIGHTS, type DocsSource } from './source';

type Draft = Pick<DocsSource, 'name' | 'kind' | 'title' | 'folder'> & Partial<DocsSource>;

const EVERYTHING = ['.'];
const README_AND_DOCS = ['README.md', 'docs'];

/** The docs sources but the libraries, in the order in which a name without a source is looked up. */
export function docsSources(installation: Installation, agent?: Agent): DocsSource[] {
  const taken = new Set([AGENT_SOURCE]);
  const uniqueName = (wanted: string): string => {
    const base = wanted.toLowerCase().replace(/[^\p{L}\p{N}._-]+/gu, '-') || 'docs';
    let name = base;
    for (let count = 2; taken.has(name); count += 1) name = `${base}-${count}`;
    taken.add(name);
    return name;
  };
  const exclude = installation.settings['docs.exclude'];
  const sources = drafts(installation).map((draft) => ({
    include: EVERYTHING,
    exclude,
    weight: WEIGHTS.project,
    ...draft,
    name: uniqueName(draft.name),
  }));
  return agent && !installation.places.onlyDocs ? [...sources, ...agentSources(agent, installation)] : sources;
}

/** The sources that a name, a kind or a title stands for. `name` is in lower case. */
export function sourcesNamed(name: string, sources: readonly DocsSource[]): DocsSource[] {
  const exact = sources.filter((source) => source.name === name || [source.kind, `${source.kind}s`].includes(name));
  return exact.length > 0 ? exact : sources.filter((source) => isAlsoCalled(source, name));
}

function isAlsoCalled(source: DocsSource, name: string): boolean {
  return source.title.toLowerCase() === name || source.name.endsWith(`.${name}`);
}

function drafts({ places, settings, extensions, editorSetting }: Installation): Draft[] {
  if (places.onlyDocs) return [...new Set(places.onlyDocs)].map(folderSource);
  const hidden = switchedOn(editorSetting('files.exclude'));
  return [
    {
      name: 'manual',
      kind: 'manual',
      title: 'Manual',
      folder: places.product,
      include: README_AND_DOCS,
      weight: WEIGHTS.manual,
    },
    ...(settings.guide ? [guideSource(settings.guide)] : []),
    ...places.roots.map((root): Draft => ({
      name: places.roots.length > 1 ? root.name : 'workspace',
      kind: 'workspace',
      title: root.name,
      folder: root.path,
      include: [],
      hidden,
    })),
    ...[...new Set(settings['docs.folders'])].map(folderSource),
    ...extensions
      .filter((extension) => path.relative(extension.path, places.product) !== '' && hasRealDocs(extension))
      .map(extensionSource),
  ];
}

/** The README of nearly every built-in extension says only that it is built in. */
function hasRealDocs({ builtin, packageJson: { contributes } }: Extension): boolean {
  const points = isRecord(contributes) ? Object.keys(contributes) : [];
  return !builtin || points.some((point) => /^(?:chatParticipants|languageModelTools|selfKnowledge)$/.test(point));
}

function folderSource(folder: string): Draft {
  return { name: path.basename(folder), kind: 'folder', title: path.basename(folder), folder };
}

function guideSource(file: string): Draft {
  return { name: 'guide', kind: 'guide', title: 'Guide', folder: path.dirname(file), include: [path.basename(file)] };
}

function extensionSource({ id, name, path: folder, declaration: { docs, topics } }: Extension): Draft {
  const declared = [...docs, ...Object.values(topics).map((page) => page.replace(/#.*/, ''))];
  const include = [
    ...README_AND_DOCS,
    'doc',
    ...declared.map((entry) => path.posix.join('.', entry.replaceAll('\\', '/'))),
  ];
  return { name: id, kind: 'extension', title: name, folder, include, topics, weight: WEIGHTS.thirdParty };
}

function switchedOn(globs: unknown): string[] {
  return isRecord(globs) ? Object.keys(globs).filter((glob) => globs[glob] === true) : [];
}
