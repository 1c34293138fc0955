// Where Gemini CLI's rules for its tools come from: policy files, the settings, and its Plan mode.
import path from 'node:path';
import type { ApprovalContext } from '../../../approvals/approval';
import { geminiHome, systemFolder } from '../home';
import { readGeminiExtensions } from '../loading/extensions';
import { pathsSetting, type GeminiSettings } from '../settings';
import { readPolicyFile, TIERS } from './policy-file';
import { settingsRules } from './settings-rules';
import { SHELL, type ToolRule, type ToolRules } from './tool-rule';

const IN_PLAN: ToolRule = {
  tools: [SHELL],
  decision: 'deny',
  rank: 1.04,
  modes: ['plan'],
  reason: 'Plan mode allows no command.',
};

export async function readToolRules(settings: GeminiSettings, context: ApprovalContext): Promise<ToolRules> {
  const files = await policyFiles(settings, context);
  const ofProject = settings.cwd ? await context.disk.find(path.join(settings.cwd, '.gemini/policies'), /\.toml$/) : [];
  const parts = [
    ...(await Promise.all(files.map(({ file, tier }) => readPolicyFile(file, tier, context.disk)))),
    settingsRules(settings),
  ];
  const ignored = ofProject
    .filter((file) => files.every((each) => each.file !== file))
    .map((file) => ({
      file,
      line: 1,
      message: 'Gemini CLI ignores the policies in a project’s .gemini/policies.',
      fix: 'Move the file to ~/.gemini/policies, or name it in policyPaths.',
    }));
  return {
    rules: [...parts.flatMap(({ rules }) => rules), IN_PLAN].sort((a, b) => b.rank - a.rank),
    dead: [...parts.flatMap(({ dead }) => dead), ...ignored],
  };
}

export async function policyFiles(
  settings: GeminiSettings,
  context: ApprovalContext,
): Promise<{ file: string; tier: number }[]> {
  const { installation, disk } = context;
  const filesIn = async (places: readonly string[], tier: number): ReturnType<typeof policyFiles> => {
    const found = places.map(async (place) => (place.endsWith('.toml') ? place : disk.find(place, /\.toml$/)));
    return (await Promise.all(found)).flat().map((file) => ({ file, tier }));
  };
  const ofMachine = await filesIn([path.join(systemFolder(installation), 'policies')], TIERS.admin);
  const named = pathsSetting(settings, ({ policyPaths }) => policyPaths, installation);
  const namedAsAdmin = pathsSetting(settings, ({ adminPolicyPaths }) => adminPolicyPaths, installation);
  const extensions = (await readGeminiExtensions(settings.cwd, context)).filter(
    ({ findings }) => findings.length === 0,
  );
  return [
    ...(ofMachine.length > 0 ? ofMachine : await filesIn(namedAsAdmin, TIERS.admin)),
    ...(await filesIn(named.length > 0 ? named : [path.join(geminiHome(installation), 'policies')], TIERS.user)),
    ...(await filesIn(
      extensions.map(({ root }) => path.join(root, 'policies')),
      TIERS.extension,
    )),
  ];
}
