import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Installation } from '../../../src/installation/installation';
import { instructionsFor } from '../../../src/loading/applying-instructions';
import { rosterFor } from '../../../src/agents/roster';
import { check, printCheck } from '../../../src/reports/check';
import { customizationsOf, installationOf, writeFiles, type Files } from '../../support/installation';
import { checked, run, withHeader, withSettings } from './support';

const SKILL = '.github/skills/tidy/SKILL.md';
const HOOK = '.github/hooks/a.json';
const RULES = '.github/instructions/a.instructions.md';
const sound = withHeader('description: Tidies');
const hook = (entry: object) => ({ [HOOK]: { hooks: { PreToolUse: [entry] } } });
const server = (config: object) => ({ '.mcp.json': { mcpServers: { a: config } } });

/** Each problem as “severity code agents”. */
async function problemsOf(installation: Installation) {
  const { files, servers } = await customizationsOf(installation);
  return [...files, ...servers].flatMap(({ problems }) =>
    problems.map(({ severity, code, harnesses }) => `${severity} ${code} ${harnesses}`),
  );
}

function link(installation: Installation, from: string, to: string) {
  const file = path.join(installation.places.roots[0].path, from);
  mkdirSync(path.dirname(file), { recursive: true });
  symlinkSync(to, file);
}

function startedIn(folder: string, installation: Installation): Installation {
  const roots = [{ name: 'web', path: path.join(installation.places.roots[0].path, folder) }];
  return { ...installation, places: { ...installation.places, roots } };
}

