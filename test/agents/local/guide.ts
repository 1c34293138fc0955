import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { localDocs } from '../../../src/agents/local/docs';
import type { Editor } from '../../support/editor';
import type { GuideDriver } from '../conformance/driver';

const read = (...parts: string[]) => readFileSync(path.join(...parts), 'utf8');

/** Settings and commands come from the running editor. It has no list of slash commands or labels, so its files give those. */
export function guideDriver(editor: Editor): GuideDriver {
  return {
    hasLabelsInBold: true,
    async moreText() {
      const { ids, appRoot, extension } = await editor.run(async (vscode) => {
        const schema = await vscode.workspace.fs.readFile(vscode.Uri.parse('vscode://schemas/settings/default'));
        const settings = Object.keys(JSON.parse(new TextDecoder().decode(schema)).properties);
        const extension = vscode.extensions.getExtension('github.copilot-chat')!.extensionPath;
        return { ids: [...settings, ...(await vscode.commands.getCommands())], appRoot: vscode.env.appRoot, extension };
      });
      const bundles = readdirSync(path.join(appRoot, 'out/vs'), { recursive: true, encoding: 'utf8' }).filter((file) =>
        /workbench(?:\.desktop\.main)?\.js$/.test(file),
      );
      const { contributes } = JSON.parse(read(extension, 'package.json'));
      const slashCommands = [
        ...bundles.flatMap((file) => read(appRoot, 'out/vs', file).match(/(?<=SlashCommand\(\{command:")\w+/g) ?? []),
        ...contributes.chatParticipants.flatMap(({ commands = [] }) => commands.map(({ name }) => name)),
        ...contributes.chatSkills.map((skill) => path.basename(path.dirname(skill.path))),
      ];
      return [
        ...ids,
        ...contributes.commands.map(({ command }) => command),
        ...slashCommands.map((name) => `/${name}`),
        ...JSON.parse(read(appRoot, 'out/nls.messages.json')).filter(
          (label: string) => label?.length < 40 && !label.includes('`'),
        ),
        ...Object.values(JSON.parse(read(extension, 'package.nls.json'))).filter((label) => String(label).length < 40),
        read(extension, localDocs.shipped![0].folder, 'references/hooks.md'),
      ].join('\n');
    },
    // The key of another program's file.
    foreign: ['mcpServers'],
  };
}
