import { FORGES, type Capability } from '../capabilities/vocabulary';

export interface KnownProgram {
  readonly name: string;
  /** Completes "It can …". */
  readonly does: string;
  /** How a need asks for it without its name. See `CueTable`. */
  readonly cues?: readonly string[];
  /** The products that it is the client of. */
  readonly products?: string;
  /** The products that it works with, although each has a client of its own. */
  readonly servers?: string;
  readonly capabilities?: readonly Capability[];
  /** What it needs beyond being installed, which cannot be seen from here. It follows "It needs". */
  readonly needs?: string;
  /** Its name is an ordinary word, so a need that has the word does not name the program. */
  readonly isOrdinaryWord?: boolean;
  /** Every shell has it or its like, so it is not looked up. */
  readonly isInEveryShell?: boolean;
  /** Other programs do its job as well, so its absence blocks only a need that names it. */
  readonly hasSubstitutes?: boolean;
}

const SIGN_IN = 'a sign-in';
const CONNECTION = 'the address of a database, and a right to use it';
const READ = 'show list view see get check find look inspect what which';
const CHANGE = 'change commit branch edit work tag';
const REF = 'branch main master origin upstream remote trunk develop';
const CONTAINER_CUES = [
  'build push pull tag run + container dockerfile',
  `${READ} start stop restart kill remove delete prune exec enter + container`,
  `${READ} tail follow + container + log`,
];

const PORT_CUES = ['listen + port', 'what which who + use run + port', `${READ} + open + port`];

const database = (name: string, products: string, title: string): KnownProgram => ({
  name,
  does: `query a ${title} database`,
  products,
  capabilities: ['db.query'],
  needs: CONNECTION,
});
const cloud = (name: string, products: string, title: string, cues?: string[]): KnownProgram => ({
  name,
  does: `manage ${title}`,
  products,
  cues,
  capabilities: ['cloud.manage'],
  needs: SIGN_IN,
});
const packages = (name: string, language: string): KnownProgram => ({
  name,
  does: `install ${language} packages`,
  capabilities: ['package.install'],
});
const utility = (name: string, does: string, cues: string[]): KnownProgram => ({
  name,
  does,
  cues,
  hasSubstitutes: true,
});
const inEveryShell = (name: string, does: string, cues: string[]): KnownProgram => ({
  name,
  does,
  cues,
  isInEveryShell: true,
  isOrdinaryWord: true,
});

