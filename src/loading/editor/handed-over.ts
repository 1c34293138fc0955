import path from 'node:path';
import { compact } from '../../compact';
import { finding } from '../findings/finding';
import { jsoncFault } from '../json/json-file';
import type { FileSource, LoadingContext, ServerSource } from '../rules';
import { resolvePaths } from '../scoped-paths';
import { extensionSources } from './extension-files';

const HANDED_OVER = finding('switched-off', {
  effect: 'obscures',
  message: 'The editor offers it to its own chats with this agent, which may not take it. A terminal never gets it.',
  fix: 'To be sure of it everywhere, put it in one of the agent’s own places.',
});

/**
 * What the editor offers to a terminal agent that runs the calling chat as one of its harnesses: extensions' files, and
 * the servers of the editor's own files and of `moreServerFiles`. Only the chat's record can tell that one arrived.
 */
export function handedOverSources(
  { installation, lineup, disk }: LoadingContext,
  sessionType: RegExp,
  ...moreServerFiles: readonly string[]
): (FileSource | ServerSource)[] {
  if (!lineup.isEditorChat) return [];
  const { profile } = installation.places;
  const judge: FileSource['judge'] = () => ({ findings: [HANDED_OVER] });
  const serverFiles = compact('.vscode/mcp.json', profile && path.join(profile, 'mcp.json'), ...moreServerFiles);
  return [
    ...extensionSources(installation, { skill: judge, agent: judge, instructions: judge }, sessionType),
    ...resolvePaths(installation, ...serverFiles).map(({ path: file, scope }): ServerSource => ({
      kind: 'server',
      scope,
      files: disk.existing(file),
      judgeFile: (json) => compact(jsoncFault(json)),
      judgeServer: () => [HANDED_OVER],
    })),
  ];
}
