import type { FindingRow } from '../row';
import { hook, json } from './samples';

/** Findings on hooks and their scripts. */
export const HOOKS_ROWS = {
  'unknown-event': {
    title: 'a hook event that does not exist',
    explanation:
      'Usual events are `SessionStart`, `UserPromptSubmit`, `PreToolUse`, `PostToolUse`, `PreCompact`, `SubagentStart`, `SubagentStop` and `Stop`.',
    severity: 'error',
    effect: 'blocks',
    message: 'There is no event named {event}.',
    fix: 'Rename it to {near}.',
    sample: json('.github/hooks/a.json', { hooks: { PreTool: [{ command: 'true' }] } }),
  },
  'invalid-hook': {
    title: 'a hook that cannot run',
    explanation: 'Each entry needs a command for this platform.',
    severity: 'error',
    effect: 'blocks',
    message: '{event} has a hook that cannot run here.',
    fix: 'Give the event a list of entries such as { "type": "command", "command": "…" }.',
    sample: json('.github/hooks/a.json', { hooks: { Stop: [{ type: 'command' }] } }),
  },
  'dead-matcher': {
    title: 'a hook’s matcher fits no tool',
    explanation:
      'A matcher is tried on the tool’s name alone, with its letter case. `Bash(git *)` is the syntax of approval rules, not of matchers.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The matcher {matcher} never matches, because {cause}.',
    fix: 'Correct the matcher.',
    sample: hook({ matcher: 'Bash(git *)', command: 'true' }),
  },
  'ignored-matcher': {
    title: 'matchers are not read',
    explanation: 'The editor’s own agent runs every hook of an event, whatever its matcher.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The matcher {matcher} is ignored, so the hook runs for every tool.',
    fix: 'Test tool_name in the hook’s script.',
    sample: hook({ matcher: 'Edit', command: 'true' }),
  },
  'missing-script': {
    title: 'the script of a hook or server is not there',
    explanation:
      'A hook then fails on every run, and a failed `PreToolUse` hook may deny the tool call. A server gives no tools. It is no error, because a build may write the script.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The script {name} does not exist, so {user} fails.',
    fix: 'Build or restore it, or correct the path. A relative path starts at the project’s root.',
    sample: hook({ command: './scripts/guard.sh' }),
  },
  'missing-hook-program': {
    title: 'a hook’s program is not installed',
    explanation: 'The shell answers “command not found”. It is a note, because the agent’s own PATH may be longer.',
    severity: 'info',
    effect: 'degrades',
    message: 'The program {name} is not on the PATH here, so {user} probably fails.',
    fix: 'Install {name}, or give its full path.',
    sample: { files: { ...hook({ command: 'no-such-program guard.sh' }).files, 'guard.sh': '' } },
  },
  'not-executable': {
    title: 'a hook’s script lacks the executable bit',
    explanation: 'The shell answers “Permission denied”. Git keeps the bit once it is committed.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The script {name} is not executable, so {user} fails with “Permission denied”.',
    fix: 'Run chmod +x on it, and commit that.',
    sample: { files: { ...hook({ command: './guard.sh' }).files, 'guard.sh': 'exit 0' } },
  },
  'windows-line-ends': {
    title: 'a hook’s script has CRLF line ends',
    explanation: 'Outside Windows, the carriage return becomes a part of the interpreter’s name in the `#!` line.',
    severity: 'warning',
    effect: 'degrades',
    message: 'The script {name} has CRLF line ends, so its interpreter is not found and {user} fails.',
    fix: 'Save it with LF line ends, and keep them with “*.sh text eol=lf” in .gitattributes.',
    sample: { files: { ...hook({ command: './guard.sh' }).files, 'guard.sh': '#!/bin/sh\r\nexit 0\r\n' } },
  },
} satisfies Record<string, FindingRow>;