/** What well-known programs do. Of two that do the same, the more usual comes first. */
export const KNOWN_PROGRAMS: readonly KnownProgram[] = [
  {
    name: 'git',
    does: 'commit, branch, merge, push and read a repository’s history',
    servers: FORGES,
    capabilities: ['git.read', 'git.write'],
    cues: [
      'commit rebase stash unstash bisect blame uncommitted unstaged worktree submodule',
      'cherry + pick',
      `push pull sync merge stage unstage squash amend revert undo discard diff + ${CHANGE} ${REF}`,
      `create make start switch checkout delete rename compare reset fetch ${READ} + branch`,
      'clone init initialize + repo repository',
      'resolve fix abort + merge rebase + conflict',
      'resolve + conflict',
      'tag + release version',
      'create delete list + git + tag',
      'force + push',
      'hard + reset',
      'stage unstage + file',
      'what + did + change',
      'amend reword change + commit + message',
      'pull fetch + latest',
      `${READ} + diff`,
      `${READ} + commit file + history`,
      'who what when + changed modified + line file function',
      'who + wrote touched + line file function code',
    ],
  },
  {
    name: 'gh',
    does: 'work with GitHub’s pull requests, issues, releases and workflow runs',
    products: 'github',
    capabilities: ['pr.manage', 'issue.manage'],
    cues: [
      `open create raise submit merge close reopen approve review comment checkout ${READ} + pr`,
      'pull + request',
      `open create file close comment ${READ} + github + issue release repo repository gist`,
      `rerun trigger watch ${READ} + ci github + run action workflow status log`,
      'rerun + workflow',
    ],
    needs: SIGN_IN,
  },
  {
    name: 'glab',
    does: 'work with GitLab’s merge requests, issues and pipelines',
    products: 'gitlab',
    capabilities: ['pr.manage', 'issue.manage'],
    cues: [`open create raise close approve review ${READ} + merge + request`],
    needs: SIGN_IN,
  },
  {
    name: 'docker',
    does: 'build and run containers',
    capabilities: ['container.manage'],
    cues: [...CONTAINER_CUES, `build push pull tag remove prune ${READ} + docker + image volume network`],
    needs: 'a running engine',
  },
  { name: 'podman', does: 'build and run containers', capabilities: ['container.manage'], cues: CONTAINER_CUES },
  {
    name: 'kubectl',
    does: 'manage a Kubernetes cluster',
    products: 'kubernetes k8s',
    capabilities: ['container.manage'],
    cues: [
      `${READ} describe restart delete tail exec + pod namespace ingress configmap`,
      'scale restart + deployment replica',
      'port + forward',
    ],
    needs: 'access to a cluster',
  },
  {
    name: 'helm',
    does: 'install and roll back Kubernetes charts',
    cues: ['install upgrade uninstall + helm + chart release'],
    needs: 'access to a cluster',
  },
  {
    name: 'terraform',
    does: 'plan and apply infrastructure changes',
    capabilities: ['cloud.manage'],
    cues: ['plan apply destroy + infrastructure infra'],
    needs: 'its provider’s credentials',
  },
  cloud('aws', 's3 ec2 cloudwatch cloudformation', 'Amazon Web Services'),
  cloud('az', 'azure', 'Azure'),
  cloud('gcloud', 'gcp', 'Google Cloud'),
  cloud('wrangler', 'cloudflare', 'Cloudflare Workers'),
  cloud('vercel', 'vercel', 'Vercel deployments'),
  cloud('netlify', 'netlify', 'Netlify sites'),
  cloud('heroku', 'heroku', 'Heroku apps'),
  cloud('firebase', 'firebase', 'Firebase projects'),
  cloud('flyctl', 'flyctl fly.io', 'Fly.io apps'),
  cloud('pulumi', 'pulumi', 'Pulumi stacks'),
  database('psql', 'postgres postgresql', 'PostgreSQL'),
  {
    name: 'pg_dump',
    does: 'back up a PostgreSQL database',
    products: 'postgres',
    cues: ['back backup dump + postgres postgresql + database db'],
    needs: CONNECTION,
  },
  database('mysql', 'mariadb', 'MySQL'),
  database('sqlite3', 'sqlite', 'SQLite'),
  database('mongosh', 'mongo mongodb', 'MongoDB'),
  database('redis-cli', 'redis', 'Redis'),
  ...['npm', 'pnpm', 'yarn', 'bun'].map((name) => packages(name, 'JavaScript')),
  ...['uv', 'pip', 'pdm', 'pipenv', 'conda'].map((name) => packages(name, 'Python')),
  { ...packages('poetry', 'Python'), isOrdinaryWord: true },
  { name: 'cargo', does: 'build and test Rust code, and install its crates' },
  { name: 'go', does: 'build and test Go code, and install its modules', isOrdinaryWord: true },
  { name: 'mvn', does: 'build and test a Maven project', products: 'maven' },
  { name: 'gradle', does: 'build and test a Gradle project' },
  { name: 'dotnet', does: 'build and test .NET code' },
  { name: 'make', does: 'run a Makefile’s targets', isOrdinaryWord: true },
  { name: 'just', does: 'run a justfile’s recipes', isOrdinaryWord: true },
  { name: 'task', does: 'run a Taskfile’s tasks', isOrdinaryWord: true },
  {
    name: 'curl',
    does: 'send HTTP requests and download files',
    capabilities: ['web.fetch'],
    cues: [
      'fetch download + url webpage',
      'fetch download + web + page',
      'call hit + endpoint url',
      'send make + http get post + request',
    ],
  },
  { name: 'ssh', does: 'run commands on another machine', needs: 'a key or password that the machine accepts' },
  { name: 'scp', does: 'copy files to and from another machine', needs: 'a key or password that the machine accepts' },
  { name: 'rsync', does: 'keep two folders alike, across machines too' },
  { name: 'vagrant', does: 'start and stop virtual machines' },
  utility('jq', 'filter and reshape JSON', ['filter extract parse query prettify + json', 'pretty + print + json']),
  utility('ssh-keygen', 'make SSH keys', ['make create generate + ssh + key keypair']),
  utility('dig', 'look up DNS records', [`${READ} query resolve + dns`, 'dns + lookup record']),
  ...['lsof', 'ss', 'netstat'].map((name) => utility(name, 'show which process has a port open', PORT_CUES)),
  utility('df', 'show the free space on disks', ['disk + space usage full', 'much + disk + space']),
  utility('du', 'show the size of folders', ['size + folder directory', 'big large + folder directory']),
  utility('wc', 'count lines and words', ['count many + line word']),
  utility('chmod', 'change who may read, write or run a file', [
    'make + file script + executable',
    'change set + file + permission',
  ]),
  utility('zip', 'pack ZIP archives', ['zip + file folder directory', 'compress + folder directory']),
  utility('unzip', 'unpack ZIP archives', ['extract unpack + zip']),
  {
    name: 'openssl',
    does: 'make and inspect keys and certificates',
    cues: ['make create generate inspect + certificate cert'],
  },
  { name: 'ansible', does: 'configure other machines', needs: 'access to those machines' },
  { name: 'gdb', does: 'debug a native program' },
  { name: 'lldb', does: 'debug a native program' },
  {
    name: 'ffmpeg',
    does: 'convert and cut video and audio',
    cues: ['convert turn trim cut compress transcode + video audio mp4 mp3 gif'],
  },
  {
    name: 'magick',
    does: 'convert and resize images',
    products: 'imagemagick',
    cues: ['resize crop convert + image png jpg jpeg webp'],
    hasSubstitutes: true,
  },
  { name: 'dot', does: 'draw Graphviz diagrams', products: 'graphviz', isOrdinaryWord: true },
  { name: 'valgrind', does: 'find a native program’s memory errors' },
  { name: 'pandoc', does: 'convert documents between formats' },
  ...['buf', 'protoc'].map((name) =>
    utility(name, 'compile Protocol Buffers', ['compile generate regenerate + proto protobuf']),
  ),
  utility('tar', 'pack and unpack archives', ['create make compress pack extract unpack + tarball archive']),
  inEveryShell('mkdir', 'make a folder', ['make create add + folder directory subfolder subdirectory']),
  inEveryShell('mv', 'move and rename files', ['move rename + file folder directory']),
  inEveryShell('cp', 'copy files', ['copy duplicate + file folder directory']),
  inEveryShell('rm', 'delete files', ['delete remove + file folder directory']),
  inEveryShell('ls', 'list a folder', ['list show what + folder directory']),
  inEveryShell('ps', 'list running processes', [`${READ} + processes`]),
  inEveryShell('kill', 'end a process', ['kill stop + process']),
];

