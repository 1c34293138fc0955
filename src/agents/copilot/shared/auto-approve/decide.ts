import path from 'node:path';
import { strictest, type Approval } from '../../../../approvals/approval';
import type { ShellLine, SimpleCommand } from '../../../../approvals/shell-line';
import { rootOf } from '../../../../files/paths';
import type { Places } from '../../../../installation/installation';
import { deadTerminalRules } from './dead-rules';
import { AUTO_APPROVE, entryText, isRegexKey, keyFor, type TerminalRule, type TerminalSettings } from './rules';

const ENABLE = 'chat.tools.terminal.enableAutoApprove';
const ALLOW_EVERYTHING = 'chat.tools.global.autoApprove';
const BLOCK_WRITES = 'chat.tools.terminal.blockDetectedFileWrites';

/** What the editor's settings make of a line. `otherwise` may allow a command that no rule matches. */
export function decideBySettings(
  line: ShellLine,
  settings: TerminalSettings,
  places: Places,
  otherwise?: (command: SimpleCommand) => Approval | undefined,
): Approval {
  const { rules, valueOf, asRule } = settings;
  if (valueOf(ALLOW_EVERYTHING) === true) {
    const change = `Set ${ALLOW_EVERYTHING} to false.`;
    return { decision: 'allow', rule: asRule(ALLOW_EVERYTHING), reason: 'A setting allows every tool.', change };
  }
  if (valueOf(ENABLE) === false) {
    const change = `Set ${ENABLE} to true. An organization’s policy may hold it.`;
    return { decision: 'ask', rule: asRule(ENABLE), reason: 'A setting turns all rules off.', change };
  }
  if (line.features.has('assignment')) {
    const change = 'No rule can allow it. Set the variable in a script, and allow the script.';
    return { decision: 'ask', reason: 'A line that sets a variable always asks.', change };
  }

  // Of two rules that agree, the one that the person wrote is the one to name.
  const matching = (text: string, approves: boolean, isLine = false): TerminalRule | undefined =>
    rules
      .filter((rule) => rule.approves === approves && rule.matchesWholeLine === isLine && rule.pattern?.test(text))
      .sort((a, b) => Number(!a.written) - Number(!b.written))[0];
  const texts = line.commands.map(({ text }) => ({ text, isLine: false }));
  for (const { text, isLine } of [...texts, { text: line.text, isLine: true }]) {
    const refusing = matching(text, false, isLine);
    if (refusing) return refusedBy(refusing, text, matching(text, true, isLine));
  }
  const byCommand = strictest(
    line.commands.map((command) => {
      const allowing = matching(command.text, true);
      return allowing ? allowedBy(allowing, command.text) : (otherwise?.(command) ?? unmatched(command, rules));
    }),
  );
  const forLine = byCommand.decision === 'ask' ? matching(line.text, true, true) : undefined;
  const approval = forLine ? allowedBy(forLine, line.text) : byCommand;
  return (approval.decision === 'allow' && blockedWrite(line, settings, places)) || approval;
}

function allowedBy(rule: TerminalRule, text: string): Approval {
  const value = rule.matchesWholeLine ? { approve: false, matchCommandLine: true } : false;
  return {
    decision: 'allow',
    rule: rule.written,
    reason: `${text} matches ${nameOf(rule)}.`,
    change: `To be asked, put ${entryText(keyFor(text), value)} in the setting ${AUTO_APPROVE}.`,
  };
}

function refusedBy(rule: TerminalRule, text: string, overruled: TerminalRule | undefined): Approval {
  // Outside the editor, a default's pattern is not known by its real key.
  const removal = rule.written
    ? `remove ${rule.written.text}`
    : isRegexKey(rule.key)
      ? 'set that default’s key to null'
      : `put ${entryText(rule.key, null)}`;
  const addition = overruled ? '' : ` and put ${entryText(keyFor(text), true)}`;
  return {
    decision: 'ask',
    rule: rule.written,
    reason: `${text} matches ${nameOf(rule)}, and false wins over ${overruled?.written?.text ?? 'any true'}.`,
    change: `In the setting ${AUTO_APPROVE}, ${removal}${addition}.`,
  };
}

function unmatched({ text, words: [program = ''] }: SimpleCommand, rules: readonly TerminalRule[]): Approval {
  const related = rules.filter(({ key, written }) => written && key.includes(program));
  const dead = deadTerminalRules(related);
  const missing = related.flatMap(({ written }) =>
    written && !dead.some(({ file, line }) => file === written.file && line === written.line) ? written.text : [],
  );
  return {
    decision: 'ask',
    reason: `No rule matches ${text}.`,
    change: `Put ${entryText(keyFor(text), true)} in the setting ${AUTO_APPROVE}.`,
    notes: [
      ...dead.slice(0, 3).map(({ message, fix }) => `${message} ${fix}`),
      ...(missing.length > 0 ? [`These do not match it: ${missing.slice(0, 5).join(', ')}.`] : []),
    ],
  };
}

function nameOf({ key, approves, written }: TerminalRule): string {
  if (written) return 'a rule';
  return isRegexKey(key) ? 'a default pattern of the editor' : `the default ${entryText(key, approves)}`;
}

function blockedWrite(line: ShellLine, { valueOf, asRule }: TerminalSettings, places: Places): Approval | undefined {
  const blocked = valueOf(BLOCK_WRITES) ?? 'outsideWorkspace';
  const editedInPlace = line.commands.flatMap(({ words: [program, ...args] }) =>
    program === 'sed' && args.some((arg) => /^(-\w*i|--in-place)/.test(arg)) ? args.slice(-1) : [],
  );
  const isOutside = (file: string): boolean =>
    file !== '/dev/null' &&
    (/[$(){}`~%]/.test(file) || !rootOf(path.resolve(places.roots[0]?.path ?? '', file), places));
  const file = [...line.writes, ...editedInPlace].find((each) => blocked === 'all' || isOutside(each));
  if (file === undefined || blocked === 'never') return undefined;
  return {
    decision: 'ask',
    rule: blocked === 'all' ? asRule(BLOCK_WRITES) : undefined,
    reason: `It writes to ${file}${blocked === 'all' ? '' : ', which is not known to be in the workspace'}.`,
    change: `Leave that out, or change the setting ${BLOCK_WRITES}.`,
  };
}
