import assert from 'node:assert/strict';
import { maskSecrets } from '../../../src/text/secrets';

describe('maskSecrets', () => {
  const masked = [
    ['AUTH="Bearer open sesame" node x.js', 'AUTH=••• node x.js'],
    ['curl -H "Authorization: Bearer hunter2" -u me:pw', 'curl -H "Authorization: Bearer •••" -u •••'],
    ['postgres://app:p@ss@db.invalid/shop?sslkey=abc', 'postgres://•••@db.invalid/shop?sslkey=•••'],
    ['Server=db;User Id=sa;Password=hunter2;', 'Server=db;User Id=sa;Password=•••;'],
    ['{"password":"hunter two","user":"me"}', '{"password":•••,"user":"me"}'],
    ['mysql -u root -phunter2 --token abc --port 80', 'mysql -u root -p••• --token ••• --port 80'],
    ['NODE_ENV=production DB=shop PIN_PASS=1234 npm test', 'NODE_ENV=production DB=••• PIN_PASS=••• npm test'],
    ['bad key mcp_MADEUP7f3a9c1e5b for 3f2504e0-4f89-11d3-9a0c-0305e82c3301', 'bad key ••• for •••'],
    ['signed with aQzkrPWmbTDNV/K7MDENG/bPxRfiCYMADEUPKEY1', 'signed with •••'],
    ['ghp_madeupmadeupmadeup', '•••'],
    ['-----BEGIN RSA PRIVATE KEY-----\nabc\n', '•••'],
  ];
  for (const [text, shown] of masked) it(`shows ${shown}`, () => assert.equal(maskSecrets(text), shown));

  for (const text of [
    "Error: Cannot find module '/home/me/app/build/ledger.js'",
    '2026-12-26T09:29:16.123Z [warning] sh: 1: ./guard.sh: Permission denied',
    'at Module._resolveFilename (node:internal/modules/cjs/loader:1225:15) ECONNREFUSED 127.0.0.1:5432',
    'GITHUB_TOKEN is not set',
    'TOKEN=$TOKEN find . -print && mkdir -p out',
  ]) {
    it(`leaves ${text}`, () => assert.equal(maskSecrets(text), text));
  }

  it('hides a value that it is told of, whatever it looks like', () => {
    assert.equal(maskSecrets('refused open sesame: true', ['open sesame', 'true']), 'refused •••: true');
  });
});
