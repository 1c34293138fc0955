// Codex's `rules/*.rules` in each layer of its configuration, and the rules in its requirements.
import path from 'node:path';
import * as z from 'zod';
import type { DeadRule } from '../../../approvals/approval';
import type { Installation } from '../../../installation/installation';
import type { Disk, TextFile } from '../../../loading/disk';
import { byteOrderMark, wrongEncoding } from '../../../loading/findings/encoding';
import type { Finding } from '../../../loading/findings/finding';
import type { StartFault } from '../../../loading/findings/start-fault';
import type { CodexConfig } from '../config';
import { codexHome } from '../home';
import type { Requirements } from '../requirements';
import { mistake, neverMatches, ruleOf, type PrefixRule, type RuleSet } from './prefix-rule';
import { readScript } from './starlark';

export interface Rules extends RuleSet {
  readonly dead: readonly DeadRule[];
  /** The places from which on a file could not be read here, so that it may hold more rules. */
  readonly unread: readonly { readonly file: string; readonly line: number }[];
  readonly fault?: StartFault;
}

const OTHER_FUNCTIONS = ['host_executable', 'network_rule'];
const executableSchema = z.object({ name: z.string(), paths: z.array(z.string()) });

/** Prefixes that let anything run. Older versions offered to allow them, so Codex clears them out of a home once. */
const TOO_BROAD =
  /^(rm|git|sudo|env|(\/bin\/)?(ba|z)?sh( -l?c)?|(da|k|fi)sh( -c)?|python3?( -c?)?|py( -3|thonw|w|py3?)?|(node(js)?|bun|perl|ruby|lua|julia)( -e)?|deno( eval)?|(bun|p?npm|yarn) run|php( -r)?|Rscript|osascript|(pwsh|powershell(\.exe)?)( -(c|Command|File|EncodedCommand))?|cmd(\.exe)?( \/[ck])?)$/;
const AS_CODEX_WRITES = /^prefix_rule\(pattern=\[.*\], decision="allow"\)$/;

export async function readRules(
  { layers, requirements }: CodexConfig,
  installation: Installation,
  disk: Disk,
): Promise<Rules> {
  const files = layers.map(async ({ folder, untrusted }) => {
    const top = path.join(folder, 'rules');
    return Promise.all(
      (await disk.walk(top, { depth: 1 })).map(async (file): Promise<Partial<Rules>> => {
        const text = await disk.read(file);
        if ('failure' in text) return file.endsWith('.rules') && !untrusted ? { unread: [{ file, line: 1 }] } : {};
        const ignored = await whyIgnored(file, top, untrusted, disk);
        if (!ignored) return rulesIn(text);
        return /^prefix_rule\(/m.test(text.text) ? { dead: [{ file, line: 1, ...ignored }] } : {};
      }),
    );
  });
  const parts = (await Promise.all(files)).flat();
  const home = codexHome(installation);
  const wasCleared = await disk.exists(path.join(home, '.sandbox_migration'));
  const marked = (rule: PrefixRule): PrefixRule => ({
    ...rule,
    isRemovedAtStart:
      !wasCleared &&
      rule.written.file === path.join(home, 'rules/default.rules') &&
      AS_CODEX_WRITES.test(rule.written.text) &&
      TOO_BROAD.test(rule.pattern.join(' ')),
  });
  return {
    rules: [...requiredRules(requirements), ...parts.flatMap(({ rules = [] }) => rules.map(marked))],
    executables: parts.flatMap(({ executables = [] }) => executables),
    dead: parts.flatMap(({ dead = [] }) => dead),
    unread: parts.flatMap(({ unread = [] }) => unread),
    fault: parts.find(({ fault }) => fault)?.fault,
  };
}

async function whyIgnored(
  file: string,
  top: string,
  untrusted: string | undefined,
  disk: Disk,
): Promise<Pick<DeadRule, 'message' | 'fix'> | undefined> {
  const ignored = (cause: string, fix: string) => ({
    message: `Codex ignores the rules in ${path.basename(file)}, because ${cause}.`,
    fix,
  });
  if (!file.endsWith('.rules')) return ignored('its name does not end in .rules', 'Rename it.');
  if (path.dirname(file) !== top) return ignored('it lies in a subfolder', 'Move it up into rules.');
  if (await disk.isLink(file)) return ignored('it is a link', 'Put the file itself there.');
  return untrusted === undefined
    ? undefined
    : ignored('the project is not trusted', 'Start Codex there and answer that you trust it.');
}

function rulesIn(text: TextFile): Partial<Rules> {
  const { file } = text;
  const stops = (cause: Finding): Partial<Rules> => ({
    fault: { file, cause },
    dead: [{ file, line: cause.line ?? 1, message: `${cause.message} Codex does not start.`, fix: cause.fix }],
  });
  if (text.encoding !== 'utf-8') return stops(wrongEncoding(text));
  if (text.hadBom) return stops(byteOrderMark());
  const { calls, stop } = readScript(text.text);
  if (stop?.isMistake) return stops(mistake('It has a syntax error.', stop.line));
  const rules: PrefixRule[] = [];
  for (const call of calls.filter(({ name }) => !OTHER_FUNCTIONS.includes(name))) {
    const rule = ruleOf(call, file);
    if ('code' in rule) return stops(rule);
    rules.push(rule);
  }
  const executables = calls.flatMap(({ args }) => executableSchema.safeParse(Object.fromEntries(args)).data ?? []);
  return { rules, executables, dead: rules.flatMap(neverMatches), unread: stop && [{ file, line: stop.line }] };
}

function requiredRules({ file, rules }: Requirements): PrefixRule[] {
  if (!file || !rules) return [];
  return rules.prefix_rules.map(({ pattern, decision, justification }, index) => ({
    pattern,
    decision: decision === 'forbidden' ? decision : 'prompt',
    justification,
    written: {
      text: `pattern ${pattern.map((choices) => choices.join('|')).join(' ')}, decision = "${decision}"`,
      file: file.file,
      line: file.lineOf(['rules', 'prefix_rules', index]),
    },
  }));
}
