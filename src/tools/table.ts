import { aboutMe } from './about-me';
import { describeCapability } from './describe-capability';
import { diagnose } from './diagnose';
import { extensionsCatalog } from './extensions-catalog';
import { findCapability } from './find-capability';
import { readDocs } from './read-docs';
import { searchDocs } from './search-docs';
import type { Tool } from './tool';

/** Every tool, for every surface. */
export const tools: readonly Tool[] = [
  aboutMe,
  searchDocs,
  readDocs,
  findCapability,
  describeCapability,
  extensionsCatalog,
  diagnose,
];
