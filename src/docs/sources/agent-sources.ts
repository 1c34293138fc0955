import path from 'node:path';
import type { Agent } from '../../agents/agent';
import type { AgentProgram, ShippedDocs } from '../../agents/docs';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';
import { userFolders } from '../../installation/user-folders';
import { WEIGHTS, type DocsSource } from './source';

/** What the worker needs to find and run an agent's executable. */
export interface ProgramSetup extends AgentProgram {
  readonly title: string;
  /** The folders of docs in its npm package. */
  readonly packages: readonly { readonly name: string; readonly folder: string }[];
  readonly env: { readonly PATH?: string; readonly PATHEXT?: string; readonly HOME: string };
  readonly roots: readonly string[];
  readonly exclude: readonly string[];
}

export const AGENT_SOURCE = 'agent';

/** One folder of an agent's docs. */
export function agentSource(title: string, fields: Pick<DocsSource, 'folder'> & Partial<DocsSource>): DocsSource {
  return {
    name: AGENT_SOURCE,
    kind: 'agent',
    title,
    include: ['.'],
    exclude: [],
    weight: WEIGHTS.thirdParty,
    ...fields,
  };
}

/** The agent's docs that can be found without its executable, the guide first. Any but the guide may be missing. */
export function agentSources(agent: Agent, installation: Installation): DocsSource[] {
  const { docs, title } = agent;
  if (!docs) return [];
  const guide = path.join(installation.places.product, docs.guide);
  const exclude = installation.settings['docs.exclude'];
  return [
    agentSource(title, {
      folder: path.dirname(guide),
      include: [path.basename(guide)],
      weight: WEIGHTS.agentGuide,
      origin: `a guide checked on ${agent.observedOn}`,
      isFaq: true,
    }),
    ...(docs.shipped ?? []).flatMap((shipped) => {
      const base = baseOf(shipped, agent, installation);
      return base
        ? agentSource(title, { folder: path.join(base.folder, shipped.folder), origin: base.origin, exclude })
        : [];
    }),
    agentSource(title, {
      folder: officialDocsFolder(agent, installation),
      weight: WEIGHTS.officialDocs,
      isDownloaded: true,
      exclude,
    }),
  ];
}

export function programSetup({ docs, title }: Agent, installation: Installation): ProgramSetup | undefined {
  const { places, settings } = installation;
  if (!docs?.program) return undefined;
  return {
    ...docs.program,
    title,
    packages: (docs.shipped ?? []).filter((shipped) => shipped.in === 'package'),
    env: { PATH: getEnv('PATH', installation), PATHEXT: getEnv('PATHEXT', installation), HOME: places.home },
    roots: places.roots.map((root) => root.path),
    exclude: settings['docs.exclude'],
  };
}

/** Not in the editor's own cache, so that a download from the palette also serves an agent in a terminal. */
export function officialDocsFolder({ id }: Pick<Agent, 'id'>, { places, env }: Installation): string {
  return path.join(userFolders(places.home, env).cache, 'official-docs', id);
}

function baseOf(
  shipped: ShippedDocs,
  agent: Agent,
  installation: Installation,
): { folder: string; origin: string } | undefined {
  if (shipped.in === 'home') return { folder: agent.home(installation), origin: `installed with ${agent.title}` };
  if (shipped.in === 'package') return undefined;
  const extension = installation.extensions.find(({ id }) => id.toLowerCase() === shipped.id.toLowerCase());
  return extension && { folder: extension.path, origin: `installed with ${extension.name} ${extension.version}` };
}
