// Where Local, the agent loop inside the Copilot Chat extension, looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { isRecord } from '../../../is-record';
import type { FileKind } from '../../../loading/customizations';
import type { TextFile } from '../../../loading/disk';
import { extensionSources } from '../../../loading/editor/extension-files';
import { enabledPaths, ifMcpSwitchedOff, ifSwitchedOff, ifUntrusted } from '../../../loading/editor/switches';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { judgeStandingInstructions } from '../../../loading/markdown/shared-findings';
import { foldersUpward } from '../../../loading/parent-folders';
import { workspaceFiles } from '../../../loading/placement/near-misses';
import type { FileSource, LoadingContext, ServerFormat, ServerSource } from '../../../loading/rules';
import { resolvePaths, type ScopedPath } from '../../../loading/scoped-paths';
import { findFiles } from '../../copilot/shared/editor-files';
import { judgeHooks } from './hooks';
import * as markdown from './markdown';
import { pluginSources } from './plugins';
import { DISCOVERED_FORMAT, EDITOR_FORMAT, PORTABLE_FORMAT } from './servers';

/** The setting that lists the places for each kind, and its default. */
const LOCATIONS = {
  skill: [
    'chat.agentSkillsLocations',
    ['.agents/skills', '.github/skills', '.claude/skills', '~/.agents/skills', '~/.copilot/skills', '~/.claude/skills'],
  ],
  agent: ['chat.agentFilesLocations', ['.github/agents', '.claude/agents', '~/.copilot/agents', '~/.claude/agents']],
  instructions: [
    'chat.instructionsFilesLocations',
    ['.github/instructions', '.claude/rules', '~/.copilot/instructions', '~/.claude/rules'],
  ],
  prompt: ['chat.promptFilesLocations', ['.github/prompts']],
  hook: [
    'chat.hookFilesLocations',
    [
      '.github/hooks',
      '.claude/settings.local.json',
      '.claude/settings.json',
      '~/.copilot/hooks',
      '~/.claude/settings.json',
    ],
  ],
} as const;

/** The files sent with every request, in any letter case, by the setting that switches them. */
const STANDING_INSTRUCTIONS = {
  'github.copilot.chat.codeGeneration.useInstructionFiles': [
    '.github/copilot-instructions.md',
    '~/.copilot/copilot-instructions.md',
  ],
  'chat.useAgentsMdFile': ['AGENTS.md'],
  'chat.useClaudeMdFile': ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md', '~/.claude/CLAUDE.md'],
};

/** Other programs' MCP files, by their key in `chat.mcp.discovery.enabled`. */
const DISCOVERED_SERVERS = {
  copilot: '~/.copilot/mcp-config.json',
  'cursor-workspace': '.cursor/mcp.json',
  'cursor-global': '~/.cursor/mcp.json',
  windsurf: '~/.codeium/windsurf/mcp_config.json',
};

const JUDGES = {
  skill: markdown.judgeSkill,
  agent: markdown.judgeAgent,
  instructions: markdown.judgeInstructions,
  prompt: markdown.judgePrompt,
};

export async function localSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation } = context;
  const withParents = await withParentFolders(context);
  const files = [
    ...locatedSources(withParents),
    ...standingSources(withParents, context),
    ...serverSources(context),
    ...(await pluginSources(context)),
    ...extensionSources(installation, JUDGES, /^local$/),
  ];
  const switches: Partial<Record<FileKind | 'server', Finding[]>> = {
    skill: ifSwitchedOff(installation, 'chat.useAgentSkills'),
    hook: ifSwitchedOff(installation, 'chat.useHooks'),
    server: ifMcpSwitchedOff(installation),
  };
  const isAttaching = installation.editorSetting('chat.includeApplyingInstructions') !== false;
  return files.map((source) => ({
    ...source,
    ...(source.kind === 'instructions' &&
      source.judge === markdown.judgeInstructions &&
      !isAttaching && { judge: markdown.judgeUnattachedInstructions }),
    findings: [...(switches[source.kind] ?? []), ...(source.findings ?? [])],
  }));
}

/** With `chat.useCustomizationsInParentRepositories`, each folder up to the repository's root is searched like a root. */
async function withParentFolders(context: LoadingContext): Promise<LoadingContext> {
  const { installation } = context;
  if (installation.editorSetting('chat.useCustomizationsInParentRepositories') !== true) return context;
  const roots = (await foldersUpward(context, 'repository')).map((folder) => ({
    name: path.basename(folder),
    path: folder,
  }));
  return { ...context, installation: { ...installation, places: { ...installation.places, roots } } };
}

