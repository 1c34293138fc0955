import path from 'node:path';
import { displayPath, posixRelative, rootOf } from '../../files/paths';
import { agentIds } from '../../loading/by-agent';
import type { AgentId, CheckedFile, Customizations } from '../../loading/customizations';
import type { LoadingAgent } from '../../loading/rules';
import { InputError } from '../../problem';
import { Draft, type Patch } from '../draft';
import type { Trial } from '../trial';
import { isGot, type Remedy } from './rows';

/** A folder where a skill could be, and the agents that would then get it. */
interface Place {
  readonly folder: string;
  readonly reaches: readonly AgentId[];
}

/** For each skill, each agent's usual folder for it. All are tried together, so the cost does not grow with their number. */
export async function placesFor(skills: readonly CheckedFile[], trial: Trial): Promise<Map<CheckedFile, Place[]>> {
  const places = new Map(skills.map((skill) => [skill, [] as Place[]]));
  for (const agent of skills.length > 0 ? trial.context.lineup.inPlay : []) {
    const tried = await Promise.all(
      skills.map(async (skill) => ({ skill, to: await freeFolder(skill, agent, trial) })),
    );
    const moves = tried.flatMap(({ skill, to }) =>
      to ? [{ skill, from: path.dirname(skill.file), to, isFolder: true }] : [],
    );
    const { files } = await trial.checkForAll(new Draft(trial.context.disk, [], moves));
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
  const common = skill.sameAs ? undefined : places.find(({ reaches }) => needed.every((id) => reaches.includes(id)));
  if (common) {
    const title = `Move its folder to ${shown(common.folder)}`;
    const patch = async (): Promise<Patch> => {
      const outcome = await trial.ofFix(skill.file, { title, moveFrom: from, moveTo: common.folder });
      if (outcome.harm) throw new InputError(`Nothing was moved. ${outcome.harm}`);
      return outcome.patch;
    };
    return [{ agents: agentIds(missing), advice: title, patch }];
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
        return [{ agents, advice: `Copy its folder to ${shown(place.folder)}.` }];
      const link = { at: place.folder, to: posixRelative(path.dirname(place.folder), from) };
      const advice = `Make ${shown(link.at)} a symbolic link to ${link.to}`;
      return [{ agents, advice, patch: () => Promise.resolve({ rewrites: [], moves: [], links: [link] }) }];
    });
}

function gettersOf(file: Customizations['files'][number]): AgentId[] {
  return Object.keys(file.loads).filter((id) => isGot(file, id));
}

async function freeFolder(
  skill: CheckedFile,
  { loading }: LoadingAgent,
  { context }: Trial,
): Promise<string | undefined> {
  const { file, scope } = skill;
  const root = scope === 'workspace' ? rootOf(file, context.installation.places) : undefined;
  if (path.basename(file) !== 'SKILL.md' || (scope === 'workspace' && !root)) return undefined;
  const name = path.basename(path.dirname(file));
  const usual = loading.usualPath({ kind: 'skill', file, name, hasFixedName: false, root }, context.installation);
  const folder = usual && path.join(usual, '../..', name);
  return folder && !(await context.disk.exists(folder)) ? folder : undefined;
}
