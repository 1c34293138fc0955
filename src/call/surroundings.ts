import { compact } from '../compact';
import { displayPath } from '../files/paths';
import type { Findable } from '../lookup/listings';
import { filesIn, type Phrasing } from '../lookup/phrasing';
import { chatLimits } from '../lookup/routes/chat-limits';
import { standingOf, type ItemRoute, type Surroundings } from '../lookup/routes/collect';
import { entriesOf, type Kind, type Obstacle } from '../manifest/manifest';
import { oneLine } from '../text/markdown';
import { commandReach } from '../workbench/reach';
import type { Call } from './call';

const WORKBENCH_KINDS: readonly (Kind | undefined)[] = [undefined, 'command', 'setting'];
const FLAG_WORD = /^(force|hard)$/;
const MAX_APPROVALS = 8;

/** What the calling chat has to meet a need with. */
export async function surroundingsOf(call: Call, kind: Kind | undefined): Promise<Surroundings> {
  const { host, roster, installation, caller } = call;
  const [manifest, workbench, shell, session, customizations] = await Promise.all([
    call.manifest(),
    WORKBENCH_KINDS.includes(kind) ? call.workbench() : undefined,
    call.shell(),
    call.session(),
    call.customizations(),
  ]);
  const known = {
    manifest,
    workbench,
    roster,
    limit: chatLimits(roster.asking, session, customizations),
    reach: workbench
      ? commandReach(workbench, host.paletteConditionsOf(installation.extensions), installation)
      : () => false,
  };
  if (!shell) return known;
  const terminals = entriesOf(manifest, 'tool')
    .filter(
      ({ capabilities, harnesses }) =>
        capabilities.some(({ id }) => id === 'shell.run') && harnesses[roster.asking?.id ?? ''] !== false,
    )
    .map((tool) => standingOf(tool, known));
  const best =
    terminals.find(({ obstacle, doubt }) => !obstacle && !doubt) ??
    terminals.find(({ obstacle }) => !obstacle) ??
    terminals[0];
  if (!best && installation.toolView === 'registry' && roster.subject?.isEditorNative) return known;
  // Whoever runs the command line has a shell. Of a client whose tools are unknown, that is not known.
  const unknown = { doubt: caller.chat && 'It needs a terminal, and whether you have one is not known.' };
  return { ...known, terminal: { ...(best ?? unknown), shell } };
}

/** A command or file that the agent's approval rules deny is an obstacle for its route. */
export async function withDenials(routes: readonly ItemRoute[], phrasing: Phrasing, call: Call): Promise<ItemRoute[]> {
  const ofFile = await fileDenial(phrasing, call);
  if (ofFile) return routes.map((route) => (route.via === 'person' ? route : { ...route, obstacle: ofFile }));
  const checked = routes
    .filter(({ via, obstacle, fit }) => via === 'shell' && !obstacle && fit !== 'loose')
    .slice(0, MAX_APPROVALS);
  return Promise.all(
    routes.map(async (route) => {
      const lines = checked.includes(route) ? commandLines(route.item, phrasing) : [];
      const approvals = await Promise.all(lines.map(async (line) => ({ line, ...(await call.approval(line)) })));
      const denied = approvals.find(({ decision }) => decision === 'deny');
      if (!denied) return route;
      const reason = compact(`The approval rules deny ${oneLine(denied.line, 100)}.`, denied.reason).join(' ');
      return { ...route, obstacle: { reason, fix: 'The person can run it, or change the rule.' } };
    }),
  );
}

async function fileDenial(phrasing: Phrasing, call: Call): Promise<Obstacle | undefined> {
  const action = (['read', 'write'] as const).find((each) => phrasing.capabilities[0]?.meaning === `file.${each}`);
  // Of two files, it is not known which is read and which is changed.
  const [file, ...others] = filesIn(phrasing);
  if (!action || !file || others.length > 0) return undefined;
  const rule = (await call.approvalPolicy())?.fileDeniedBy?.(action, file);
  if (!rule) return undefined;
  const place = rule.file ? ` in ${displayPath(rule.file, call.installation.places)}` : '';
  return { reason: `The rule ${rule.text}${place} denies ${file}.`, fix: 'The person can do it, or change the rule.' };
}

/** A rule mostly names a program's subcommand and flags, which the need's words stand for: "commit and force push". */
function commandLines(item: Findable, { text, words: all }: Phrasing): string[] {
  const command = 'command' in item ? item.command : undefined;
  if (!command) return [];
  if (item.kind !== 'program' || command.includes(' ')) return [command];
  const words = all.filter((word) => !FLAG_WORD.test(word));
  const verbs = words.filter((_, at) => at === 0 || ['and', 'then', item.name].includes(words[at - 1] ?? ''));
  const flags =
    text.match(/(?<=\s)--?[a-z][\w-]*/g) ?? all.filter((word) => FLAG_WORD.test(word)).map((word) => `--${word}`);
  return [command, ...verbs.map((verb) => [command, verb, ...flags].join(' '))];
}
