import type { ApprovalCase } from '../conformance/driver';

export const STAND_INS = ['npm', 'make', 'cargo', 'curl', 'docker', 'sudo', 'terraform', 'pnpm', 'watch'];

const lines = (text: string) => text.split(/\s*¦\s*/);
const permissions = (value: object) => JSON.stringify({ permissions: value });
const support = { 'a.txt': 'a\n', 'src/b.txt': 'b\n', '.env': 'A=1\n' };

export const APPROVAL_CASES: ApprovalCase[] = [
  {
    title: 'what runs with no rule',
    samples: {},
    support,
    commands: lines(`pwd ¦ env ¦ cat a.txt | sort | uniq -c ¦ find . -name x ¦ find . -name x -delete ¦ find . -name *.x
      ¦ sed -n 1p a.txt ¦ sed -i s/a/b/ a.txt ¦ awk 1 a.txt ¦ ls *.txt ¦ ls .. ¦ echo $HOME ¦ echo $OTHER ¦ echo "$(pwd)"
      ¦ echo hi > x.txt ¦ ls > /dev/null ¦ (ls) ¦ A=1 ls ¦ LANG=C ls ¦ timeout 5 ls ¦ git log --oneline ¦ git branch -a
      ¦ git branch x ¦ git -C src status ¦ docker ps ¦ npm ls ¦ cut -d / -f1 a.txt ¦ git diff ../x ¦ echo {a,b} ¦ rg --pre x a ¦ mkdir d ¦ cd src && git status`),
  },
  {
    title: 'prefixes, wildcards, wrappers and paths',
    samples: {
      '~/.claude/settings.json': permissions({
        allow: [
          ...['npm test:*', 'npm run *', 'make build', 'git *', 'cargo b*', 'touch:*', 'find:*', 'watch:*'].map(
            (each) => `Bash(${each})`,
          ),
          ...['Bash(terraform plan && terraform show)', 'Bash(docker * --dry-run)', 'Edit(out.txt)', 'bash(pnpm:*)'],
        ],
        ask: ['Bash(git commit:*)'],
        deny: ['Bash(git push:*)', 'Bash(curl *)', 'Read(./.env)', 'Bash(* --force)'],
      }),
    },
    support,
    commands:
      lines(`npm test -- -t '$x' ¦ npm test:unit ¦ npm "test" ¦ npm run ¦ npm run $OTHER ¦ NODE_ENV=test npm test
      ¦ PORT=1 npm test ¦ nice npm test ¦ sudo npm test ¦ env A=1 curl x ¦ sudo -u x curl x ¦ "curl" x ¦ npm run $(curl x)
      ¦ npm test 2>&1 ¦ npm test & ¦ npm test || make x ¦ for i in 1; do npm test; done ¦ make build ¦ make build -j4
      ¦ cargo build ¦ git -C . push ¦ git pushx ¦ git status && git commit -m x ¦ cat .env ¦ touch z ¦ touch ../z
      ¦ terraform plan && terraform show ¦ terraform plan ¦ docker compose up --dry-run ¦ npm test > out.txt
      ¦ npm test > other.txt ¦ cargo b --force ¦ find . -name q -delete ¦ watch npm test ¦ pnpm i`),
  },
  {
    title: 'syntax that cannot be checked, spaces, and the checks of paths',
    samples: {
      '~/.claude/settings.json': permissions({
        allow: ['npm:*', 'make build', 'make  all', 'cargo  test:*', 'rm:*', 'cp:*', 'touch:*', 'tee:*', 'eval:*'].map(
          (each) => `Bash(${each})`,
        ),
        deny: ['Bash(curl:*)', 'Bash(pnpm publish)', 'Read(src/**)', 'Edit(a.txt)'],
        additionalDirectories: ['../missing'],
      }),
    },
    support: { ...support, 'lib/c.txt': 'c\n' },
    commands: [
      ...lines(String.raw`[[ -d lib ]] ¦ [[ $X == a ]] ¦ echo $? ¦ echo $PWD ¦ echo "in $PWD" ¦ npm run "a $(pwd)"
      ¦ npm run "$(pwd)" ¦ npm run a\ b ¦ npm test <<< y ¦ eval ls ¦ case a in a) ls;; esac ¦ make  build ¦ make all
      ¦ make  all ¦ cargo test ¦ pnpm  publish ¦ timeout -k 5 10 npm test ¦ watch curl x ¦ rm *.log ¦ cp -r lib d
      ¦ cp src/b.txt d ¦ ls src ¦ npm test < src/b.txt ¦ cat < ../x ¦ ls | tee a.txt ¦ touch .npmrc ¦ ls ../missing
      ¦ ls | xargs cat ¦ git branch --contains HEAD ¦ git diff -w ¦ grep -A 3 /api/ .env ¦ cd lib && touch z`),
      "npm test <<'END'\ny\nEND",
      'npm test <<END\ny\nEND',
      'npm run "a\n# b"',
    ],
  },
  {
    title: 'a rule for every command',
    samples: { '~/.claude/settings.json': permissions({ allow: ['Bash'] }) },
    commands: lines('echo $X ¦ (ls) ¦ ls .. ¦ touch .claude/x ¦ echo a > .mcp.json'),
  },
  {
    title: 'an untrusted project, acceptEdits and a file that is passed over',
    samples: {
      '~/.claude/settings.json': `// A comment\n${permissions({ deny: ['Bash(ls:*)'] })}`,
      '.claude/settings.json': permissions({ allow: ['Bash(make:*)'], deny: ['Bash(npm publish)'] }),
      '.claude/settings.local.json': permissions({ allow: ['Bash(npm:*)'], defaultMode: 'acceptEdits' }),
    },
    support,
    commands:
      lines(`ls ¦ make ¦ npm test ¦ npm publish ¦ npm publish --tag a ¦ mkdir -p q/r ¦ cp a.txt c.txt ¦ cp -r src e
      ¦ echo a > f.txt ¦ echo a > .claude/x ¦ touch ../z`),
  },
  {
    title: 'a trusted project and dontAsk',
    samples: {
      '~/.claude.json': JSON.stringify({ projects: { '{workspace}': { hasTrustDialogAccepted: true } } }),
      '~/.claude/settings.json': permissions({ defaultMode: 'dontAsk', ask: ['Bash(make clean)'] }),
      '.claude/settings.json': permissions({ allow: ['Bash(make:*)'] }),
    },
    commands: lines('ls ¦ make ¦ make clean ¦ npm test'),
  },
];
