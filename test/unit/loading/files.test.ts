import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { rosterFor } from '../../../src/agents/roster';
import { mayBeCustomization } from '../../../src/agents/watched-paths';
import { checkCustomizations } from '../../../src/loading/check-customizations';
import { Disk } from '../../../src/loading/disk';
import cases from '../../fixtures/loading.json';
import { customizationsOf, extensionOf, installationOf, scratch, writeFiles } from '../../support/installation';
import { applyAllQuickFixes } from '../../support/quick-fix';
import { checked, checkedFile, summary, withHeader, withSettings } from './support';

const SKILL = '.github/skills/tidy/SKILL.md';
const AGENT = '.github/agents/review.agent.md';
const sound = withHeader('description: Tidies imports');

describe('the observed cases', () => {
  let files: readonly any[];
  before(async () => ({ files } = await checked(Object.fromEntries(cases.map(({ path, text }) => [path, text])))));

  for (const { id, path, loads } of cases) {
    it(id, () => {
      const file = files.find((each) => each.path === path);
      assert.deepEqual(file.loads, loads);
      assert.ok(mayBeCustomization(path));
      for (const [harness, isLoaded] of Object.entries(loads)) {
        const reasons = file.problems.filter((problem: any) => problem.blocks && problem.harnesses.includes(harness));
        assert.equal(reasons.length > 0, !isLoaded);
      }
    });
  }
});

