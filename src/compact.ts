/** The items that are there, so that a list can be written with `condition && item`. */
export function compact<T>(...items: readonly (T | false | undefined)[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}
