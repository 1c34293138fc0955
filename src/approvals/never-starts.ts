import type { Places } from '../installation/installation';
import { doesNotStart, type StartFault } from '../loading/findings/start-fault';
import type { Approval } from './approval';

/** The answer for every command while a fault in its settings keeps an agent from starting. */
export function neverStarts(fault: StartFault, places: Places): Approval {
  const { message, fix } = doesNotStart(fault, places);
  return { decision: 'unknown', reason: message, change: fix };
}
