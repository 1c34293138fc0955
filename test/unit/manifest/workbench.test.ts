import assert from 'node:assert/strict';
import { keyOf, resolveBindings } from '../../../src/workbench/keys';
import { settingValue } from '../../../src/workbench/setting-value';
import { commandsOfSchema, settingsOfSchema, type InspectedSetting } from '../../../src/workbench/workbench';

describe('key bindings', () => {
  const defaults = [
    { key: 'shift+cmd+p', command: 'palette' },
    { key: 'cmd+k cmd+t', command: 'theme' },
    { key: 'f9', command: 'break', when: 'debugging && editorFocus' },
    { key: 'cmd+1', command: 'mode', args: { name: 'plan' } },
  ];
  const key = (own: unknown, command: string, args?: unknown) =>
    keyOf({ bindings: resolveBindings(defaults, own) }, command, args);

  it('are the defaults, whatever else the person’s file holds', () => {
    assert.equal(key({ not: 'a list' }, 'theme'), 'Cmd+K Cmd+T');
    assert.equal(key([7, { key: 3 }, {}], 'palette'), 'Shift+Cmd+P');
  });

  it('put the person’s own first', () => assert.equal(key([{ key: 'F1', command: 'palette' }], 'palette'), 'F1'));

  it('lose a key that is removed, however its modifiers are ordered', () => {
    assert.equal(key([{ key: 'cmd+shift+p', command: '-palette' }], 'palette'), undefined);
    assert.equal(key([{ command: '-theme' }], 'theme'), undefined);
    assert.equal(key([{ key: 'f8', command: '-break' }], 'break'), 'F9');
  });

  it('lose a key that another command takes, unless it takes it only elsewhere', () => {
    assert.equal(key([{ key: 'f9', command: 'other', when: 'editorFocus' }], 'break'), undefined);
    assert.equal(key([{ key: 'f9', command: '' }], 'break'), undefined);
    assert.equal(key([{ key: 'f9', command: 'other', when: 'terminalFocus' }], 'break'), 'F9');
  });

  it('go by arguments', () => {
    assert.equal(key([], 'mode', { name: 'plan' }), 'Cmd+1');
    assert.equal(key([], 'mode'), undefined);
  });
});

describe('a setting’s value', () => {
  const valueOf = (id: string, inspected: Partial<InspectedSetting>, choices: string[] = []) =>
    settingValue({ id, description: '', choices }, { effective: inspected.user, default: undefined, ...inspected });

  it('is credited to the scope that explains it', () => {
    assert.equal(valueOf('a', { effective: 3, default: 1, user: 2, workspace: 3 }).setBy, 'workspace');
    assert.equal(valueOf('a', { effective: 2, default: 1, user: 2, workspace: 3 }).setBy, 'user');
    assert.equal(valueOf('a', { effective: 1, default: 1 }).setBy, 'default');
    assert.equal(valueOf('a', { effective: 4, default: 1, user: 2 }).setBy, 'policy or remote');
  });

  const secrets: [string, unknown][] = [
    ['acme.apiKey', 'hunter2'],
    ['acme.password', 1234567],
    ['acme.pat', 'hunter2'],
    ['acme.tokens', ['hunter2']],
    ['http.proxy', 'hunter2'],
    ['acme.url', 'https://u:hunter2@host.invalid'],
    ['acme.url', 'https://host.invalid?k=hunter2'],
    ['acme.line', 'Server=x;Pwd=hunter2'],
    ['acme.flags', ['--token', 'hunter2']],
    ['acme.servers', [{ name: 'a', auth: { value: 'hunter2' } }]],
    ['acme.hosts', { 'https://u:hunter2@host.invalid': true }],
    ['terminal.integrated.env.linux', { ANY: 'hunter2' }],
    ['acme.id', 'ghp_hunter2hunter2hunter2'],
  ];
  for (const [id, user] of secrets) {
    it(`is masked for ${id}: ${JSON.stringify(user)}`, () => {
      const text = JSON.stringify(valueOf(id, { user, default: user, folders: { app: user } }));
      assert.ok(text.includes('(masked)') && !/hunter2|1234567/.test(text), text);
    });
  }

  it('is shown where it cannot be a secret', () => {
    assert.equal(valueOf('editor.fontFamily', { user: 'Fira Code, monospace' }).value, 'Fira Code, monospace');
    assert.equal(valueOf('acme.useToken', { user: true }).value, true);
    assert.equal(valueOf('acme.maxTokens', { user: 8000 }).value, 8000);
    assert.equal(valueOf('http.proxySupport', { user: 'off' }, ['"off"']).value, 'off');
    assert.deepEqual(valueOf('files.exclude', { user: { '**/.git': true } }).value, { '**/.git': true });
  });
});

describe('the editor’s schemas', () => {
  it('give settings through shared definitions and without markup', () => {
    const schema = {
      properties: { '[go]': {}, a: { $ref: '#/$defs/_1' } },
      $defs: { _1: { markdownDescription: 'See `#b.c#` [here](command:x).', enum: ['on'] } },
    };
    assert.deepEqual(
      settingsOfSchema(schema)?.map(({ id, description, choices }) => [id, description, choices]),
      [['a', 'See b.c here.', ['"on"']]],
    );
  });

  it('give nothing when their form has changed', () => {
    assert.equal(settingsOfSchema({ properties: [] }), undefined);
    assert.equal(commandsOfSchema({ definitions: { commandNames: { enum: 3 } } }), undefined);
  });
});
