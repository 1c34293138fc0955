import type { Agent } from './agent';
import { copilot } from './copilot';
import { local } from './local';

/** Every agent that the product knows. */
export const AGENTS: readonly Agent[] = [local, copilot];