describe('a file that loads and does not work', () => {
  const both = (code: string, severity = 'warning') => [`${severity} ${code} local,copilot`];
  const table: [title: string, files: Files, problems: string[]][] = [
    [
      'a script behind an interpreter',
      hook({ command: 'python3 -u "$CLAUDE_PROJECT_DIR"/a.py' }),
      both('missing-script'),
    ],
    ['a script in the hook’s cwd', { ...hook({ command: 'sh a.sh', cwd: 'tools' }), 'tools/a.sh': '' }, []],
    ['a script that is tested for', hook({ command: '[ -f ./a.sh ] && ./a.sh' }), []],
    ['a script behind a wrapper', hook({ command: 'npx -y tsx a.ts' }), both('missing-script')],
    ['a script after cd', hook({ command: 'cd tools; ./a.sh' }), []],
    ['a script below an unknown variable', hook({ command: '$TOOLS/a.sh' }), []],
    ['a misspelt matcher key', hook({ matchers: 'Edit', command: 'true' }), both('misspelt-key')],
    [
      'a matcher for a server’s tool',
      hook({ matcher: 'notes-find', command: 'true' }),
      ['warning ignored-matcher local'],
    ],
    ['a server that is not built', server({ command: 'node', args: ['build/a.js'] }), both('missing-script')],
    ['a server’s package', server({ command: 'node', args: ['--import', 'x.js', 'y'] }), []],
    ['a misspelt key of a server', server({ command: 'node', environment: {} }), both('misspelt-key')],
    ['a # in quotes', { [SKILL]: withHeader('description: "Posts to #launch"') }, []],
    [
      'a comment after the description',
      { [SKILL]: withHeader('description: Tidies # why') },
      both('description-cut', 'info'),
    ],
    ['a key in camel case', { [SKILL]: withHeader('description: x\nuserInvocable: false') }, both('misspelt-key')],
    ['keys of its author’s own', { [SKILL]: withHeader('description: x\nlicense: MIT\ntags: [a]\nversion: 1') }, []],
    [
      'a link to the project’s file',
      { [SKILL]: `${sound}[a](docs/a.md) [b](https://a.invalid/b.md)`, 'docs/a.md': '' },
      [],
    ],
    ['a script that the text names', { [SKILL]: `${sound}Run \`scripts/a.py\`.` }, both('missing-material', 'info')],
    ['a pattern for build output', { [RULES]: withHeader('applyTo: "dist/**"'), 'dist/a/b.js': '' }, []],
    [
      'a negated pattern',
      { [RULES]: withHeader('applyTo: "*.c, !zip/**"'), 'a.c': '' },
      ['warning ignored-pattern local'],
    ],
    [
      'a pattern that starts with ./',
      { [RULES]: withHeader('applyTo: ./src/**'), 'src/a.c': '' },
      ['warning ignored-pattern local'],
    ],
    [
      'a hook for another operating system',
      hook({ [process.platform === 'win32' ? 'bash' : 'powershell']: 'echo' }),
      both('invalid-hook'),
    ],
    ['a hook of built-in commands', hook({ command: 'set -e; read line; echo ok' }), []],
    ['a hook that allows for a missing program', hook({ command: 'no-such-program || true' }), []],
    [
      'handoffs',
      { '.github/agents/a.agent.md': withHeader('description: x\nhandoffs: []') },
      ['warning ignored-field copilot'],
    ],
    ['a folder’s link as text', { '.claude/skills': '../kit', 'kit/README.md': '' }, both('link-as-text')],
    ['a skill’s link as text', { '.github/skills/a': '../../kit', 'kit/README.md': '' }, both('link-as-text')],
    ['people and packages after an @', { 'AGENTS.md': 'Ask @ana about @types/node, `@a.md` and me@b.md.' }, []],
  ];
  for (const [title, files, problems] of table) {
    it(`judges ${title}`, async () => assert.deepEqual(await problemsOf(installationOf(files)), problems));
  }

  it('needs the executable bit only where the agent does not set it', async () => {
    const installation = installationOf({ ...hook({ command: './a.sh' }), 'a.sh': '' });
    assert.deepEqual(
      await problemsOf(installation),
      process.platform === 'win32' ? [] : ['warning not-executable local'],
    );
    chmodSync(path.join(installation.places.roots[0].path, 'a.sh'), 0o755);
    assert.deepEqual(await problemsOf(installation), []);
  });

  it('knows that a script with CRLF line ends does not start', async () => {
    const installation = installationOf({ ...hook({ command: './a.sh' }), 'a.sh': '#!/bin/sh\r\n' });
    const script = path.join(installation.places.roots[0].path, 'a.sh');
    chmodSync(script, 0o755);
    const fails = process.platform !== 'win32' && spawnSync(script).status !== 0;
    assert.deepEqual(await problemsOf(installation), fails ? both('windows-line-ends') : []);
  });

  it('sends nobody to a skill that is hidden from the person too', async () => {
    const header = 'description: x\ndisable-model-invocation: true\nuser-invocable: false';
    const { files } = await checked({ [SKILL]: withHeader(header) });
    assert.deepEqual(
      files[0].problems.map(({ fix }) => fix),
      ['Remove one of the two fields.'],
    );
  });

  it('does not call a program missing whose arguments are written into its command', async () => {
    const { servers } = await checked(server({ command: 'node a.js' }));
    assert.deepEqual([servers[0].needs[0].set, servers[0].problems[0].code], [null, 'missing-command']);
  });

  it('wants -i of a container, in any spelling', async () => {
    const isFlagged = async (...flags: string[]) => {
      const { servers } = await checked(server({ command: 'docker', args: ['run', ...flags, 'image'] }));
      return servers[0].problems.some(({ code }) => code === 'closed-input');
    };
    const spellings = [['--rm', '--init'], ['-i'], ['-it'], ['--interactive=true']];
    assert.deepEqual(await Promise.all(spellings.map((flags) => isFlagged(...flags))), [true, false, false, false]);
  });

  it('names the suffixes that a pattern’s folder has', async () => {
    const { files } = await checked({ [RULES]: withHeader('applyTo: src/api/**/*.ts'), 'src/api/a.js': '' });
    assert.match(files[0].problems[0].fix, /end in \.js/);
  });

  it('lists a hook’s event, matcher and script without its secrets', async () => {
    const { files } = await checked(hook({ matcher: 'Edit', command: 'KEY=hunter2 sh a.sh --token hunter3' }));
    const command = 'KEY=••• sh a.sh --token •••';
    assert.deepEqual((files[0] as any).hooks, [
      { event: 'PreToolUse', matcher: 'Edit', command, scripts: ['a.sh'], line: 6 },
    ]);
  });
});

