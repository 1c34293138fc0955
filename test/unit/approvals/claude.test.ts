import assert from 'node:assert/strict';
import { claudeApprovals } from '../../../src/agents/claude/approvals/policy';
import { decideApproval } from '../../../src/approvals/decide';
import { Disk } from '../../../src/loading/disk';
import { installationOf } from '../../support/installation';

const policyOf = (file: string, permissions: object) =>
  claudeApprovals({ installation: installationOf({ [`.claude/${file}`]: { permissions } }), disk: new Disk() });

describe('Claude Code’s approval rules', () => {
  it('are reported where they can never match, and only there', async () => {
    const dead = [
      'bash(make:*)',
      'npm test',
      'Bash()',
      'Bash(^cargo .*)',
      'Bash(a|b)',
      'Bash(kubectl:* get)',
      'Bash(go :*)',
    ];
    const sound = [
      'Bash',
      'Bash(npm test:*)',
      'Bash(cat .env.*)',
      'Bash(ls | wc)',
      'mcp__notes',
      'WebFetch(domain:a.b)',
    ];
    const { deadRules } = await policyOf('settings.local.json', { allow: [...dead, ...sound] });
    assert.deepEqual(
      deadRules.map(({ message }) => /^The rule (.*) never matches/.exec(message)?.[1]),
      dead,
    );
  });

  it('say that trust is all that a project’s rule lacks', async () => {
    const { decision, change } = decideApproval('make', await policyOf('settings.json', { allow: ['Bash(make *)'] }));
    assert.equal(decision, 'ask');
    assert.match(change!, /once the folder is trusted/);
  });

  it('propose a rule after which the command runs', async () => {
    for (const command of ['npm run build -- --watch', 'PORT=1 make', 'find . -delete', './deploy.sh prod']) {
      const rule = /"(Bash\(.*\))"/.exec(
        decideApproval(command, await policyOf('settings.local.json', {})).change!,
      )![1];
      assert.equal(
        decideApproval(command, await policyOf('settings.local.json', { allow: [rule] })).decision,
        'allow',
        rule,
      );
    }
  });
});
