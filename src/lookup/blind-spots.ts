import type { Roster } from '../agents/roster';
import type { Installation } from '../installation/installation';
import type { Customizations } from '../loading/customizations';
import { entriesOf, type Kind } from '../manifest/manifest';
import { listed, oneLine } from '../text/markdown';
import type { Surroundings } from './routes/collect';

const MAX_NAMED = 5;

/** What keeps an answer from saying that nothing of a kind exists. A `--tools` file is the caller's whole view. */
export function missingFromView(kind: Kind | undefined, roster: Roster, { app, toolView }: Installation): string[] {
  const { asking, isUnrecognized } = roster;
  if (kind === undefined || kind === 'tool') {
    const isKnown = toolView === 'given' || (asking ? asking.tools : toolView === 'registry' && !isUnrecognized);
    return isKnown ? [] : ['The caller’s built-in tools cannot be seen from here: it knows them itself.'];
  }
  const isEditors = kind === 'command' || kind === 'setting' || kind === 'extension';
  return isEditors && app.surface !== 'editor' ? [`Outside the editor, its ${kind}s cannot be seen.`] : [];
}

/** Where else an answer may hide, a sentence each. */
export function hidingPlaces(
  kind: Kind | undefined,
  { manifest, roster, workbench, terminal }: Surroundings,
  { files }: Customizations,
): string[] {
  const resting = entriesOf(manifest, 'server')
    .filter(({ started, isForOthers, source }) => !started && !isForOthers && source.type !== 'extension')
    .filter(({ harnesses }) => harnesses[roster.asking?.id ?? ''] !== false)
    .map(({ name }) => oneLine(name, 40));
  const mayBeServers = kind === undefined || kind === 'tool' || kind === 'server';
  const brokenServerFiles = files.flatMap(({ kind: fileKind, path, problems }) => {
    const error = fileKind === 'server' && problems.find(({ severity }) => severity === 'error');
    return error ? `${path}:${error.line} may hide servers. ${error.message}` : [];
  });
  const brokenScriptFiles = (terminal?.shell.problems ?? []).map(
    ({ file, line, message }) => `${file}:${line} may hide scripts. ${message}`,
  );
  return [
    ...(mayBeServers && resting.length > 0
      ? [`The tools of these MCP servers are not known: ${listed([...new Set(resting)], MAX_NAMED)}.`]
      : []),
    ...[...brokenServerFiles, ...brokenScriptFiles].slice(0, MAX_NAMED),
    ...(workbench?.blindSpots ?? []),
  ];
}
