export interface Meaning {
  /** Completes "It can …". */
  readonly does: string;
  /** A text has the meaning if it matches a cue: from each part between `+`, one word in any inflection. */
  readonly cues: readonly string[];
  /** Names of products that are for this, by which a server is recognized before its tools are known. */
  readonly products?: string;
  /** Words that tell the same when they name a server, and that a need may use without asking for that product. */
  readonly subjects?: string;
}

const DATABASES =
  'postgres postgresql mysql mariadb sqlite mssql sqlserver mongodb mongo duckdb clickhouse snowflake bigquery ' +
  'dynamodb cosmos cosmosdb redis supabase neon cockroachdb oracledb cassandra neo4j dbhub';
const MESSENGERS = 'slack discord telegram whatsapp mattermost teams twilio zulip';
const MAILERS = 'gmail outlook smtp imap sendgrid mailgun resend postmark';
const TRACKERS = 'jira linear atlassian asana trello youtrack clickup redmine';
export const FORGES = 'github gitlab bitbucket gitea';
/** Where GitHub's own server is reached. */
const GITHUB_HOST = 'githubcopilot';
const CLOUDS = 'aws azure gcp gcloud cloudflare vercel netlify heroku terraform';
const CONTAINERS = 'kubernetes k8s kubectl helm podman';
const BROWSERS = 'playwright puppeteer selenium browserbase chrome';
const SEARCH_ENGINES = 'brave tavily exa duckduckgo bing perplexity searxng kagi';

/** Everything that the manifest can say an entry does. A name that is here stays here. */
export const VOCABULARY = {
  'file.read': {
    does: 'read files',
    cues: ['read view cat open show + file', 'look + at + file'],
    subjects: 'filesystem',
  },
  'file.write': {
    does: 'create and edit files',
    cues: [
      'write edit create modify change update fix patch replace insert + file',
      'edit modify refactor rewrite + code function class method',
    ],
    subjects: 'filesystem',
  },
  'file.search': {
    does: 'find files and search their text',
    cues: [
      'search find locate + file codebase code',
      'search find + comment occurrence todo',
      'search + regex string',
      'look + codebase',
      'grep',
      'list + directory folder file',
    ],
    subjects: 'filesystem ripgrep',
  },
  'code.navigate': {
    does: 'find symbols and their uses',
    cues: [
      'find search list where who + symbol usage reference definition caller implementation',
      'who what + call use + function method class',
      'where + used defined called declared',
    ],
  },
  'code.diagnose': {
    does: 'read compile and lint errors',
    cues: ['compile compiler compilation lint linter syntax + error warning problem'],
  },
  'shell.run': {
    does: 'run shell commands',
    cues: ['run execute exec + terminal shell bash powershell zsh script'],
  },
  'test.run': { does: 'run tests', cues: ['run execute rerun + test'] },
  'task.run': { does: 'run build tasks', cues: ['run execute + task'] },
  'notebook.run': { does: 'run notebook cells', cues: ['run execute + notebook jupyter cell'], subjects: 'jupyter' },
  'debug.run': { does: 'drive a debugger', cues: ['breakpoint debugger', 'start launch + debug'] },
  'package.install': {
    does: 'install packages',
    cues: ['install + package dependency library module'],
  },
  'git.read': {
    does: 'read version control history and changes',
    cues: ['git + diff log status blame history change', 'uncommitted unstaged'],
    subjects: 'git',
  },
  'git.write': {
    does: 'commit, branch and push',
    cues: ['git + commit push checkout rebase stash', 'create make switch + branch commit'],
    subjects: 'git',
  },
  'issue.manage': {
    does: 'read and file issues in a tracker',
    cues: [`${TRACKERS} ${FORGES} + issue ticket bug`, 'create file open close assign update + issue ticket'],
    products: `${TRACKERS} ${FORGES}`,
    subjects: GITHUB_HOST,
  },
  'pr.manage': {
    does: 'read and open pull requests',
    cues: ['pull merge + request', 'create open review merge list + pr'],
    products: FORGES,
    subjects: GITHUB_HOST,
  },
  'web.fetch': {
    does: 'fetch web pages',
    cues: [
      'fetch download scrape crawl + url webpage website web link',
      'read summarize + url webpage website',
      'fetch download read + web + page',
    ],
    subjects: 'fetch firecrawl',
  },
  'web.search': {
    does: 'search the web',
    cues: [`search look + web internet online google ${SEARCH_ENGINES}`],
    products: SEARCH_ENGINES,
  },
  'browser.control': {
    does: 'drive a web browser',
    cues: ['open click navigate type screenshot automate drive control + browser', 'click screenshot + page'],
    subjects: BROWSERS,
  },
  'db.query': {
    does: 'query a database',
    cues: [
      `query sql select + database db table ${DATABASES}`,
      'run execute + sql',
      `row record + database db ${DATABASES}`,
    ],
    products: DATABASES,
    subjects: 'database db sql pg',
  },
  'message.send': {
    does: 'send chat messages',
    cues: [`send post notify message tell ping + ${MESSENGERS} sms channel`],
    products: MESSENGERS,
  },
  'email.send': {
    does: 'send email',
    cues: [`send reply forward + email mail ${MAILERS}`, 'email mail + to me my him her them'],
    products: MAILERS,
  },
  'calendar.manage': {
    does: 'read and book calendar events',
    cues: ['calendar + event meeting appointment add check', 'schedule book + meeting appointment'],
    subjects: 'calendar caldav calendly',
  },
  'cloud.manage': {
    does: 'deploy to and manage cloud services',
    cues: [`deploy provision + cloud production ${CLOUDS}`, `create delete list manage + ${CLOUDS}`],
    subjects: CLOUDS,
  },
  'container.manage': {
    does: 'manage containers and clusters',
    cues: [`run start stop restart build list scale + docker pod ${CONTAINERS}`],
    subjects: CONTAINERS,
  },
  'image.view': { does: 'look at images', cues: ['view look read describe + image picture photo screenshot'] },
  'image.generate': {
    does: 'generate images',
    cues: ['generate draw paint design + image picture photo logo illustration icon'],
    products: 'dalle midjourney',
  },
  'docs.search': {
    does: 'search documentation',
    cues: ['search look find + docs documentation manual'],
    products: 'context7 deepwiki',
  },
  'memory.store': {
    does: 'remember things between chats',
    cues: ['remember memorize forget', 'memory + store save persistent persist'],
    subjects: 'memory mem0',
  },
  'agent.delegate': { does: 'hand work to a subagent', cues: ['subagent', 'delegate + agent task work'] },
} as const satisfies Record<string, Meaning>;

export type Capability = keyof typeof VOCABULARY;

export const CAPABILITIES = Object.keys(VOCABULARY) as readonly Capability[];

export function isCapability(name: string): name is Capability {
  return Object.hasOwn(VOCABULARY, name);
}

/** What takes an account or a model, so that having a terminal does not make it possible. */
export const BEYOND_A_SHELL: ReadonlySet<Capability> = new Set<Capability>([
  'issue.manage',
  'pr.manage',
  'web.search',
  'browser.control',
  'message.send',
  'email.send',
  'calendar.manage',
  'image.view',
  'image.generate',
]);

export interface ProvidedCapability {
  readonly id: Capability;
  readonly known: 'declared' | 'inferred';
}
