import assert from 'node:assert/strict';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { shellWord } from '../../../src/shell/quote';
import type { Installation } from '../../../src/installation/installation';
import { extensionOf, installationOf, scratch, writeFiles, type Files } from '../../support/installation';
import { lookupOn, toolOf } from '../../support/lookup';

const LINUX = { surface: 'editor', version: '1.0.0', platform: 'linux' } as const;
const MARKETPLACE = { name: 'studio', plugins: [{ name: 'glazes', description: 'Mix pottery glazes.' }] };
const vsix = (files: Record<string, object>) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, json]) => [`extension/${name}`, strToU8(JSON.stringify(json))]),
    ),
  );

function withCatalogs(files: Files, names: string[], overrides: Partial<Installation> = {}) {
  const folder = scratch(files);
  const installation = installationOf({}, { app: LINUX, ...overrides });
  const catalogs = names.map((name) => path.join(folder, name));
  return { folder, ...lookupOn({ ...installation, settings: { ...installation.settings, catalogs } }) };
}

describe('catalogs', () => {
  it('offers the extensions and .vsix files of a folder, by what their tools do too', async () => {
    const { find, offers } = withCatalogs(
      {
        'tides.vsix': vsix({
          'package.json': { publisher: 'sea', name: 'tides', description: '%about%' },
          'package.nls.json': { about: 'Tide tables.' },
        }),
        'kiln/package.json': {
          publisher: 'clay',
          name: 'kiln',
          contributes: { languageModelTools: [{ modelDescription: 'Mix pottery glazes.' }] },
        },
      },
      ['.'],
    );
    assert.deepEqual(
      (await offers()).available.map(({ name, description }) => [name, description]),
      [
        ['clay.kiln', ''],
        ['sea.tides', 'Tide tables.'],
      ],
    );
    const { verdict, candidates } = await find('look up tide tables');
    assert.equal(verdict, 'installable');
    assert.match(candidates[0].install![0], /^code --install-extension .*tides\.vsix/);
    assert.equal((await find('mix a glaze')).candidates[0].name, 'clay.kiln');
  });

  it('passes a package its arguments, and offers no deleted server', async () => {
    const packageArguments = [
      { type: 'positional', value: 'serve' },
      { type: 'named', name: '--root', isRequired: true, valueHint: 'root dir' },
      { type: 'named', name: '--port', isRequired: true, default: '80' },
      { type: 'named', name: '--debug' },
      { type: 'positional', value: 'a"; b' },
    ];
    const packages = [{ registryType: 'pypi', identifier: 'files', packageArguments }];
    const servers = [
      { name: 'org.example/files', packages },
      { name: 'org.example/old', status: 'deleted', packages },
      {
        server: { name: 'org.example/gone' },
        _meta: { 'io.modelcontextprotocol.registry/official': { status: 'deleted' } },
      },
    ];
    const terminal = { app: { ...LINUX, surface: 'terminal' as const } };
    const { available } = await withCatalogs({ 'r.json': { servers } }, ['r.json'], terminal).offers();
    assert.deepEqual(
      available.map(({ install }) => install[0]),
      ['copilot mcp add files -- uvx files serve --root YOUR_ROOT_DIR --port 80 YOUR_VALUE'],
    );
  });

  it('offers a registry’s servers once each, with the command for the surface and what they need', async () => {
    const environmentVariables = [{ name: 'SLACK_TOKEN', isRequired: true }, { name: 'DEBUG' }];
    const slack = {
      server: {
        name: 'org.example/slack',
        description: 'Talk to your team.',
        packages: [{ registryType: 'npm', identifier: '@x/slack', environmentVariables }],
      },
    };
    const remote = {
      name: 'org.example/tides',
      remotes: [{ type: 'streamable-http', url: 'https://tides.invalid/mcp' }],
    };
    const keyed = { name: 'org.example/keyed', remotes: [{ url: 'https://keyed.invalid/mcp?key=hunter2' }] };
    const files = { 'r.json': { servers: [slack, slack, remote, keyed] } };
    const { available } = await withCatalogs(files, ['r.json'], { app: { ...LINUX, surface: 'terminal' } }).offers();
    assert.deepEqual(
      available.map(({ install, needs }) => [install[0], needs]),
      [
        ["copilot mcp add slack -- npx -y '@x/slack'", ['SLACK_TOKEN']],
        ['copilot mcp add --transport http tides https://tides.invalid/mcp', undefined],
        ['Search the Extensions view for @mcp keyed', undefined],
      ],
    );
    assert.match(
      await withCatalogs(files, ['r.json']).can('send a Slack message'),
      /^Installable.*code --add-mcp '\{"name":"slack","command":"npx"/,
    );
  });

  it('registers a configured marketplace before installing from it', async () => {
    const { folder, offers } = withCatalogs({ '.claude-plugin/marketplace.json': MARKETPLACE }, ['.']);
    assert.deepEqual((await offers('glazes')).available[0].install, [
      `copilot plugin marketplace add ${shellWord(folder, LINUX)}`,
      'copilot plugin install glazes@studio',
    ]);
  });

  for (const place of [
    '.cache/copilot/marketplaces/o-studio',
    '.vscode/agent-plugins/github.com/o/studio',
    'registered',
  ]) {
    it(`finds the marketplace in ~/${place} with no setting`, async () => {
      const installation = installationOf({}, { app: LINUX });
      const { home } = installation.places;
      const extraKnownMarketplaces = {
        studio: { source: { source: 'directory', path: path.join(home, 'registered') } },
      };
      writeFiles(home, {
        [`${place}/.github/plugin/marketplace.json`]: MARKETPLACE,
        ...(place === 'registered' && { '.copilot/settings.json': { extraKnownMarketplaces } }),
      });
      assert.match(
        await lookupOn(installation).can('mix a glaze'),
        /^Installable.*`copilot plugin install glazes@studio`/,
      );
    });
  }

  it('lists what the workspace recommends, but not what is installed', async () => {
    const files = { '.vscode/extensions.json': '\ufeff{ // ours\r\n"recommendations": ["Acme.Here", "acme.kiln",] }' };
    const text = await lookupOn(installationOf(files, { extensions: [extensionOf('acme.here')] })).catalog();
    assert.match(
      text,
      /1 installed, 1 more[^]*`acme.kiln` \(extension, recommended by the workspace\) Install: `code --install-extension acme.kiln`/,
    );
  });

  it('offers nothing for what is installed and fits as well, or for the words that all offers share', async () => {
    const plugins = [...MARKETPLACE.plugins, { name: 'tides-mcp', description: 'An MCP server.' }];
    const { find } = withCatalogs({ 'm.json': { name: 'studio', plugins } }, ['m.json'], {
      tools: [toolOf('t1', 'Mix pottery glazes.')],
    });
    assert.equal((await find('mix a glaze')).verdict, 'maybe');
    assert.equal((await find('add an MCP server')).verdict, 'none');
  });

  it('follows an edit to a catalog', async () => {
    const { folder, find } = withCatalogs({ 'm.json': { name: 'studio', plugins: [] } }, ['m.json']);
    assert.equal((await find('mix a glaze')).verdict, 'none');
    writeFiles(folder, { 'm.json': MARKETPLACE });
    assert.equal((await find('mix a glaze')).verdict, 'installable');
  });

  it('gives the search to run when nothing matches', async () => {
    assert.match(
      await withCatalogs({ 'm.json': MARKETPLACE }, ['m.json']).catalog('tide tables'),
      /^No match on disk[^]*Extensions view for `tide tables`/,
    );
  });

  it('says which catalogs cannot be read, and never calls that no match', async () => {
    const files = { 'bad.json': '{\n"plugins": [\n}', 'other.json': { a: 1 }, 'bad.vsix': 'text' };
    const { catalog, can } = withCatalogs(files, [...Object.keys(files), 'gone']);
    const text = await catalog('tides');
    assert.match(
      text,
      /^It is not known[^]*bad.json:3`: Invalid JSON[^]*no list of plugins or servers[^]*not a .vsix[^]*gone:1`: The catalog does not exist/,
    );
    assert.doesNotMatch(text, /no match/i);
    assert.match(await can('look up tides'), /could not be read, so they may offer more/);
  });

  it('leaves out an entry whose name would run as a command, and keeps the rest', async () => {
    const plugins = [{ name: 'x; echo hi' }, { name: '--force' }, ...MARKETPLACE.plugins];
    const { available, problems } = await withCatalogs({ 'm.json': { name: 'studio', plugins } }, ['m.json']).offers();
    assert.deepEqual([available.map(({ name }) => name), problems.map(({ line }) => line)], [['glazes'], [4, 7]]);
  });

  it('quotes a path for the platform’s shell', () => {
    assert.equal(shellWord("/a b/it's $(x).vsix", LINUX), `'/a b/it'\\''s $(x).vsix'`);
    assert.equal(shellWord('C:\\a b\\x.vsix', { ...LINUX, platform: 'win32' }), '"C:\\a b\\x.vsix"');
    assert.equal(shellWord("C:\\it's $x.vsix", { ...LINUX, platform: 'win32' }), "'C:\\it''s $x.vsix'");
  });
});