const BY_NAME = new Map(KNOWN_PROGRAMS.map((program) => [program.name, program]));

export function knownProgram(name: string): KnownProgram | undefined {
  return BY_NAME.get(name);
}

/** Words that start a line of a script and are part of the shell or of every system. */
export const SHELL_WORDS: ReadonlySet<string> = new Set(
  `awk bash cat cd chmod cp do done echo elif else env eval exec exit export fi for grep ln ls mkdir mv printf pwd read
  rm sed set sh source then trap while xargs basename case dirname esac local mktemp popd pushd rmdir tee tr uniq unset until wc`.split(
    /\s+/,
  ),
);

/** Standard programs whose names are ordinary words. A need names one only by writing it as code. */
export const ORDINARY_WORDS: ReadonlySet<string> = new Set([
  ...`animate apply at banner batch calendar cancel clear code column compare compose convert cut date dig display edit
  editor eject enable expand factor false file find fold format free groups head help host identify import info install
  join last less link locate login look machine mail man montage more mount net nice open pager paste patch print
  rename replace reset route run say screen script security see send service services shred size sleep sort split start
  stream strings strip sum sync tabs tail test time timeout top touch tree true truncate type unlink users view wait
  wall watch where which who write yes zip`.split(/\s+/),
  ...KNOWN_PROGRAMS.filter(({ isOrdinaryWord }) => isOrdinaryWord).map(({ name }) => name),
]);