describe('what a repository keeps for others', () => {
  const table: [title: string, files: Files][] = [
    ['a prompt among its sources', { 'assets/a.prompt.md': sound }],
    [
      'a file that a workflow reads',
      { '.github/prompts/a.md': 'Sort.', '.github/workflows/a.yml': 'run: cat .github/prompts/a.md' },
    ],
    ['the rules of a hidden subfolder', { '.github/workflows/AGENTS.md': 'Pin actions.' }],
    ['another agent’s file that Copilot cannot read', { '.claude/agents/a.md': withHeader('description: a: b') }],
    ['a variant for each agent', { [SKILL]: sound, '.claude/skills/tidy/SKILL.md': `${sound}More.` }],
    [
      'a second file for one server',
      { ...server({ command: 'node' }), 'mcp.json': server({ command: 'node' })['.mcp.json'] },
    ],
    ['a package’s own skill', { [`packages/web/${SKILL}`]: sound }],
    ['a plain prompt for a script', { '.github/prompts/triage.md': 'Sort.' }],
    ['a server that the project builds', server({ command: './bin/notes' })],
    ['a plugin’s parts', { 'kit/plugin.json': { name: 'kit' }, 'kit/skills/a/SKILL.md': sound }],
  ];
  for (const [title, files] of table) {
    it(`mentions ${title}, but not as an error`, async () => {
      const problems = await problemsOf(installationOf(files));
      assert.ok(problems.length > 0 && problems.every((problem) => !problem.startsWith('error')), problems.join());
    });
  }

  it('judges the parts of a plugin that is developed here', async () => {
    const files = { 'plugin.json': { name: 'kit' }, 'skills/a/SKILL.md': withHeader('description: a: b') };
    assert.ok((await problemsOf(installationOf(files))).includes('error invalid-yaml copilot'));
  });

  it('takes neither a manifest’s author nor another manifest’s server for a broken server', async () => {
    const files = {
      'plugin.json': { name: 'kit', author: { url: 'https://a.invalid' }, mcpServers: {} },
      '.claude-plugin/plugin.json': { name: 'kit', mcpServers: { a: { command: 'node' } } },
      'skills/a/SKILL.md': sound,
    };
    const { servers } = await checked(files);
    assert.deepEqual(
      servers.map(({ name }) => name),
      ['a'],
    );
    assert.ok(servers[0].problems.every(({ severity }) => severity === 'info'));
  });

  it('only warns of a missing program in CI', async () => {
    const installation = installationOf(server({ command: 'no-such-program' }), { env: { CI: 'true' } });
    assert.deepEqual(await problemsOf(installation), ['warning missing-command local,copilot']);
  });

  it('prints a note that repeats only ten times', async () => {
    const skills = Array.from({ length: 14 }, (_, at) => [`kit/s${at}/SKILL.md`, sound]);
    const printed = printCheck((await run(check, {}, installationOf(Object.fromEntries(skills)))) as any);
    assert.equal(printed.match(/: info: /g)?.length, 10);
    assert.match(printed, /^4 more notes/m);
  });
});

describe('symbolic links', () => {
  it('count a file once, and do not call their target misplaced', async () => {
    const installation = installationOf({ '.agents/AGENTS.md': 'Be brief.' });
    link(installation, 'AGENTS.md', '.agents/AGENTS.md');
    link(installation, 'CLAUDE.md', 'AGENTS.md');
    const { files } = await customizationsOf(installation);
    assert.deepEqual(
      files.map(({ loads, problems, promptText }: any) => [loads.copilot, problems.length, promptText.copilot]),
      [
        [true, 0, undefined],
        [true, 0, 'Be brief.'],
        [true, 0, undefined],
      ],
    );
  });

  it('are reported where a skill or a folder of skills should be and they lead nowhere or in a circle', async () => {
    const installation = installationOf();
    link(installation, '.github/skills/a', '../../gone');
    link(installation, '.claude/skills', 'skills');
    const { files } = await customizationsOf(installation);
    assert.deepEqual(
      files.map(({ path }) => path),
      ['.claude/skills', '.github/skills/a'],
    );
    assert.match(files[0].problems[0].message, /cannot be read/);
    assert.match(files[1].problems[0].message, /leads nowhere/);
  });
});

describe('imports', () => {
  it('are listed and counted for the agent that follows them', async () => {
    const { files } = await checked({
      'AGENTS.md': 'See @docs/a.md.',
      'docs/a.md': '@b.txt',
      'docs/b.txt': 'Be brief.',
    });
    const { loads, promptText, importedBy } = files.at(-1) as any;
    assert.deepEqual(
      [loads, promptText, importedBy],
      [{ local: false, copilot: true }, { copilot: 'Be brief.' }, ['docs/a.md']],
    );
  });

  it('get the right path where one was written from the root', async () => {
    const { files } = await checked({ '.github/copilot-instructions.md': '@docs/a.md', 'docs/a.md': 'Be brief.' });
    assert.match(files[0].problems[0].fix, /@\.\.\/docs\/a\.md/);
  });
});

