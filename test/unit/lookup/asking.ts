import assert from 'node:assert/strict';
import { installationOf, type Files } from '../../support/installation';
import { lookupOn, programsFolder } from '../../support/lookup';

/** Copilot in a terminal, with just these programs installed. */
export function inTerminal(files: Files, programs: string[], client = 'github-copilot') {
  const app = { surface: 'terminal', version: '1.0.0', platform: process.platform } as const;
  const env = { PATH: programsFolder(programs), PATHEXT: '.exe' };
  const installation = installationOf(files, { app, env, toolView: 'unseen' });
  return lookupOn(
    { ...installation, settings: { ...installation.settings, 'session.enabled': false } },
    { chat: { via: 'mcp', client } },
  );
}

export function answers(lookup: () => ReturnType<typeof lookupOn>, table: Record<string, RegExp>) {
  for (const [need, firstLine] of Object.entries(table)) {
    it(`answers “${need}”`, async () => assert.match((await lookup().can(need)).split('\n')[0], firstLine));
  }
}

export function claimsNothing(lookup: () => ReturnType<typeof lookupOn>, needs: string[]) {
  for (const need of needs) {
    it(`claims neither yes nor blocked for “${need}”`, async () =>
      assert.match((await lookup().find(need)).verdict, /maybe|none/));
  }
}
