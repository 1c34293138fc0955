import assert from 'node:assert/strict';
import path from 'node:path';
import { remark } from 'remark';
import { InputError } from '../../../src/problem';
import { check, foundError, printCheck } from '../../../src/reports/check';
import { problemsReport } from '../../../src/reports/problems';
import { why } from '../../../src/reports/why';
import { installationOf } from '../../support/installation';
import { run, withHeader } from './support';

const LOST = { '.github/skills/colon/SKILL.md': withHeader('name: review\ndescription: Use: now') };
const COPILOT_ONLY = { '.github/skills/bom/SKILL.md': `\ufeff${withHeader('description: Tidies')}` };

describe('check', () => {
  it('prints file:line, the cause and the fix', async () => {
    assert.deepEqual(printCheck(await run(check, {}, installationOf(LOST))).split('\n'), [
      '.github/skills/colon/SKILL.md:3: error: Not loaded in Copilot. Its front matter is not valid YAML: a value holds a colon and a space, but is not in quotes. [invalid-yaml]',
      '  Fix: Write each field as “key: value”, put the value in quotes, and indent with spaces.',
      '',
      'Checked 1 file and 0 servers for Local and Copilot: 1 error, 0 warnings, 0 notes.',
    ]);
  });

  it('fails by the harness that it is asked about', async () => {
    const fails = async (files: any, harness?: string) =>
      foundError(await run(check, { harness }, installationOf(files)));
    assert.deepEqual(
      [await fails(LOST), await fails(LOST, 'copilot'), await fails(LOST, 'local')],
      [true, true, false],
    );
    assert.deepEqual(
      [await fails(COPILOT_ONLY), await fails(COPILOT_ONLY, 'copilot'), await fails(COPILOT_ONLY, 'local')],
      [false, false, true],
    );
  });

  it('refuses a harness that it does not know', async () => {
    await assert.rejects(run(check, { harness: 'other' }, installationOf()), InputError);
  });

  it('holds none of a file’s text', async () => {
    const result = await run(
      check,
      {},
      installationOf({ 'AGENTS.md': 'Private words.', '.github/skills/a/SKILL.md': 'Private words.' }),
    );
    assert.equal(result.files.length, 2);
    assert.doesNotMatch(JSON.stringify(result), /Private words/);
  });
});

describe('problems', () => {
  it('leads with errors, then what is lost in Copilot, and has the installation’s own', async () => {
    const base = installationOf({ ...LOST, ...COPILOT_ONLY, '.cursorrules': 'Be brief.' });
    const file = path.join(base.places.roots[0].path, '.vscode/settings.json');
    const problems = [
      { file, code: 'invalid-json', severity: 'error' as const, line: 4, message: 'Bad.', fix: 'Mend it.' },
    ];
    const result = await run(problemsReport, {}, { ...base, problems });
    const markdown = problemsReport.render(result);
    assert.match(markdown, /^\*\*2 errors, 1 warning, 1 note\*\*/);
    assert.deepEqual(markdown.match(/^## .*/gm), [
      '## Errors',
      '## Works in Local, lost in Copilot',
      '## Warnings',
      '## Probably on purpose',
    ]);
    assert.match(markdown, /`\.vscode\/settings\.json:4` Bad\./);
    assert.deepEqual(
      result.lostInCopilot.map(({ path }) => path),
      Object.keys(LOST),
    );
  });

  it('says so when there are none', async () => {
    const result = await run(problemsReport, {}, installationOf({ 'AGENTS.md': 'Be brief.' }));
    assert.equal(problemsReport.render(result), 'No problems in 1 customization file and 0 MCP servers.');
  });
});

describe('why', () => {
  const instructions = (name: string, header: string) => ({
    [`.github/instructions/${name}.instructions.md`]: withHeader(header),
  });
  const installation = installationOf({
    ...LOST,
    ...instructions('web', 'applyTo: "src/**/*.{ts,tsx}, *.css"'),
    ...instructions('list', 'applyTo: ["**/*.tsx"]'),
    ...instructions('sql', 'applyTo: "**/*.sql"'),
    'AGENTS.md': 'Be brief.',
    '.mcp.json': { mcpServers: { db: { url: 'http://a/${ROUTE}' } } },
  });
  const answer = async (name: string) => why.render(await run(why, { name }, installation));

  for (const name of ['colon', 'review', '/Colon', '.github/skills/colon', '.github\\skills\\colon\\SKILL.md']) {
    it(`gives each verdict, the cause, line and fix for ${name}`, async () => {
      assert.match(
        await answer(name),
        /\*\*Local\*\*: loads, and is read on request\.\n- \*\*Copilot\*\*: does not load\.\n- Line 3, error .* Fix: /,
      );
    });
  }

  it('gives a server’s needs', async () => assert.match(await answer('db'), /Needs `ROUTE` \(not met\)/));

  it('gives the instructions for another file, where commas in braces part no pattern', async () => {
    const { applying } = await run(why, { name: 'src/app/View.tsx' }, installation);
    assert.deepEqual(
      applying!.map(({ path, pattern, harnesses }) => [path, pattern, harnesses]),
      [
        ['.github/instructions/list.instructions.md', '**/*.tsx', ['copilot']],
        ['.github/instructions/web.instructions.md', 'src/**/*.{ts,tsx}', ['local', 'copilot']],
        ['AGENTS.md', undefined, ['local', 'copilot']],
      ],
    );
    assert.match(await answer('styles/site.CSS'), /by the pattern `\*\.css`/);
  });

  it('suggests near names', async () => assert.match(await answer('colom'), /^No skill.*\n\nDid you mean `colon`\?$/));
});

describe('hostile names', () => {
  const hostile = '[x](command:run) ![i](http://a) <img src=x> `\u001b[31m';
  const installation = installationOf({
    '.github/agents/[a](b).agent.md': withHeader(
      `name: ${JSON.stringify(hostile)}\ndescription: x\ntools: [${JSON.stringify(hostile)}]`,
    ),
    '.github/hooks/a.json': { hooks: { [hostile]: [{ command: 'x' }] } },
    '.mcp.json': { mcpServers: { [hostile]: { command: hostile, env: { [`${hostile}_KEY`]: 'x' } } } },
  });

  it('give a CI runner no command', async () => {
    const named = installationOf({ '.mcp.json': { mcpServers: { '##[error]x': {} } } });
    const result = await run(check, {}, named);
    const printed = printCheck({
      ...result,
      servers: result.servers.map((each) => ({ ...each, path: ' ::error::a' })),
    });
    assert.match(printed, /error::a/);
    assert.doesNotMatch(printed, /^\s*::|##\[/m);
  });

  it('stay text in Markdown and in the terminal', async () => {
    const checked = await run(check, {}, installation);
    const answers = [
      check.render(checked),
      problemsReport.render(await run(problemsReport, {}, installation)),
      ...(await Promise.all(
        ['[a](b)', '.mcp.json', 'a.json', hostile].map(async (name) =>
          why.render(await run(why, { name }, installation)),
        ),
      )),
    ];
    for (const markdown of answers) {
      assert.match(markdown, /command:run/);
      assert.doesNotMatch(JSON.stringify(remark().parse(markdown)), /"type":"(link|image|html)"/);
    }
    assert.ok(![...answers, printCheck(checked)].join().includes('\u001b'));
  });
});
