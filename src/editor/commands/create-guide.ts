import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../problem';
import { refusalOfGuide } from '../../reports/guide';
import { perform } from '../actions';
import type { Services } from '../services';

const DEFAULT_PATH = '.github/agent-guide.md';

const STARTER = `# Guide for this project’s agent

<!-- The agent reads this file when it is asked about its own job, so it costs no tokens until then.
Leave out its tools, modes and settings: it looks those up. -->

## What the agent is for

## The project’s commands

## The project’s configuration

## What the agent must leave to a person
`;

/** Opens the guide, after writing a starter if there is none. It never overwrites a file or a setting. */
export async function createGuide({ startCall }: Services): Promise<void> {
  const { settings, places, trusted, problems } = (await startCall()).installation;
  const refusal = refusalOfGuide(problems);
  if (refusal) {
    await perform({ open: refusal });
    throw new InputError(`Nothing was created. ${refusal.message} ${refusal.fix}`);
  }
  const [root] = places.roots;
  const file = settings.guide || (root && path.join(root.path, DEFAULT_PATH));
  if (!file) throw new InputError('Open a folder first, or name a file in the setting selfKnowledge.guide.');
  if (!settings.guide && !trusted) throw new InputError('A workspace can have a guide only once you trust it.');
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, STARTER, { flag: 'wx' }).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  });
  if (!settings.guide) {
    await vscode.workspace
      .getConfiguration()
      .update('selfKnowledge.guide', DEFAULT_PATH, vscode.ConfigurationTarget.Workspace);
  }
  await perform({ open: { file, line: 1 } });
}
