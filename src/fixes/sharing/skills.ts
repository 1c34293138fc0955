import path from 'node:path';
import { displayPath, posixRelative, rootOf } from '../../files/paths';
import type { Installation } from '../../installation/installation';
import { agentIds } from '../../loading/by-agent';
import type { AgentId, CheckedFile, Customizations } from '../../loading/customizations';
import type { LoadingAgent } from '../../loading/rules';
import { Draft, type Patch } from '../draft';
import { Trial } from '../trial';
import { isGot, type Remedy } from './rows';

/** A folder where a skill could be, and the agents that would then get it. */
interface Place {
  readonly folder: string;
  readonly reaches: readonly AgentId[];
}

/** For each skill, each agent's usual folder for it. All are tried together, so the cost does not grow with their number. */
export async function placesFor(skills: readonly CheckedFile[], trial: Trial): Promise<Map<CheckedFile, Place[]>> {
  const places = new Map(skills.map((skill) => [skill, [] as Place[]]));
  const quick = new Trial({ ...trial.context, kinds: ['skill'] });
  for (const agent of trial.context.lineup.inPlay) {
    const tried = await Promise.all(
      skills.map(async (skill) => ({ skill, to: await freeFolder(skill, agent, trial) })),
    );
    const moves = tried.flatMap(({ skill, to }) =>
      to ? [{ skill, from: path.dirname(skill.file), to, isFolder: true }] : [],
    );
    if (moves.length === 0) continue;
    const { files } = await quick.checkForAll(new Draft(trial.context.disk, [], moves));
    for (const { skill, to } of moves) {
      const there = files.find(({ file }) => file === path.join(to, 'SKILL.md'));
      places.get(skill)?.push({ folder: to, reaches: there ? gettersOf(there) : [] });
    }
  }
  return places;
}

/** One move if a folder serves all, and otherwise a link in each folder that serves some. */
export function shareSkill(
  skill: CheckedFile,
  missing: readonly LoadingAgent[],
  places: readonly Place[],
  trial: Trial,
): Remedy[] {
  const { installation } = trial.context;
  const from = path.dirname(skill.file);
  const shown = (folder: string): string => displayPath(folder, installation.places);
  const needed = [...gettersOf(skill), ...agentIds(missing)];
  const among = (folder: string): string => shown(path.dirname(folder));
  const common = skill.sameAs ? undefined : places.find(({ reaches }) => needed.every((id) => reaches.includes(id)));
  if (common) {
    const title = `Move its folder to ${shown(common.folder)}`;
    const patch = async (): Promise<Patch> =>
      (await trial.harmless(await trial.start.withFix(skill.file, { title, moveFrom: from, moveTo: common.folder })))
        .patch;
    return [
      {
        agents: agentIds(missing),
        advice: title,
        adviceForMany: `Move each one’s folder into ${among(common.folder)}.`,
        patch,
      },
    ];
  }
  const served = (place: Place, ids: readonly AgentId[]): AgentId[] => ids.filter((id) => place.reaches.includes(id));
  let left = agentIds(missing);
  return places
    .toSorted((a, b) => served(b, left).length - served(a, left).length)
    .flatMap((place): Remedy[] => {
      const agents = served(place, left);
      if (agents.length === 0) return [];
      left = left.filter((id) => !agents.includes(id));
      // Windows lets few people make a symbolic link, and Git there checks one out as a text file.
      if (installation.app.platform === 'win32')
        return [
          {
            agents,
            advice: `Copy its folder to ${shown(place.folder)}.`,
            adviceForMany: `Copy each one’s folder into ${among(place.folder)}.`,
          },
        ];
      const link = { at: place.folder, to: posixRelative(path.dirname(place.folder), from) };
      const advice = `Make ${shown(link.at)} a symbolic link to ${link.to}`;
      const adviceForMany = `Make a symbolic link to each one’s folder in ${among(link.at)}.`;
      return [
        { agents, advice, adviceForMany, patch: () => Promise.resolve({ rewrites: [], moves: [], links: [link] }) },
      ];
    });
}

/** What is left to do for an agent that no move or link brings a skill to. */
export async function adviceByHand(skill: CheckedFile, agent: LoadingAgent, { context }: Trial): Promise<Remedy> {
  const agents = [agent.id];
  if (path.basename(skill.file) !== 'SKILL.md') {
    return {
      agents,
      advice: 'It is a single file. To share it, make it the SKILL.md of a folder, with a name and a description.',
    };
  }
  const folder = usualFolder(skill, agent, context.installation);
  const shown = folder && displayPath(folder, context.installation.places);
  return folder && (await context.disk.exists(folder))
    ? {
        agents,
        advice: `${shown} exists already, and holds no skill of this name that loads. Give the two one name, or rename a folder.`,
      }
    : {
        agents,
        advice: 'It would not load from that agent’s folder either. Copy it there, and the check says what to mend.',
      };
}

function gettersOf(file: Customizations['files'][number]): AgentId[] {
  return Object.keys(file.loads).filter((id) => isGot(file, id));
}

async function freeFolder(skill: CheckedFile, agent: LoadingAgent, { context }: Trial): Promise<string | undefined> {
  const folder = usualFolder(skill, agent, context.installation);
  return folder && !(await context.disk.exists(folder)) ? folder : undefined;
}

function usualFolder(
  { file, scope }: CheckedFile,
  { loading }: LoadingAgent,
  installation: Installation,
): string | undefined {
  const root = scope === 'workspace' ? rootOf(file, installation.places) : undefined;
  if (path.basename(file) !== 'SKILL.md' || (scope === 'workspace' && !root)) return undefined;
  const name = path.basename(path.dirname(file));
  const usual = loading.usualPath({ kind: 'skill', file, name, hasFixedName: false, root }, installation);
  return usual && path.join(usual, '../..', name);
}
