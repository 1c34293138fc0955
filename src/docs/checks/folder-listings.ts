import path from 'node:path';
import { namesIn } from '../files/names-in';

/** The configuration of a site generator, which marks its folder as the root of a site. */
const SITE_CONFIG =
  /^(?:(?:astro|docusaurus|next|nuxt|svelte|rspress|eleventy|vocs)\.config\.\w+|gatsby-config\.\w+|\.eleventy\.js|\.vitepress|\.vuepress|(?:mkdocs|_config|_quarto|antora)\.ya?ml|hugo\.\w+|(?:book|zensical)\.toml|(?:mint|docfx)\.json|conf\.py)$/;

interface FolderListing {
  readonly names: ReadonlySet<string>;
  readonly byLowerCase: ReadonlyMap<string, string>;
  readonly isSiteRoot: boolean;
}

/** Looks for files by listing folders, which gives the same answer whether or not the disk ignores letter case. */
export class FolderListings {
  private readonly listings = new Map<string, FolderListing>();

  /** Paths are relative to `root`, with `/`. */
  constructor(private readonly root: string) {}

  /** The path as the disk spells it, if it exists in any letter case. */
  find(file: string): string | undefined {
    let found = '.';
    for (const wanted of file.split('/')) {
      const { names, byLowerCase } = this.of(found);
      const name = names.has(wanted.normalize()) ? wanted : byLowerCase.get(wanted.normalize().toLowerCase());
      if (name === undefined) return undefined;
      found = path.posix.join(found, name);
    }
    return found;
  }

  isSiteRoot(folder: string): boolean {
    return this.of(folder).isSiteRoot;
  }

  private of(folder: string): FolderListing {
    let listing = this.listings.get(folder);
    if (!listing) {
      const names = ['.', '..', ...namesIn(path.join(this.root, folder))].map((name) => name.normalize());
      const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
      listing = { names: new Set(names), byLowerCase, isSiteRoot: names.some((name) => SITE_CONFIG.test(name)) };
      this.listings.set(folder, listing);
    }
    return listing;
  }
}
