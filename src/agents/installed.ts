import { existsSync } from 'node:fs';
import { findProgram } from '../installation/find-program';
import type { Installation } from '../installation/installation';
import type { Agent } from './agent';
import { AGENTS } from './index';

/** The agents whose program is on the PATH, or that have left a home folder, as one that an extension brings does. */
export function installedAgents(installation: Installation): Agent[] {
  return AGENTS.filter((agent) => {
    const program = agent.docs?.program?.name;
    const isOnPath = program !== undefined && findProgram(program, installation) !== undefined;
    return !agent.isEditorNative && (isOnPath || existsSync(agent.home(installation)));
  });
}
