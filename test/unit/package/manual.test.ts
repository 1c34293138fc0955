import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { contributes } from '../../../package.json';
import { referencePages } from '../../../scripts/reference-pages';
import { AGENTS } from '../../../src/agents';
import { commands } from '../../../src/terminal/commands';
import { runCli } from '../../support/cli';
import { projectRoot } from '../../support/installation';

const page = (name: string) => readFileSync(path.join(projectRoot, 'docs', name), 'utf8');

describe('the manual', () => {
  it('explains every code that a problem can have', () => {
    const src = path.join(projectRoot, 'src');
    const codes = readdirSync(src, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) => readFileSync(path.join(src, file), 'utf8').match(/(\bcode:|\bCODES? =) .*/g) ?? [])
      .flatMap((line) => line.match(/(?<=')[a-z]+(-[a-z]+)+(?=')/g) ?? []);
    assert.ok(codes.includes('hook-failed'));
    const pages = page('findings.md') + page('docs-search.md');
    assert.deepEqual(
      codes.filter((code) => !pages.includes(`\`${code}\``)),
      [],
    );
  });

  it('passes its own checks, with not even a hint', () => {
    const { files } = JSON.parse(runCli(['check-docs', '--json'], { cwd: projectRoot }).stdout);
    assert.ok(files.length > 10);
    assert.deepEqual(
      files.filter(({ problems }) => problems.length > 0),
      [],
    );
  });

  it('has the reference pages that the code defines', () => {
    for (const [file, text] of Object.entries(referencePages())) {
      assert.equal(page(path.basename(file)), text, 'Run: npm run generate');
    }
  });

  it('has a page for each agent, which names the version that it was observed on', () => {
    for (const { id, observedOn } of AGENTS) assert.ok(page(`agents/${id}.md`).includes(observedOn), id);
  });

  it('lists every slash command, and every command of the command line', () => {
    const unlisted = (name: string, words: string[]) => words.filter((word) => !page(name).includes(`| \`${word}`));
    assert.deepEqual(
      unlisted(
        'using.md',
        contributes.chatParticipants[0].commands.map(({ name }) => `/${name}`),
      ),
      [],
    );
    assert.deepEqual(
      unlisted(
        'command-line.md',
        commands.map(({ name }) => name),
      ),
      [],
    );
  });
});
