import { MEGABYTE } from '../files/read-text';

export const LIMITS = {
  pageBytes: 2 * MEGABYTE,
  sourceBytes: 100 * MEGABYTE,
  sourcePages: 20_000,
  sourceFolders: 20_000,
  folderDepth: 32,
  pageSections: 5000,
  frontMatterCharacters: 32_000,
  frontMatterDepth: 50,
  yamlAliases: 100,
  hits: 50,
  helpSeconds: 10,
  helpCharacters: 200_000,
  downloadPages: 1000,
  downloadBytes: 50 * MEGABYTE,
  downloadSeconds: 30,
} as const;
