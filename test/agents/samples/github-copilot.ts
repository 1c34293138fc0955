// The scenes of Local and Copilot, which read the same places and are checked together.
import path from 'node:path';
import { DEFAULT_AGENTS } from '../../../src/compatibility';
import { extensionOf } from '../../support/installation';
import type { ModelRequest } from '../../support/model';
import type { LoadingCase } from '../conformance/driver';
import { HOOKS, onStart, PLUGIN_RECORDS, PLUGINS, servers, SERVERS, SERVERS_UNDER_WRONG_KEYS } from './json';
import {
  each,
  forAllFiles,
  FRONT_MATTER,
  INDIRECT,
  MISREAD,
  ODD_SINGLETONS,
  PAST_IMPORTS,
  PLACES,
  plain,
  PROMPTS,
} from './markdown';

export const ENV = { SAMPLE: 'expanded', COPILOT_SKILLS_DIRS: 'listed', COPILOT_CUSTOM_INSTRUCTIONS_DIRS: 'notes' };

/** The folders of the home that the scenes write to. */
export const HOME_FOLDERS = ['.copilot', '.claude', '.agents'];

export const EXTENSION = {
  'package.json': {
    name: 'samples',
    publisher: 'fixture',
    version: '1.0.0',
    engines: { vscode: '*' },
    contributes: {
      chatSkills: [{ path: 'on/SKILL.md' }, { path: 'off/SKILL.md', when: 'config.samples.more' }],
      chatAgents: [{ path: 'helper.agent.md' }],
      chatInstructions: [{ path: 'rules.instructions.md' }],
    },
  },
  'on/SKILL.md': plain.replaceAll('@@', 'mk990xq'),
  'off/SKILL.md': plain.replaceAll('@@', 'mk991xq'),
  'helper.agent.md': plain.replaceAll('@@', 'mk992xq'),
  'rules.instructions.md': forAllFiles.replaceAll('@@', 'mk993xq'),
};

export const surroundings = () => ({
  env: ENV,
  extensions: [extensionOf('fixture.samples', EXTENSION['package.json'], EXTENSION)],
});

/** `expanded` is how this agent fills in the variables of the servers' arguments. */
export function loadingCases(workspace: string, expanded: RegExp[]) {
  const cases: LoadingCase[] = [
    {
      title: 'front matter, places, hooks, servers and plugins',
      samples: { ...FRONT_MATTER, ...PLACES, ...HOOKS, ...SERVERS, ...PLUGINS },
      support: PLUGIN_RECORDS,
      minSamples: 300,
      minFixed: 100,
      seen: expanded,
    },
    {
      title: 'prompts, and odd forms of the files that a workspace has one of',
      samples: { ...PROMPTS, ...ODD_SINGLETONS, ...SERVERS_UNDER_WRONG_KEYS },
      minFixed: 3,
    },
    {
      title: 'settings, imports and links',
      samples: {
        ...each(plain, 'team/skills/@@/SKILL.md .claude/skills/@@/SKILL.md extra/@@/SKILL.md team/agents/@@.agent.md'),
        ...each(forAllFiles, 'team/rules/a/@@.instructions.md CLAUDE.md packages/web/AGENTS.md'),
        ...each(plain, 'listed/@@/SKILL.md developed/skills/@@/SKILL.md'),
        ...each(forAllFiles, 'notes/@@.instructions.md'),
        ...INDIRECT,
        ...MISREAD,
        '.github/skills/off/SKILL.md': plain.replace('n-@@', 'off'),
        'absolute/@@.agent.md': plain,
        '.claude/settings.json': onStart,
        'team/plugin/skills/@@/SKILL.md': plain,
        '.github/mcp.json': servers(undefined, { fallback: {} }),
        '~/.copilot/mcp-config.json': servers('mcpServers', { personal: {}, off: {}, unwanted: {} }),
      },
      seen: [/Cut mk\w+(?! #here)\b/, /^(?![^]*The ninth import)/],
      support: {
        ...PAST_IMPORTS,
        'developed/.plugin/plugin.json': '{}',
        '.github/copilot/settings.json': JSON.stringify({ disabledMcpServers: ['unwanted'] }),
        '~/.copilot/settings.json': JSON.stringify({
          skillDirectories: ['{workspace}/extra'],
          disabledSkills: ['off'],
          disabledMcpServers: ['off'],
        }),
      },
      settings: {
        'chat.agentSkillsLocations': { 'team/skills': true, '.claude/skills': false },
        'chat.agentFilesLocations': { 'team/agents': true, [path.join(workspace, 'absolute')]: true },
        'chat.instructionsFilesLocations': { 'team/rules': true },
        'chat.pluginLocations': { 'team/plugin': true },
        'chat.useClaudeMdFile': false,
        'chat.useClaudeHooks': true,
        'chat.useNestedAgentsMdFiles': true,
        'chat.mcp.discovery.enabled': { copilot: true },
      },
    },
  ];
  return { inPlay: DEFAULT_AGENTS, cases };
}

/** The system prompt and the tools. The rest holds a listing of the workspace, whose names are marked too. */
export function standingText({ body }: ModelRequest) {
  return JSON.stringify([body.messages.filter(({ role }: any) => role === 'system'), body.tools]);
}
