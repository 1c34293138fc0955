interface Dialect {
  readonly platform: NodeJS.Platform;
}

/** One argument that no shell of the platform takes for more than text. */
export function shellWord(word: string, { platform }: Dialect): string {
  if (/^[\w/.][\w@./:-]*$/.test(word)) return word;
  // Double quotes are all that cmd knows, and within them it expands % and ! while PowerShell expands $ and `.
  if (platform === 'win32' && !/["%!$`“”„]/.test(word)) return `"${word}"`;
  return `'${platform === 'win32' ? word.replace(/['‘’‚‛]/g, '$&$&') : word.replaceAll("'", `'\\''`)}'`;
}

/** A command line in which no word but a flag is more than text. */
export function shellLine(words: readonly string[], dialect: Dialect): string {
  return words.map((word) => (/^-[\w-]*$/.test(word) ? word : shellWord(word, dialect))).join(' ');
}
