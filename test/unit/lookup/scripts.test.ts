import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../../src/installation/find-program';
import { shellReader } from '../../../src/shell/shell';
import { installationOf, scratch, writeFiles, type Files } from '../../support/installation';

const read = (files: Files) => shellReader()(installationOf(files));
const rows = async (files: Files) =>
  (await read(files)).scripts.map(({ command, description, line }) => [command, description, line]);

describe('the project’s scripts', () => {
  it('come from a Makefile, with their comments, however it was saved', async () => {
    const text =
      'CC := gcc\n.PHONY: all\n\n# Build it\nall: app.o\n\t$(CC) app.o\nwipe: ## Start afresh\n\trm -r out\n%.o: %.c\n\t$(CC) -c $<\ndefine X\n  a: b\n  c\nendef\n';
    assert.deepEqual(await rows({ Makefile: `\ufeff${text.replaceAll('\n', '\r\n')}` }), [
      ['make all', 'Build it', 5],
      ['make wipe', 'Start afresh', 7],
    ]);
  });

  it('come from a justfile, without the private ones and with the arguments that they need', async () => {
    const justfile =
      'set dotenv-load\nport := "80"\n\n# Ship it\n[group("ops")]\nship env tag="a b": build\n  ./ship\n[private]\nbuild:\n  cc\n_hidden:\n  true\n';
    assert.deepEqual(await rows({ justfile }), [['just ship ENV', 'Ship it', 6]]);
  });

  it('come from a Taskfile, in its long and short forms', async () => {
    const text =
      "version: '3'\ntasks:\n  db:up:\n    desc: Start the database\n    cmds:\n      - cmd: docker compose up\n  fmt: go fmt\n  secret:\n    internal: true\n";
    assert.deepEqual(
      (await rows({ 'Taskfile.yml': text })).map((row) => row.slice(0, 2)),
      [
        ['task db:up', 'Start the database'],
        ['task fmt', ''],
      ],
    );
  });

  it('come from pyproject.toml, through the manager that the lock file names', async () => {
    const text =
      '[project.scripts]\nkiln = "kiln:main" # The server\n[tool.poe.tasks.docs]\nhelp = "Build the site"\ncmd = "mkdocs build"\n';
    assert.deepEqual(await rows({ 'pyproject.toml': text, 'poetry.lock': '' }), [
      ['poetry run kiln', 'The server', 2],
      ['poetry run poe docs', 'Build the site', 3],
    ]);
  });

  it('leave to the editor a task that needs its variables', async () => {
    const tasks = [
      { label: 'a', type: 'shell', command: 'echo', args: ['two words'] },
      { label: 'b', type: 'shell', command: 'cat ${file}' },
    ];
    const [plain, editors] = (await read({ '.vscode/tasks.json': { tasks } })).scripts;
    assert.match(plain.command, /^echo ['"]two words['"]$/);
    assert.equal(editors.command, undefined);
  });

  it('name the line of a file that cannot be read, and still give the rest', async () => {
    const { problems, scripts } = await read({
      Makefile: 'all:\n    cc app.c\n',
      'Taskfile.yml': 'tasks:\n  a: [\n',
      'pyproject.toml': '[project]\nname = \n',
      justfile: 'ok:\n  true\nbroken\n  false\n',
      'package.json': { scripts: { test: 'vitest', pretest: 'tsc' } },
    });
    const places = problems.map(({ file, line }) => `${path.basename(file)}:${line}`).sort();
    assert.deepEqual(places, ['Makefile:2', 'Taskfile.yml:3', 'justfile:3', 'pyproject.toml:2']);
    assert.deepEqual(
      scripts.map(({ command }) => command),
      ['npm test', 'just ok'],
    );
  });

  it('show no secret', async () => {
    const body = 'API_TOKEN=zq7marker0secret curl https://u:zq7marker0secret@example.invalid';
    const { scripts } = await read({
      'package.json': { scripts: { ping: body } },
      '.vscode/tasks.json': { tasks: [{ label: 'a', command: body }] },
    });
    assert.equal(scripts.length, 2);
    assert.doesNotMatch(JSON.stringify(scripts), /zq7marker/);
  });

  it('follow an edit, and a new package of the workspace', async () => {
    const installation = installationOf({ 'package.json': { workspaces: ['libs/*'] }, 'libs/a/README.md': '' });
    const reader = shellReader();
    assert.deepEqual((await reader(installation)).scripts, []);
    writeFiles(installation.places.roots[0].path, { 'libs/a/package.json': { scripts: { build: 'tsc' } } });
    assert.equal((await reader(installation)).scripts[0].command, 'npm --workspace libs/a run build');
  });
});

describe('looking up a program', () => {
  it('finds a Windows app execution alias, which has no target that can be read', () => {
    const folder = path.join(scratch({ 'WindowsApps/keep': '' }), 'WindowsApps');
    symlinkSync(path.join(folder, 'gone'), path.join(folder, 'winget.exe'), 'junction');
    const machine = { env: { Path: folder }, app: { ...installationOf().app, platform: 'win32' as const } };
    assert.deepEqual(
      [findProgram('winget', machine), findProgram('kubectl', machine)],
      [path.join(folder, 'winget.exe'), undefined],
    );
  });
});
