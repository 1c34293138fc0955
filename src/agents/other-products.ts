import type { Product } from '../loading/rules';

/** Products whose files are recognized as theirs, but whose loading rules are not known. */
export const OTHER_PRODUCTS: readonly Product[] = [
  { title: 'Cursor', folders: ['.cursor'], instructions: ['.cursorrules'] },
  { title: 'Windsurf', folders: ['.windsurf'], instructions: ['.windsurfrules'] },
  { title: 'Cline', folders: [], instructions: ['.clinerules'] },
];

/** The folders below a plugin marketplace's root that may hold its `marketplace.json`. Agents read each other's. */
export const MARKETPLACE_FOLDERS: readonly string[] = ['.github/plugin', '.claude-plugin', '.plugin', '.'];
