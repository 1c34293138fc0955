// Where files for GitHub Copilot belong. Local follows the same conventions, so it imports this folder.
import path from 'node:path';
import { displayPath } from '../../../files/paths';
import type { Installation } from '../../../installation/installation';
import { skillSlug } from '../../../loading/names';
import type { FileToPlace, LoadingRules, Product } from '../../../loading/rules';
import { jsonServerFile } from '../../../loading/servers/portable-server';
import { toolListJudge } from './tool-lists/judge-tools';

const PRODUCT: Product = {
  title: 'GitHub Copilot',
  folders: ['.github', '.copilot', '.vscode'],
  instructions: [],
  patterns: [
    { kind: 'instructions', path: /\.instructions?\.md$|\/copilot[-_.]?instructions?\.md$/i },
    { kind: 'agent', path: /\.(agents?|chatmode)\.md$/i },
    { kind: 'prompt', path: /\.prompts?\.md$/i },
    { kind: 'instructions', path: /^(\/\.\w+)?\/copilot\.md$|^\/\.\w+\/copilot\/instructions?\.md$/i },
    { kind: 'instructions', path: /^\/\.\w+\/copilot-instructions?\/(.*\/)?(?!readme)[^/]+\.(mdc?|txt)$/i },
    { kind: 'hook', path: /^\/\.(github|copilot)\/hooks?(\/.+)?\.json$/i, byFolderOnly: true },
  ],
};

/** The loading rules that Local and Copilot have in common, for the agent whose home is `home`. */
export function sharedRules(
  home: (installation: Installation) => string,
): Omit<LoadingRules, 'sources'> & Required<Pick<LoadingRules, 'belowRoot'>> {
  return {
    product: PRODUCT,
    usualPath: (file, installation) =>
      usualPath(file, file.root ? path.join(file.root, '.github') : home(installation)),
    projectServers: jsonServerFile('.mcp.json'),
    howToDefineServer(root, installation) {
      const file = root ? path.join(root, '.mcp.json') : path.join(home(installation), 'mcp-config.json');
      return `Define it in ${displayPath(file, installation.places)}, under "mcpServers".`;
    },
    belowRoot: {
      message:
        'It lies below the root, so a chat starts without it. Copilot adds it once it reads a file in that folder.',
      fix: 'For Local, turn on chat.useNestedAgentsMdFiles, or use an instructions file whose applyTo names this folder.',
    },
    toolListJudge,
  };
}

function usualPath({ kind, file, name, hasFixedName, root }: FileToPlace, base: string): string {
  switch (kind) {
    case 'skill':
    case 'prompt':
      return path.join(base, 'skills', skillSlug(name), 'SKILL.md');
    case 'agent':
      return path.join(base, 'agents', `${name}.agent.md`);
    case 'instructions':
      if (hasFixedName && root) return path.join(root, 'AGENTS.md');
      if (hasFixedName || /^(copilot|(copilot[-_.]?)?instructions?)\.md$/i.test(path.basename(file))) {
        return path.join(base, 'copilot-instructions.md');
      }
      return path.join(base, 'instructions', `${name}.instructions.md`);
    default:
      return path.join(base, 'hooks', `${path.parse(file).name}.json`);
  }
}