function locatedSources({ installation, disk }: LoadingContext): FileSource[] {
  const { profile, roots } = installation.places;
  const judges = { ...JUDGES, hook: (file: TextFile) => judgeHooks(file, installation.app.platform) };
  return (Object.keys(LOCATIONS) as (keyof typeof LOCATIONS)[]).flatMap((kind) => {
    const [setting, defaults] = LOCATIONS[kind];
    const inProfile = profile && kind !== 'skill' && kind !== 'hook' && path.join(profile, 'prompts');
    const places = [
      ...enabledPaths(installation, setting, defaults),
      ...compact(inProfile).map((folder) => ({ path: folder, scope: 'user' as const, written: '', isOff: false })),
    ];
    return places.map((place) => {
      const isClaudeHook = kind === 'hook' && path.basename(path.dirname(place.path)) === '.claude';
      const findings = [
        ...(place.isOff ? [switchedOff(setting, `Set its folder to true in ${setting}.`)] : []),
        ...(path.isAbsolute(place.written) && kind !== 'instructions' && kind !== 'prompt'
          ? [notRelative(setting)]
          : []),
        ...(isClaudeHook ? ifSwitchedOff(installation, 'chat.useClaudeHooks', false) : []),
        ...(kind === 'hook' ? ifUntrusted(installation, place) : []),
      ];
      const isRoot = roots.some((root) => root.path === place.path);
      const files = findFiles(kind, place.path, isRoot, disk);
      return { kind, scope: place.scope, folder: place.path, files, findings, judge: judges[kind] };
    });
  });
}

function notRelative(setting: string): Finding {
  const fix = 'Write it relative to the workspace, or starting with ~/.';
  return finding('wrong-folder', { message: `Its folder is an absolute path, which ${setting} does not take.`, fix });
}

function standingSources({ installation, disk }: LoadingContext, inWorkspace: LoadingContext): FileSource[] {
  const source = (scope: ScopedPath['scope'], files: Promise<string[]>, setting: string): FileSource => {
    return {
      kind: 'instructions',
      scope,
      files,
      findings: ifSwitchedOff(installation, setting),
      judge: judgeStandingInstructions,
    };
  };
  const standing = Object.entries(STANDING_INSTRUCTIONS).flatMap(([setting, paths]) =>
    resolvePaths(installation, ...paths).map(({ path: file, scope }) => source(scope, disk.inAnyCase(file), setting)),
  );
  if (installation.editorSetting('chat.useNestedAgentsMdFiles') !== true) return standing;
  const nested = workspaceFiles(inWorkspace).then((files) =>
    files.filter((file) => /^agents\.md$/i.test(path.basename(file))),
  );
  return [
    ...standing,
    { ...source('workspace', nested, 'chat.useAgentsMdFile'), judge: markdown.judgeNestedInstructions },
  ];
}

function serverSources({ installation, disk }: LoadingContext): ServerSource[] {
  const { profile } = installation.places;
  const at = (written: string, format: ServerFormat, findings: Finding[] = []): ServerSource[] =>
    resolvePaths(installation, written).map((place) => ({
      kind: 'server',
      scope: place.scope,
      files: disk.existing(place.path),
      findings: [...findings, ...ifUntrusted(installation, place)],
      ...format,
    }));
  const discovery = installation.editorSetting('chat.mcp.discovery.enabled');
  const discovered = Object.entries(DISCOVERED_SERVERS).flatMap(([key, file]) => {
    if (discovery === true || (isRecord(discovery) && discovery[key] === true)) return at(file, DISCOVERED_FORMAT);
    const off = switchedOff('chat.mcp.discovery.enabled', `Set ${key} to true in chat.mcp.discovery.enabled.`);
    return key === 'copilot' ? at(file, DISCOVERED_FORMAT, [off]) : [];
  });
  return [
    ...at('.vscode/mcp.json', EDITOR_FORMAT),
    ...at('.mcp.json', PORTABLE_FORMAT),
    ...(profile ? at(path.join(profile, 'mcp.json'), EDITOR_FORMAT) : []),
    ...discovered,
  ];
}
