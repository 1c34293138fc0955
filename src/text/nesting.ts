/** How deep YAML or TOML nests, by brackets, list marks or indents. Their parsers recurse, so measure this first. */
export function nestingDepth(source: string): number {
  let open = 0;
  let deepest = 0;
  for (const [mark, indent] of source.matchAll(/[[\]{}]|(?:[-?] +)+|^( +)/gm)) {
    if ('[{'.includes(mark)) open += 1;
    else if (']}'.includes(mark)) open = Math.max(0, open - 1);
    deepest = Math.max(deepest, open, indent ? indent.length / 4 : mark.split(/ +/).length - 1);
  }
  return deepest;
}
