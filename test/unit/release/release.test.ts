// Holds this build to what version 0.1.0 gave. The fixtures are that release's own output: never record them again.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { contributes } from '../../../package.json';
import releasedContributes from '../../fixtures/release/contributes.json';
import recorded from '../../fixtures/release/commands.json';
import { builtCli } from '../../support/cli';
import { projectRoot, scratch } from '../../support/installation';
import { COMMANDS, fieldsOf, releaseWorkspace } from './workspace';

const fixture = (name: string) => path.join(projectRoot, 'test/fixtures/release', name);
const lost = (released: string[], now: string[]) => released.filter((each) => !now.includes(each));

describe('what the release promised', () => {
  const { run } = releaseWorkspace(builtCli);

  for (const args of COMMANDS) {
    it(`holds for ${args.join(' ')}: each field and the exit code`, () => {
      const { status, json } = run(args);
      const released = recorded[args.join(' ')];
      assert.deepEqual(
        { status, lost: lost(fieldsOf(released.json), fieldsOf(json)) },
        { status: released.status, lost: [] },
      );
      assert.equal(json?.verdict, released.json?.verdict);
    });
  }

  it('holds for every tool, input, command, view, setting and slash command', () => {
    const namesIn = (points: any): string[] => [
      ...points.languageModelTools.flatMap(({ name, toolReferenceName, inputSchema }) => [
        `${name} as ${toolReferenceName} requires ${inputSchema.required}`,
        ...Object.entries<any>(inputSchema.properties).flatMap(([key, { type, enum: choices = [] }]) =>
          [type, ...choices].map((each) => `${name} ${key} ${each}`),
        ),
      ]),
      ...points.commands.map(({ command }) => command),
      ...points.views.selfKnowledge.map(({ id }) => id),
      ...Object.entries<any>(points.configuration.properties).map(([id, { type }]) => `${id} ${type}`),
      ...points.chatParticipants.flatMap(({ id, name, commands }) =>
        commands.map((each) => `${id} @${name} /${each.name}`),
      ),
    ];
    assert.deepEqual(lost(namesIn(releasedContributes), namesIn(contributes)), []);
  });

  it('holds for the exported API’s type', () => {
    const folder = scratch({
      'released.ts': readFileSync(fixture('api.txt')),
      'now.ts': readFileSync(path.join(projectRoot, 'src/api.ts')),
      'use.ts':
        "export const api = (now: import('./now').SelfKnowledgeApi): import('./released').SelfKnowledgeApi => now;",
    });
    const program = ts.createProgram([path.join(folder, 'use.ts')], {
      strict: true,
      types: [],
      lib: ['lib.es2015.d.ts'],
    });
    assert.deepEqual(
      ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText),
      [],
    );
  });

  it('holds for a baseline that it wrote, against which nothing shows as changed', () => {
    const { home, run } = releaseWorkspace(builtCli);
    run(['mark-seen']);
    const folder = path.join(home, 'agent-self-knowledge/baselines');
    writeFileSync(path.join(folder, readdirSync(folder)[0]), readFileSync(fixture('baseline.json')));
    const { baseline, changes } = run(['describe', '--part', 'changes']).json;
    assert.deepEqual([baseline, changes.map(({ type, name }) => `${type} ${name}`)], ['marked', []]);
  });
});
