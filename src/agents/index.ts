import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { local } from './local';

/** Every agent that the product knows. */
export const AGENTS: readonly Agent[] = [local, copilot, claude, codex, gemini];
