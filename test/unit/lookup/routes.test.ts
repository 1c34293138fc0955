import assert from 'node:assert/strict';
import { rosterFor } from '../../../src/agents/roster';
import { chatLimits } from '../../../src/lookup/routes/chat-limits';
import { conditionInWords } from '../../../src/workbench/conditions';
import { customizationsOf, extensionOf, installationOf, type Files } from '../../support/installation';
import { lookupOn, programsFolder, toolOf } from '../../support/lookup';
import { answers, claimsNothing, inTerminal } from './asking';

const skill = (name: string, description: string, more = '') => ({
  [`.github/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n${more}---\nGo.`,
});

describe('routes in a Node project', () => {
  const files = {
    'package.json': {
      workspaces: ['apps/*'],
      scripts: { test: 'vitest', lint: 'eslint .', 'db:seed': 'node seed.js', up: 'docker compose up' },
    },
    'pnpm-lock.yaml': '',
    'apps/billing/package.json': { name: '@acme/billing', scripts: { test: 'vitest' } },
    '.mcp.json': { mcpServers: { orders: { command: 'node' } } },
    ...skill('smoke-test', 'Run a smoke test against a deployed site.'),
    ...skill('commit', 'Commit: with a tidy message'),
  };
  let lookup: ReturnType<typeof lookupOn>;
  before(() => (lookup = inTerminal(files, ['git', 'pnpm', 'gh', 'shellcheck', 'write'])));

  answers(() => lookup, {
    'run the tests': /^Yes: run `pnpm run test`\./,
    'can you run the linter for me?': /^Yes: run `pnpm run lint`/,
    'run the billing tests': /^Yes: run `pnpm --dir apps\/billing run test`/,
    'run a smoke test': /^Yes: load and follow the skill `smoke-test`/,
    'seed the database': /^Yes: run `pnpm run db:seed`/,
    'make sure the tests still pass': /^Yes: run `pnpm run test`/,
    'where is retryLimit used': /^Yes: call the tool `grep`/,
    'lint the payment handlers': /^(Yes|Maybe): run `pnpm run lint`/,
    'run eslint': /^Yes: run `pnpm run lint`/,
    'install zod': /^Yes: run `pnpm add zod`/,
    'commit my work': /^Yes: use `git`/,
    'open a PR': /^Yes: use `gh`.*needs a sign-in/,
    'check the scripts with shellcheck': /^Yes: use `shellcheck`/,
    'edit README.md': /^Yes: call the tool `edit`/,
    'rename a folder': /^Yes: use `mv`/,
    'rename a file': /^Yes: use `mv`/,
    'create an issue': /^Maybe:/,
    'restart the api pod': /^Blocked: .*kubectl is not installed/,
    'run `hadolint Dockerfile`': /^Blocked: .*hadolint is not installed/,
    'list my orders': /^Maybe: use the MCP server `orders`/,
    'send an email to the team': /^No:/,
  });

  claimsNothing(
    () => lookup,
    [
      'order a pizza',
      'send a push notification',
      'merge two PDF files',
      'edit the video file',
      'write a poem',
      'write a Terraform module',
      'delete the tests',
      'build the documentation',
      'undo the smoke test',
      'run the same checks as CI',
      'keep redis in a jar',
      'run migrations',
      'commit and then page the on-call engineer',
      'create a user',
      'what is a rebase',
      'dig into this bug',
      'remove the import from this file',
      'see what is listening on port 80',
    ],
  );

  it('hands the model what there is when no word matches', async () => {
    assert.match(
      await lookup.can('tidy the garden'),
      /^Maybe: nothing here matches[^]*scripts: pnpm run test, pnpm run lint[^]*skills \(Workspace\): smoke-test/,
    );
  });

  it('lets no skill that only has the words hide a missing program', async () => {
    const { can } = inTerminal(skill('triage', 'Read the alerts, then list the pods and their logs.'), []);
    assert.match(await can('list the pods'), /^Blocked: .*kubectl is not installed/);
  });

  it('sends no agent in a terminal to the editor', async () => {
    assert.doesNotMatch(await lookup.can('send an email to the team'), /Extensions view/);
  });

  it('does not promise a terminal to a client that it does not know', async () => {
    assert.match(
      await inTerminal(files, ['pnpm'], 'other').can('run the tests'),
      /^Maybe: run `pnpm run test`.*needs a terminal/,
    );
  });
});

describe('routes in a Python project', () => {
  const files = {
    'pyproject.toml': '[dependency-groups]\ndev = ["pytest", "ruff"]\n',
    'uv.lock': '',
    justfile: '# Apply the database migrations\nmigrate:\n  alembic upgrade head\n',
  };
  answers(() => inTerminal(files, ['uv']), {
    'run the test suite': /^Yes: run `uv run pytest`/,
    'run the pytest suite': /^Yes: run `uv run pytest`/,
    'reformat the Python code': /^Yes: run `uv run ruff format`/,
    'list the files in the S3 bucket': /^Blocked: .*aws is not installed/,
    'find every FIXME comment': /^Yes: call the tool `grep`/,
    'run pytest': /^Yes: run `uv run pytest`/,
    'format the code': /^Yes: run `uv run ruff format`/,
    'add the httpx library': /^Yes: run `uv add NAME`/,
    'apply the migrations': /^Blocked: the script `migrate`.*just is not installed/,
  });
});

describe('routes in a Go project', () => {
  const files = {
    'go.mod': '',
    Makefile: 'stubs: ## Generate the stubs\n\tbuf generate\nlint:\n\tgolangci-lint run\n',
  };
  answers(() => inTerminal(files, ['go', 'make']), {
    'regenerate the stubs': /^Blocked: the script `stubs`.*buf is not installed/,
    'run the linter': /^Blocked: the script `lint`.*golangci-lint is not installed/,
    'run the tests': /^Yes: run `go test/,
  });
});

describe('routes in a Rails project with JavaScript, where a rule denies a push', () => {
  const files = {
    Gemfile: 'gem "rails"\ngem "rspec-rails"\ngem "rubocop"\n',
    'package.json': { scripts: { test: 'jest', lint: 'eslint .' } },
    '.claude/settings.json': { permissions: { deny: ['Bash(git push:*)'] } },
  };
  answers(() => inTerminal(files, ['git', 'npm', 'bundle'], 'claude-code'), {
    'add the faker gem': /^Yes: run `bundle add NAME`/,
    'run the rspec tests': /^Yes: run `bundle exec rspec`/,
    'lint the Ruby code': /^Yes: run `bundle exec rubocop`/,
    'run the JavaScript tests': /^Yes: run `npm test`/,
    'migrate the database': /^Yes: run `bundle exec rails db:migrate`/,
    'open a rails console': /^Yes: run `bundle exec rails console`/,
    'roll back the last migration': /^Yes: run `bundle exec rails db:rollback`/,
    'commit my changes': /^Yes: use `git`/,
    'commit and push': /^Blocked: .*approval rules deny git push/,
  });
});

describe('routes where settings take built-in tools away', () => {
  const files = { '.claude/settings.json': { permissions: { deny: ['WebSearch'] } } };
  const lookup = () => inTerminal(files, [], 'claude-code');
  answers(lookup, { 'search the web': /^Blocked: the tool `WebSearch`.*settings\.json:\d+ turns off the tool/ });
});

describe('routes in the editor', () => {
  const LOCAL = { via: 'editor', resource: 'vscode-chat-session://local/YQ' } as const;
  const tools = [
    toolOf('copilot_viewImage', 'Views it.', { referenceName: 'read/viewImage' }),
    toolOf('copilot_getChangedFiles', 'Get git diffs of current file changes.'),
    toolOf('copilot_replaceString', 'Replaces.'),
    toolOf('run_in_terminal', 'Runs it.', { referenceName: 'execute/runInTerminal' }),
  ];
  const commands = [
    { id: 'kiln.fire', title: 'Fire Kiln' },
    { id: 'kiln.cool', title: 'Cool Kiln' },
  ];
  const workbench = {
    commands,
    settings: [{ id: 'workbench.productIconTheme', description: 'Specifies the product icon theme.', choices: [] }],
    bindings: [
      { key: 'ctrl+k', command: 'kiln.cool', when: 'editorTextFocus && !kilnIsEmpty', setBy: 'default' as const },
    ],
    inspect: () => ({ effective: true, default: true }),
    blindSpots: [],
  };
  const hidden = {
    contributes: { menus: { commandPalette: commands.map(({ id }) => ({ command: id, when: 'false' })) } },
  };
  const installation = (files: Files = {}) =>
    installationOf(files, {
      tools,
      extensions: [extensionOf('a.kiln', hidden)],
      env: { PATH: programsFolder(['git']), PATHEXT: '.exe' },
    });
  const lookup = () => lookupOn(installation(), { workbench, chat: LOCAL });

  answers(lookup, {
    'view an image': /^Yes: call the tool `view_image`/,
    'commit and push my changes': /^Yes: use `git`/,
    'cool the kiln': /^Yes: the person can press `Ctrl\+K` \(when the cursor is in an editor and kiln is not empty\)/,
  });

  it('counts no command that the person cannot reach, and no setting that only shares a word', async () => {
    assert.doesNotMatch(await lookup().can('fire the kiln'), /kiln\.fire/);
    assert.doesNotMatch(await lookup().can('deploy to production'), /productIconTheme/);
  });

  it('does not call a tool on that no chat is offered', async () => {
    assert.match(await lookup().show('copilot_getChangedFiles'), /is off/);
  });

  it('takes away what the chat’s mode or custom agent leaves out', async () => {
    const here = installation({
      '.github/agents/scout.agent.md': '---\ndescription: Looks.\ntools: [read]\n---\nLook.',
    });
    const [edit, view] = await Promise.all(['copilot_replaceString', 'copilot_viewImage'].map(lookupOn(here).entry));
    const customizations = await customizationsOf(here);
    const limit = (value: string, asOf = 'now') =>
      chatLimits(rosterFor(here, { chat: LOCAL }).asking, { mode: { value, asOf } } as any, customizations);
    assert.match(limit('Ask')(edit).obstacle.reason, /in Ask mode/);
    assert.match(limit('scout')(edit).obstacle.fix, /scout\.agent\.md/);
    assert.deepEqual(
      [limit('Ask')(view), limit('scout')(view), limit('Agent')(edit)],
      [undefined, undefined, undefined],
    );
    assert.equal(limit('Ask', 'an earlier turn')(edit).obstacle, undefined);
  });

  it('words a key’s condition plainly', () => {
    assert.equal(
      conditionInWords("!editorReadonly && resourceLangId == 'go' || config.git.autoFetch"),
      "the editor is not read-only and resource lang id is 'go' or the setting git.autoFetch",
    );
  });
});
