import { compact } from '../../compact';
import { knownProgram } from '../../shell/known-programs';
import type { Phrasing } from '../phrasing';
import { inMeantParts, isForLanguages, namesPart, partWordsOf } from './project-parts';
import { commandEntry, type ShellFit, type ShellScope } from './shell-scope';

/** A verb, a package's name alone or as "the NAME package", and perhaps where or how. */
const REQUEST =
  /\b(add|install|remove|uninstall|update|upgrade|bump) (the )?(@?[a-z](?:[\w./-]{0,200}\w)?)( (?:package|library|dependency|gem))?( (?:as|for|from|in|into|to)\b.*?)?[.?!]?$/;
const NO_PACKAGE =
  /^(an?|it|this|that|them|all|everything|deps|dependencies|requirements|(package|gem|module|extension|plugin|skill|server|hook|update)s?)$/;
const RUNTIME = /^(node|nodejs|python3?|java|ruby|rust|golang|php|vscode)$/;
const AS_DEPENDENCY = /dependenc|\b(deps?|packages?|requirements|gemfile|pyproject)\b/;
/** Anywhere else, as in "remove lodash from this file", the need is for an edit. */
const IN_PROJECT = /^$|\b(project|repo|repository|app|workspace|latest|newest|version)$/;
const VERSION = /(?<= to (?:version )?v?)\d[\d.]*$/;

/** The command for a need that names one package: "install zod", "upgrade react to 19". */
export function packageFits(phrasing: Phrasing, scope: ShellScope): ShellFit[] {
  const [, verb = '', article, name = '', noun, rest = ''] = REQUEST.exec(phrasing.text.toLowerCase()) ?? [];
  if (verb !== phrasing.words[0] || NO_PACKAGE.test(name) || RUNTIME.test(name) || knownProgram(name)) return [];
  const isNew = verb === 'add' || verb === 'install';
  const version = VERSION.exec(rest)?.[0];
  const isDependency = AS_DEPENDENCY.test(rest);
  // In "add the charting library", the word may only say what the package is for.
  if (isNew ? (article ?? noun) : article && !noun) return [];
  const place = rest.split(' ');
  const all = scope.shell.toolchains
    .filter(({ commands }) => commands.add)
    .sort((a, b) => Number(a.language === 'node') - Number(b.language === 'node'))
    .map((each) => ({ ...each, partWords: partWordsOf(each.package), languages: compact(each.language) }));
  const named = all.filter((each) => each.package && namesPart(place, each, scope));
  if (verb !== 'install' && !isDependency && !version && !IN_PROJECT.test(rest) && named.length === 0) return [];

  const meant = named.length > 0 ? named : inMeantParts(all, place, scope);
  const fits = (named.length > 0 ? named : all).flatMap((toolchain) => {
    const { languages, commands, dependencies } = toolchain;
    const isDeclared = dependencies?.names.has(name) === true;
    const toUpdate = version ? dependencies?.pin?.replace('VERSION', version) : dependencies?.update;
    const command = isNew ? commands.add : /^(remove|uninstall)$/.test(verb) ? commands.remove : toUpdate;
    if (!command || !(isDeclared || (meant.includes(toolchain) && isForLanguages(place, languages)))) return [];
    return { item: commandEntry(command.replace('NAME', name), toolchain.folder, scope), isDeclared };
  });
  const declared = fits.filter(({ isDeclared }) => isDeclared);
  if (declared.length > 0) return declared.map(({ item }) => ({ item, fit: 'sure' }));
  // "Add search to the app" may ask for a feature, and a name alone does not tell a package's language.
  const isSure = (verb === 'install' || (isNew && isDependency)) && fits.length === 1;
  const isLikely = verb.endsWith('install') || verb === 'upgrade' || (isNew && rest !== '');
  return fits
    .filter(({ item }) => isSure || (isLikely && item.state === 'on'))
    .map(({ item }) => ({ item, fit: isSure ? 'sure' : 'close' }));
}
