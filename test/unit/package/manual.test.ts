import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { contributes } from '../../../package.json';
import { commands } from '../../../src/terminal/commands';
import { runCli } from '../../support/cli';
import { projectRoot } from '../../support/installation';

const page = (name: string) => readFileSync(path.join(projectRoot, 'docs', name), 'utf8');
const withoutSection = (name: string, titles: string[]) => {
  const headings = page(name).match(/^## .*/gm);
  return titles.filter((title) => !headings.some((heading) => heading.includes(title)));
};

describe('the manual', () => {
  it('passes its own checks, with not even a hint', () => {
    const { files } = JSON.parse(runCli(['check-docs', '--json'], { cwd: projectRoot }).stdout);
    assert.ok(files.length > 10);
    assert.deepEqual(
      files.filter(({ problems }) => problems.length > 0),
      [],
    );
  });

  it('has a section for every tool, command and setting', () => {
    assert.deepEqual(
      withoutSection(
        'tools.md',
        contributes.languageModelTools.map(({ name }) => name),
      ),
      [],
    );
    assert.deepEqual(
      withoutSection(
        'commands.md',
        contributes.commands.map(({ title }) => title),
      ),
      [],
    );
    assert.deepEqual(withoutSection('settings.md', Object.keys(contributes.configuration.properties)), []);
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
