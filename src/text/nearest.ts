import { distance } from 'fastest-levenshtein';

const MAX_NAME_LENGTH = 200;

/** The known names that `name` may be a slip for, closest first. */
export function nearestNames(name: string, known: Iterable<string>, limit = 3): string[] {
  const wanted = name.slice(0, MAX_NAME_LENGTH).toLowerCase();
  const allowed = Math.max(2, wanted.length / 3);
  return [...new Set(known)]
    .map((candidate) => {
      const lower = candidate.toLowerCase();
      const edits = distance(wanted, lower);
      return { candidate, edits, isNear: edits <= allowed || (wanted.length > 3 && lower.includes(wanted)) };
    })
    .filter(({ isNear }) => isNear)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, limit)
    .map(({ candidate }) => candidate);
}