describe('a workspace in a subfolder of a repository', () => {
  const files = { '.git/HEAD': '', [RULES]: withHeader('applyTo: web/src/**'), 'web/src/a.ts': '' };

  it('has the root’s files in Local only with its setting', async () => {
    const loadsWith = async (settings: Record<string, unknown>) =>
      (await customizationsOf(startedIn('web', installationOf(files, withSettings(settings))))).files.map(
        ({ path, loads }) => [path, loads],
      );
    assert.deepEqual(await loadsWith({}), [[`../${RULES}`, { local: false, copilot: true }]]);
    assert.deepEqual(await loadsWith({ 'chat.useCustomizationsInParentRepositories': true }), [
      [`../${RULES}`, { local: true, copilot: true }],
    ]);
  });

  it('matches the root’s patterns from the root', async () => {
    const installation = startedIn('web', installationOf(files));
    const { places } = installation;
    const file = path.join(places.roots[0].path, 'src/a.ts');
    const applying = instructionsFor(
      await customizationsOf(installation),
      file,
      rosterFor(installation).inPlay,
      places,
    );
    assert.deepEqual(
      applying.map(({ pattern }) => pattern),
      ['web/src/**'],
    );
  });
});

describe('settings that change what loads', () => {
  for (const [version, loads] of [
    ['1.139.1', false],
    ['1.141.0', null],
    ['1.146.0', true],
  ] as const) {
    it(`takes a configured folder to reach Copilot in ${version}: ${loads}`, async () => {
      const base = installationOf(
        { 'team/a.agent.md': sound },
        withSettings({ 'chat.agentFilesLocations': { team: true } }),
      );
      const { files } = await customizationsOf({ ...base, app: { ...base.app, editor: { name: 'Code', version } } });
      assert.deepEqual(files[0].loads, { local: true, copilot: loads });
      assert.ok(files[0].problems.every(({ severity }) => severity !== 'error'));
    });
  }

  it('attaches no instructions in Local without chat.includeApplyingInstructions', async () => {
    const { files } = await checked(
      { [RULES]: withHeader('applyTo: "**"') },
      withSettings({ 'chat.includeApplyingInstructions': false }),
    );
    assert.deepEqual((files[0] as any).delivery, { local: 'on-request', copilot: 'always' });
  });

  it('reads the repository’s settings for Copilot', async () => {
    const settings = { disabledSkills: ['tidy'], disableAllHooks: true };
    const files = { [SKILL]: sound, ...hook({ command: 'true' }), '.github/copilot/settings.local.json': settings };
    assert.deepEqual(await problemsOf(installationOf(files)), [
      'info switched-off copilot',
      'info switched-off copilot',
    ]);
  });

  it('says that a variable in the profile’s servers does not reach Copilot', async () => {
    const installation = installationOf();
    writeFiles(installation.places.profile!, {
      'mcp.json': { servers: { a: { command: 'node', args: ['${env:PATH}'] } } },
    });
    assert.deepEqual(await problemsOf(installation), ['warning wrong-variable-syntax copilot']);
  });

  for (const [name, env, folder] of [
    ['Visual Studio Code - Insiders', undefined, '.vscode-insiders/agent-plugins'],
    ['Code', 'VSCODE_PORTABLE', 'agent-plugins'],
    ['Code', 'VSCODE_AGENT_PLUGINS', '.'],
  ] as const) {
    it(`finds the plugins of ${env ?? name}`, async () => {
      const base = installationOf();
      const { home } = base.places;
      const installed = [{ pluginUri: pathToFileURL(path.join(home, 'kit')).href }];
      writeFiles(home, { [`${folder}/installed.json`]: { installed }, 'kit/skills/a/SKILL.md': sound });
      const app = { ...base.app, editor: { name, version: '1.139.1' } };
      const { files } = await customizationsOf({ ...base, app, env: env ? { [env]: home } : {} });
      assert.deepEqual(
        files.map(({ provider }) => provider),
        ['kit'],
      );
    });
  }
});
