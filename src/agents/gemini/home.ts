import path from 'node:path';
import { getEnv } from '../../installation/environment';
import type { Installation } from '../../installation/installation';

/** `GEMINI_CLI_HOME` stands in for the person's whole home, so it moves `.agents` as well as `.gemini`. */
export function personalFolder(installation: Installation): string {
  return path.resolve(installation.places.home, getEnv('GEMINI_CLI_HOME', installation) ?? '');
}

export function geminiHome(installation: Installation): string {
  return path.join(personalFolder(installation), '.gemini');
}

/** The folder of the settings and policies that an administrator sets for the machine. */
export function systemFolder({ app }: Installation): string {
  if (app.platform === 'win32') return 'C:\\ProgramData\\gemini-cli';
  return app.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli';
}
