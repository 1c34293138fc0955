import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { needs } from '../fixtures/everyday-needs.json';
import { useEditor } from '../support/editor';
import { declaredTool as tool } from '../support/lookup';
import { productId } from '../support/installation';
import { until } from '../support/until';
import { extension, MARKER, profile } from './lookup/profile';

describe('capability lookup in the editor', () => {
  const editor = useEditor(profile);
  const can = (need: string, kind?: string) => editor.tool('find_capability', { need, kind });
  const show = (name: string) => editor.tool('describe_capability', { name });

  before('wait for Copilot’s tools', () =>
    until(async () => /is on/.test(await show('copilot_readFile')) && /is on/.test(await show('runTests'))),
  );

  it('answers everyday needs rightly, and never claims a forbidden answer', async () => {
    const misses: string[] = [];
    for (const { need, right, forbidden } of needs) {
      const answer = await can(need);
      const verdict = /^\w+/.exec(answer)?.[0];
      const names = [...answer.matchAll(/^(?:\d\.|-) `([^`]+)`/gm)].map(([, name]) => name).slice(0, 3);
      if (verdict === 'Yes') assert.ok(right.length > 0 && !forbidden.includes(names[0]), `${need}: ${answer}`);
      const isRight =
        right.length > 0 ? names.some((name) => right.includes(name)) : /^(No:|Maybe: nothing)/.test(answer);
      if (!isRight) misses.push(`${need}: ${verdict} ${names.join(' ')}`);
    }
    console.log(`      ${needs.length - misses.length} of ${needs.length} are right in the first three`);
    assert.ok(needs.length >= 40 && misses.length <= needs.length * 0.1, misses.join('\n'));
  });

  it('calls a database query blocked while the Postgres server has not started', async () => {
    assert.match(
      await can('query our database'),
      /^Blocked: the server `orders-db`.*has not started.*MCP: List Servers/,
    );
  });

  it('names the gap when nothing sends messages', async () => {
    assert.match(await can('send a Slack message'), /^No[^]*`message.send`[^]*Extensions view for `slack`/);
  });

  it('gives the command that installs what a catalog offers', async () => {
    assert.match(await can('look up tide tables'), /^Installable.*`code --add-mcp .*tides-mcp/);
  });

  it('lists a disabled extension and its tool, with how to enable it', async () => {
    assert.match(
      await can('translate text'),
      /^Blocked: the tool `fixture_translate`.*disabled.*@id:fixture.translator/,
    );
    assert.match(await editor.tool('extensions_catalog'), /`fixture.translator` \(1 tool\) Off\./);
  });

  it('follows the setting that a tool’s condition reads', async () => {
    assert.match(await show('kiln_fire'), /is off\..*Set kiln.firing to true/);
    await editor.set('kiln.firing', true);
    assert.match(await can('fire the pottery kiln'), /^Yes: call the tool `kiln_fire`/);
  });

  it('names the field that a tool’s declaration lacks', async () => {
    assert.match(await show('kiln_glaze'), /is off\..*lacks canBeReferencedInPrompt\./);
    assert.match(await show('kiln_trim'), /is off\..*lacks toolReferenceName\./);
  });

  it('says when extension tools are switched off', async () => {
    await editor.set('chat.extensionTools.enabled', false);
    try {
      assert.match(await show('fixture_forecast'), /is off\..*Set chat.extensionTools.enabled to true/);
      assert.match(await show('copilot_readFile'), /is on\./);
    } finally {
      await editor.set('chat.extensionTools.enabled', undefined);
    }
    await until(async () => /is on\./.test(await show('fixture_forecast')));
  });

  it('reads the capabilities, needs and help that an extension declares', async () => {
    const cone = await show('kiln_cone');
    assert.match(cone, /is on\.[^]*`container.manage` \(declared\)[^]*`KILN_TOKEN` \(met\), program `node` \(met\)/);
    assert.match(await show('kiln_clay'), /is off\. The variable KILN_SCALE_ID is not set/);
    assert.match(await show('fixture.kiln'), /Its help: “Let the kiln cool overnight.”/);
  });

  it('reports a malformed tool and a name that is taken, each with its line', async () => {
    const problems = await editor.tool('about_me', { part: 'problems' });
    assert.match(problems, /fixture\.kiln[^\n]*package\.json:\d\d[^]{0,200}modelDescription/);
    assert.match(
      problems,
      /fixture\.zinc[^\n]*package\.json:\d\d[^]{0,200}already taken by the extension fixture.kiln/,
    );
  });

  it('gives the keys in force: defaults, the person’s own, and not those removed or taken', async () => {
    assert.match(await show('workbench.action.files.save'), /press `(Ctrl|Cmd)\+S`/);
    assert.match(
      await show('workbench.action.selectTheme'),
      /press `Alt\+Shift\+Ctrl\+9`[^]*the person’s own[^]*\(default\)/,
    );
    assert.match(await show('workbench.action.toggleZenMode'), /has no key here/);
    assert.doesNotMatch(await show('editor.action.revealDefinition'), /`F12`/);
  });

  it('gives a setting’s value, default and the scope that set it', async () => {
    assert.match(await show('kiln.shelves'), /is `5`, from the workspace settings[^]*Default: `3`/);
    assert.match(await show('editor.fontSize'), /is `17`, from the user settings[^]*language markdown: `19`/);
    assert.match(await show('editor.wordWrap'), /is `"off"`, its default[^]*Choices: `"off"`, `"on"`/);
  });

  it('says that an invented setting does not exist, and names the nearest', async () => {
    assert.match(await show('editor.wrapWords'), /no such setting here.*Nearest:.*editor\.wordWrap/);
  });

  it('puts a server’s tools under it once it has started, and marks that as a change', async () => {
    await editor.command('selfKnowledge.markSeen');
    await editor.command('workbench.mcp.startServer', 'mcp.config.ws0.My Notes');
    await until(async () => /is on\./.test(await show('My Notes')));
    assert.match(await can('find a meeting note'), /^Yes[^]*from the MCP server My Notes; in Local and Copilot/);
    assert.match(await editor.tool('about_me', { part: 'changes' }), /^1 change[^]*Added: tool `mcp_\w*find_note`/);
  });

  it('shows and stores no secret', async () => {
    const names = [
      'kiln.apiKey',
      'kiln.endpoint',
      'terminal.integrated.env.linux',
      'workbench.action.terminal.sendSequence',
      'orders-db',
      'kiln_cone',
    ];
    const answers = [...(await Promise.all(names.map(show))), await can('kiln api key endpoint', 'setting')];
    assert.equal(answers.filter((answer) => answer.includes('(masked)')).length, 4);
    const storage = path.join(editor.folders.profile, 'globalStorage', productId, 'baselines');
    const [baseline] = readdirSync(storage).map((name) => readFileSync(path.join(storage, name), 'utf8'));
    assert.match(baseline, /orders-db/);
    assert.doesNotMatch([...answers, baseline].join('\n'), new RegExp(MARKER));
  });
});

describe('capability lookup in an untrusted workspace with two folders', () => {
  const editor = useEditor({
    untrusted: true,
    roots: ['app', 'api'],
    files: { 'api/.vscode/settings.json': { 'editor.tabSize': 8 } },
    extensions: [extension('kiln', { languageModelTools: [tool('kiln_fire', 'Fires the pottery kiln.')] })],
  });

  it('blames trust for a tool whose extension needs it', async () => {
    const answer = await editor.tool('find_capability', { need: 'fire the pottery kiln' });
    assert.match(answer, /^Blocked: the tool `kiln_fire`.*not trusted.*Manage Workspace Trust/);
  });

  it('gives the value that one folder sets', async () => {
    assert.match(
      await editor.tool('describe_capability', { name: 'editor.tabSize' }),
      /its default[^]*In the folder api: `8`/,
    );
  });
});
