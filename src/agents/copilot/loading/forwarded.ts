// What the editor hands to Copilot from its own settings. The Copilot CLI gets none of it.
import { compact } from '../../../compact';
import type { Installation } from '../../../installation/installation';
import { enabledPaths } from '../../../loading/editor/switches';
import { finding, type Finding } from '../../../loading/findings/finding';
import type { FileSource, LoadingContext } from '../../../loading/rules';
import { findFiles } from '../shared/editor-files';
import { judgeAgent, judgeInstructions, judgeSkill } from './markdown';

const LOCATIONS = [
  ['skill', 'chat.agentSkillsLocations', judgeSkill],
  ['agent', 'chat.agentFilesLocations', judgeAgent],
  ['instructions', 'chat.instructionsFilesLocations', judgeInstructions],
] as const;

/** The source of VS Code 1.139 forwards no configured folder, and the documentation of 1.143 says that it does. */
const LAST_WITHOUT = 139;
const FIRST_WITH = 143;

/** The files in the folders that `chat.*Locations` add. In a terminal, a current editor is assumed. */
export function forwardedSources({ installation, disk }: LoadingContext): FileSource[] {
  const { roots } = installation.places;
  return LOCATIONS.flatMap(([kind, setting, judge]) =>
    enabledPaths(installation, setting, [])
      .filter(({ isOff }) => !isOff)
      .map(({ path: folder, scope }) => ({
        kind,
        scope,
        files: findFiles(
          kind,
          folder,
          roots.some((root) => root.path === folder),
          disk,
        ),
        findings: compact(ifTooOld(installation, setting)),
        documentedOnly: true,
        judge(file) {
          const result = judge(file);
          return { ...result, findings: result.findings.map((each) => ({ ...each, isTentative: true })) };
        },
      })),
  );
}

function ifTooOld({ app: { editor } }: Installation, setting: string): Finding | undefined {
  const minor = Number(/^1\.(\d+)/.exec(editor?.version ?? '')?.[1] ?? FIRST_WITH);
  if (minor >= FIRST_WITH) return undefined;
  const isKnown = minor <= LAST_WITHOUT;
  return finding('wrong-folder', {
    message: `Its folder comes from ${setting}, which this version of the editor ${isKnown ? 'does' : 'may'} not pass on.`,
    fix: `Update to VS Code 1.${FIRST_WITH} or later, or move it below .github, where the Copilot CLI finds it too.`,
    effect: isKnown ? 'blocks' : 'obscures',
    isTentative: true,
  });
}
