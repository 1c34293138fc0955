import { shellWord } from '../quote';
import { pythonRunner } from '../toolchains/python';
import type { ScriptReader } from './script';

/** How deep in the project an app's folder is looked for. */
const APP_DEPTH = 2;
const MAX_FOLDERS = 500;
const HELP = /^ +help = \(?\s*["']+([^"'\n]*)/m;

/** The management commands that a Django project's own apps add to `manage.py`. */
export const djangoCommands: ScriptReader = async (project) => {
  if (!project.has('manage.py')) return [];
  const runner = await pythonRunner(project);
  const apps = (await project.foldersBelow('', APP_DEPTH)).filter(Boolean).slice(0, MAX_FOLDERS);
  const scripts = [];
  for (const folder of apps.map((app) => `${app}/management/commands`)) {
    for (const entry of await project.entriesOf(folder)) {
      const name = /^([a-z]\w*)\.py$/i.exec(entry.name)?.[1];
      if (!name) continue;
      const file = `${folder}/${entry.name}`;
      scripts.push({
        name,
        description: HELP.exec((await project.text(file)) ?? '')?.[1] ?? '',
        body: '',
        command: `${runner}python manage.py ${shellWord(name, project.reading)}`,
        file: project.pathOf(file),
        line: 1,
      });
    }
  }
  return scripts;
};
