import type { Tool } from './tool';

/** Every tool, for every surface. */
export const tools: readonly Tool[] = [];
