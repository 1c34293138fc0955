import { stemmer } from 'stemmer';

const IRREGULAR: ReadonlyMap<string, string> = new Map(
  `began:begin broke:break broken:break built:build caught:catch children:child chose:choose chosen:choose found:find
  gave:give given:give held:hold hid:hide hidden:hide indices:index kept:keep known:know lost:lose made:make paid:pay
  ran:run sent:send shown:show taken:take threw:throw thrown:throw took:take written:write wrote:write aliases:alias
  statuses:status licence:license licences:license catalogue:catalog`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const MAX_REMEMBERED_STEMS = 50_000;
/** Identifiers are made of the same few words, and stemming is the slowest step of indexing them. */
const stems = new Map<string, string>();

/** The Porter stem of a lower-case word, with the forms joined that Porter leaves apart. */
export function stem(word: string): string {
  let known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
  stems.set(word, (known = stemAnew(word)));
  return known;
}

function stemAnew(word: string): string {
  const american = (IRREGULAR.get(word) ?? word)
    .replace(/(?<=.{2}(?:[lmnt]|[aeo]r)[iy])s(?=(?:e[drs]?|ing|ations?)$)/, 'z')
    .replace(/(?<=.{3})our(?=s?$|ed$|ing$|ite)/, 'or');
  // Porter has `deploi` for deploy but `deploy` for deployment, and `notifi` for notify but `notif` for notification.
  return stemmer(american)
    .replace(/(?<=.{3})y$/, 'i')
    .replace(/(?<=.{3}if)i$/, '');
}
