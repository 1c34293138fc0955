import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { cached, installPackage } from './cache.mjs';
import { projectRoot } from './project.mjs';

const DRIVERS = path.join(projectRoot, 'test/agents');
const pinOf = (id) => path.join(DRIVERS, id, 'program.json');

/** The agents that run in a terminal. Each pins its npm package in `test/agents/<id>/program.json`. */
export const terminalAgents = () => readdirSync(DRIVERS).filter((id) => existsSync(pinOf(id)));

/** The folder of each agent's pinned package by id, installed if need be. */
export function provideAgents(ids) {
  return Object.fromEntries(
    ids.map((id) => {
      const { package: name, version } = JSON.parse(readFileSync(pinOf(id), 'utf8'));
      const folder = cached(`${id}-${version}`, (target) => installPackage(target, `${name}@${version}`));
      return [id, path.join(folder, 'node_modules', name)];
    }),
  );
}
