import ignore, { type Ignore } from 'ignore';

/** The `.gitignore` files of a source. Paths are relative to its folder, and a folder's ends with `/`. */
export class GitIgnores {
  private readonly byFolder = new Map<string, Ignore>();

  add(folder: string, text: string): void {
    this.byFolder.set(folder, ignore({ allowRelativePaths: true }).add(text));
  }

  /** Whether Git ignores the path. The nearest `.gitignore` that has a rule for it decides. */
  match(path: string): boolean {
    if (path.startsWith('../')) return false;
    const starts = [0, ...Array.from(path.matchAll(/\/(?=.)/g), ({ index }) => index + 1)];
    for (const start of starts.reverse()) {
      const verdict = this.byFolder.get(path.slice(0, start))?.test(path.slice(start));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }
}