describe('findings on files', () => {
  const table: [title: string, path: string, text: string, findings: string[]][] = [
    ['nothing for a sound skill', SKILL, sound, []],
    [
      'an error at the line that Copilot rejects',
      SKILL,
      withHeader('name: tidy\ndescription: Use: now'),
      ['error invalid-yaml:3'],
    ],
    ['a warning for what fails in Local only', SKILL, `\ufeff${sound}`, ['warning byte-order-mark:1']],
    ['one finding for a cause that both share', SKILL, 'Just text.', ['error missing-front-matter:1']],
    [
      'a note for what is on purpose',
      SKILL,
      withHeader('description: x\ndisable-model-invocation: true'),
      ['info model-invocation-off:3'],
    ],
    ['a note for another product’s file', '.cursorrules', 'Be brief.', ['info other-product:1']],
    ['a note for a skill that a repository publishes', 'skills/tidy/SKILL.md', sound, ['info wrong-folder:1']],
    ['an error for a look-alike folder', '.github/skill/tidy/SKILL.md', sound, ['error wrong-folder:1']],
    ['an error for a prompt file', '.github/prompts/ship.prompt.md', 'Ship it.', ['error prompt-file:1']],
    ['the line of a field of the wrong type', AGENT, withHeader('description: x\n\ntools:'), ['error wrong-type:4']],
    [
      'a pattern that only Copilot reads',
      '.github/instructions/a.instructions.md',
      withHeader('applyTo: [a, b]'),
      ['warning ignored-pattern:2', 'warning unmatched-pattern:2'],
    ],
    [
      'the line of an unknown event',
      '.github/hooks/a.json',
      '{"hooks": {\n"OnSave": [{"command": "x"}]}}',
      ['error unknown-event:2'],
    ],
  ];
  for (const [title, file, text, findings] of table) {
    it(`gives ${title}`, async () => assert.deepEqual(summary(await checkedFile(file, text)), findings));
  }

  it('tells an agent that only the person may start from one that is merely misplaced', async () => {
    const byPerson = withHeader('description: x\ndisable-model-invocation: true');
    assert.equal((await checkedFile('.github/agents/team/a.agent.md', byPerson)).modelInvocable, false);
    assert.equal((await checkedFile('.github/agent/a.agent.md', sound)).modelInvocable, true);
  });

  it('gives the path that would load', async () => {
    const { problems } = await checkedFile('.github/copilot-instructions/api.instructions.md', 'Be brief.');
    assert.equal(problems[0].fix, 'Move it to .github/instructions/api.instructions.md.');
  });

  it('offers no move onto a file that exists', async () => {
    const { files } = await checked({ 'copilot-instructions.md': 'One.', '.github/copilot-instructions.md': 'Two.' });
    const [problem] = files.find((file) => file.path === 'copilot-instructions.md')!.problems;
    assert.equal(problem.fix, 'Merge it into .github/copilot-instructions.md.');
    assert.equal(problem.quickFix, undefined);
  });

  it('moves a skill together with its scripts', async () => {
    const installation = installationOf({ '.github/skill/tidy/skill.md': sound, '.github/skill/tidy/run.sh': 'sort' });
    await applyAllQuickFixes(installation);
    const read = (name: string) =>
      readFileSync(path.join(installation.places.roots[0].path, '.github/skills/tidy', name), 'utf8');
    assert.deepEqual([read('SKILL.md'), read('run.sh')], [sound, 'sort']);
  });

  it('keeps every word of a description that it puts in quotes', async () => {
    const installation = installationOf({ [SKILL]: withHeader('description: Fix: issue #12 in "web"\n  and: more') });
    await applyAllQuickFixes(installation);
    const { files } = await customizationsOf(installation);
    assert.equal((files[0] as any).description, 'Fix: issue #12 in "web" and: more');
  });

  it('says which of two skills with one name wins in each harness', async () => {
    const other = '.agents/skills/tidy/SKILL.md';
    const { files } = await checked({ [SKILL]: sound, [other]: withHeader('description: Another') });
    assert.deepEqual(
      files.map(({ path, loads }) => [path, loads]),
      [
        [other, { local: true, copilot: false }],
        [SKILL, { local: false, copilot: true }],
      ],
    );
    assert.match(
      files[0].problems[0].message,
      /\.github\/skills\/tidy\/SKILL\.md has one of the same name, which wins/,
    );
  });

  it('takes a linked copy of the skills for no mistake, and follows no link in a circle', async () => {
    const installation = installationOf({ [SKILL]: sound, '.claude/notes.txt': '' });
    const root = installation.places.roots[0].path;
    symlinkSync(path.join(root, '.github/skills'), path.join(root, '.claude/skills'), 'junction');
    symlinkSync(root, path.join(root, '.github/skills/up'), 'junction');
    assert.deepEqual((await customizationsOf(installation)).files.map(summary), [[], []]);
  });

  it('lists nothing that only lies beside customizations', async () => {
    const { files } = await checked({
      [SKILL]: sound,
      '.github/skills/README.md': 'About the skills.',
      '.github/skills/tidy/templates/AGENTS.md': 'A template.',
      '.github/agents/README.md': 'About the agents.',
      '.github/agents/notes/style.md': 'Notes.',
      '.github/hooks/words.json': ['a'],
      '.claude/settings.json': { permissions: {} },
      'docs/agents.md': 'A page.',
      'node_modules/x/AGENTS.md': 'Theirs.',
    });
    assert.deepEqual(
      files.map((file) => file.path),
      [SKILL],
    );
  });

  it('judges unsaved text in place of the file', async () => {
    const installation = installationOf({ [SKILL]: sound });
    const unsaved = new Map([
      [path.join(installation.places.roots[0].path, SKILL), '---\r\ndescription: a: b\r\n---\r\n'],
    ]);
    assert.deepEqual(
      (await checkCustomizations(installation, rosterFor(installation), new Disk(unsaved))).files.map(summary),
      [['error invalid-yaml:2']],
    );
  });

  it('silences findings by code and path, and keeps the verdict', async () => {
    const installation = installationOf({ [SKILL]: 'Text.', [AGENT]: 'Text.', '.cursorrules': 'Text.' });
    const ignore = [{ code: 'missing-front-matter', path: '.github/skills/**' }, { code: 'other-product' }];
    const { files } = await customizationsOf({
      ...installation,
      settings: { ...installation.settings, 'problems.ignore': ignore },
    });
    assert.deepEqual(files.map(summary), [[], ['error missing-front-matter:1'], []]);
    assert.deepEqual(files[2].loads, { local: false, copilot: false });
  });

  it('reads Local’s switches from the settings', async () => {
    const file = await checkedFile(SKILL, sound, withSettings({ 'chat.useAgentSkills': false }));
    assert.deepEqual(file.loads, { local: false, copilot: true });
    assert.equal(file.problems[0].fix, 'Turn on chat.useAgentSkills.');
  });

  it('takes no hook from a workspace that is not trusted', async () => {
    const hooks = { hooks: { Stop: [{ command: 'x' }] } };
    assert.deepEqual(summary(await checkedFile('.github/hooks/a.json', hooks, { trusted: false })), [
      'info untrusted-workspace:1',
    ]);
  });

  it('finds Copilot’s home through COPILOT_HOME', async () => {
    const env = { COPILOT_HOME: scratch({ 'skills/tidy/SKILL.md': sound }) };
    const { files } = await checked({}, { env });
    assert.deepEqual(
      files.map(({ scope, loads }) => [scope, loads.copilot]),
      [['user', true]],
    );
  });

  it('checks every root, and leads paths with its name', async () => {
    const installation = installationOf();
    const roots = ['api', 'web'].map((name) => ({ name, path: scratch({ 'AGENTS.md': name }) }));
    const { files } = await customizationsOf({ ...installation, places: { ...installation.places, roots } });
    assert.deepEqual(
      files.map((file) => file.path),
      ['api/AGENTS.md', 'web/AGENTS.md'],
    );
  });

  it('lists an extension’s files, with no error or quick fix for what the person cannot edit', async () => {
    const chatSkills = [{ path: 'a/SKILL.md' }, { path: 'gone/SKILL.md' }, { path: '../outside/SKILL.md' }, 7];
    const extension = extensionOf(
      'acme.kit',
      { contributes: { chatSkills } },
      { 'a/SKILL.md': withHeader('description: a: b') },
    );
    const { files } = await checked({}, { extensions: [extension] });
    assert.deepEqual(files.map(summary), [['info invalid-yaml:2'], ['info unreadable-file:1']]);
    assert.deepEqual(
      [files[0].provider, files[0].documentedOnly, files[0].problems[0].quickFix],
      ['acme.kit', ['copilot'], undefined],
    );
  });

  it('says what each file adds to every prompt', async () => {
    const installation = installationOf({ [SKILL]: sound, 'AGENTS.md': 'Be brief.' });
    writeFiles(installation.places.home, {
      '.copilot/instructions/sql.instructions.md': withHeader('description: SQL', 'Use joins.'),
    });
    const [skill, standing, described] = (await customizationsOf(installation)).files as any[];
    assert.deepEqual(standing.promptText, { local: 'Be brief.', copilot: 'Be brief.' });
    assert.match(skill.promptText.local, /Tidies imports/);
    assert.doesNotMatch(skill.promptText.local + described.promptText.local, /Do the work|Use joins/);
    assert.deepEqual(described.delivery, { local: 'on-request', copilot: 'always' });
    assert.match(described.promptText.copilot, /Use joins/);
  });
});
