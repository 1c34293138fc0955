import { CacheFile, removeOldCacheFiles } from '../files/cache-file';
import { SourceCache } from '../files/source-cache';
import { LibraryTerms } from '../index/library-terms';
import { SourceIndex } from '../index/source-index';
import type { DocsSource } from '../sources/source';

/** How many indexes stay in memory beyond those that every search needs: libraries', and other agents'. */
const SPARE_INDEXES = 30;

/** The indexes in memory, and the cache folder behind them. */
export class Indexes {
  /** Least recently used first. */
  private readonly open = new Map<string, SourceIndex>();
  private readonly termsByWorkspace = new Map<string, LibraryTerms>();
  private isTidied = false;

  /** `build` changes whenever the code does. */
  constructor(
    readonly folder: string,
    private readonly build: string,
  ) {}

  get namesInUse(): Set<string> {
    return new Set([...this.open.values()].map(({ files }) => files.source.name));
  }

  of(source: DocsSource): SourceIndex {
    const key = JSON.stringify(source);
    const index = this.open.get(key) ?? this.create(source);
    this.open.delete(key);
    this.open.set(key, index);
    return index;
  }

  libraryTerms(workspaces: readonly DocsSource[]): LibraryTerms {
    const name = JSON.stringify(['libraries', workspaces.map(({ folder, exclude }) => [folder, exclude])]);
    const terms =
      this.termsByWorkspace.get(name) ??
      new LibraryTerms(new CacheFile(this.folder, name, this.build), async (library, job) => {
        const index = this.create(library);
        await index.update(job);
        await index.save();
        return index.dictionary.startingWith('');
      });
    this.termsByWorkspace.set(name, terms);
    return terms;
  }

  /** Writes the indexes that have changed enough, and frees those that were not used of late. It never fails. */
  async save(sourcesInUse: number): Promise<void> {
    for (const index of [...this.open.values()]) await index.save();
    for (const [key, index] of [...this.open].slice(0, -(sourcesInUse + SPARE_INDEXES))) {
      index.files.close();
      this.open.delete(key);
    }
    if (this.isTidied) return;
    this.isTidied = true;
    await removeOldCacheFiles(this.folder);
  }

  private create(source: DocsSource): SourceIndex {
    // Every project that has this version of a library shares its cache file.
    const name = JSON.stringify([source.kind === 'library' ? source.name : source.folder, source.include]);
    return new SourceIndex(new SourceCache(source), new CacheFile(this.folder, name, this.build));
  }
}
