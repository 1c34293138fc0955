// Where Gemini CLI looks. The files beside this one say how it reads.
import path from 'node:path';
import { compact } from '../../../compact';
import { finding } from '../../../loading/findings/finding';
import { startedInEachRoot } from '../../../loading/findings/start-fault';
import type { FileSource, LoadingContext, ServerSource, SourceBase } from '../../../loading/rules';
import { geminiHome, personalFolder, projectFolder } from '../home';
import { readSettings, type GeminiSettings } from '../settings';
import { commandSource } from './commands';
import { readGeminiExtensions } from './extensions';
import { judgeHooks } from './hooks';
import { contextFileNames, contextFolders, instructionSource, sharedInstructions } from './instructions';
import { serverFormat } from './servers';
import { skillSource } from './skills';
import { subagentSource } from './subagents';

type State = Pick<SourceBase, 'scope' | 'provider' | 'findings'>;

const UNTRUSTED = finding('untrusted-workspace', {
  message:
    'The folder is not trusted in trustedFolders.json, which keeps out the project’s files and every server and hook.',
  fix: 'Start Gemini CLI there and choose to trust the folder, or type /permissions trust.',
});

export function geminiSources(context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  return startedInEachRoot(installation.places, async (cwd) => {
    const settings = await readSettings(cwd, installation, disk);
    return { fault: settings.fault, sources: await sourcesUnder(settings, context) };
  });
}

async function sourcesUnder(settings: GeminiSettings, context: LoadingContext): Promise<(FileSource | ServerSource)[]> {
  const { installation, disk } = context;
  const { cwd, isTrusted } = settings;
  const home = geminiHome(installation);
  const ifUntrusted = compact(!isTrusted && UNTRUSTED);
  const inProject: State = { scope: 'workspace', findings: ifUntrusted };
  const personal = personalFolder(installation);
  const names = contextFileNames(settings);
  const project = await projectFolder(cwd, installation, disk);
  const format = await serverFormat(settings, context);

  const instructions = async (folder: string, state: State, fileNames = names): Promise<FileSource> => ({
    ...(await instructionSource(folder, fileNames, settings, disk)),
    ...state,
  });
  const parts = async (folder: string, state: State): Promise<FileSource[]> => [
    { ...skillSource(path.join(folder, 'skills'), settings, disk), ...state },
    { ...(await subagentSource(path.join(folder, 'agents'), state.scope, settings, context)), ...state },
    { ...commandSource(path.join(folder, 'commands'), disk), ...state },
  ];
  const ownParts = async (base: string, state: State): Promise<FileSource[]> => [
    { ...skillSource(path.join(base, '.agents/skills'), settings, disk), ...state },
    ...(await parts(path.join(base, '.gemini'), state)),
  ];
  const hooks = (file: string, state: State): FileSource => {
    return { ...state, kind: 'hook', files: disk.existing(file), judge: (text) => judgeHooks(text, settings) };
  };
  const servers = (file: string, state: State): ServerSource => {
    const findings = [...(state.findings ?? []), ...ifUntrusted];
    return { ...state, findings, kind: 'server', base: cwd, files: disk.existing(file), ...format };
  };

  const extensions = (await readGeminiExtensions(cwd, context)).map(
    async ({ name, root, manifest, contextFiles, findings }) => {
      const state: State = { scope: 'plugin', provider: name, findings };
      const plugin: FileSource = {
        ...state,
        kind: 'plugin',
        files: disk.existing(manifest),
        judge: () => ({ name, findings: [] }),
      };
      return [
        plugin,
        await instructions(root, state, contextFiles),
        ...(await parts(root, state)),
        { ...hooks(path.join(root, 'hooks/hooks.json'), state), base: root },
        servers(manifest, state),
      ];
    },
  );
  return [
    await instructions(home, { scope: 'user' }),
    ...(await Promise.all((await contextFolders(settings, context)).map((folder) => instructions(folder, inProject)))),
    ...(project ? [await instructions(path.join(project, 'memory'), { scope: 'agent' }, ['MEMORY.md'])] : []),
    ...(cwd ? [sharedInstructions(cwd, settings, disk)] : []),
    ...(cwd && cwd !== personal ? await ownParts(cwd, inProject) : []),
    ...(await ownParts(personal, { scope: 'user' })),
    ...settings.files.flatMap(({ file: { file }, scope }) => [
      hooks(file, { scope, findings: ifUntrusted }),
      servers(file, { scope }),
    ]),
    ...(await Promise.all(extensions)).flat(),
  ];
}
