import { spawnSync } from 'node:child_process';
import { scratch } from '../../support/installation';
import { programsFolder } from '../../support/lookup';
import { environmentOf } from '../../support/programs';

const skill = (name: string, description: string) => `---\nname: ${name}\ndescription: ${description}\n---\nGo.\n`;

/** An ordinary project. The recordings in `test/fixtures/release` were made on it, so it never changes. */
const FILES = {
  'README.md': '# Kiln\n\n## Firing\n\nFire the kiln slowly. See [glazes](docs/glazes.md).\n',
  'docs/cones.md': '# Cones\n\n## Cone six\n\nA cone bends at its temperature.\n',
  'package.json': { scripts: { test: 'node --test' } },
  'AGENTS.md': 'Be brief.\n',
  'guide.md': '# Guide\n\nYou fire kilns.\n',
  'catalog.json': { name: 'studio', plugins: [{ name: 'tides', description: 'Look up tide tables.' }] },
  'tools.json': [
    {
      name: 'weigh_clay',
      description: 'Weigh a lump of clay.',
      inputSchema: { properties: { unit: { type: 'string' } } },
    },
  ],
  '.vscode/settings.json': { 'selfKnowledge.guide': 'guide.md', 'selfKnowledge.catalogs': ['catalog.json'] },
  '.github/instructions/js.instructions.md': '---\napplyTo: "**/*.js"\n---\nUse two spaces.\n',
  '.github/prompts/plan.prompt.md': '---\ndescription: Plan a firing.\n---\nPlan.\n',
  '.github/agents/potter.agent.md': '---\ndescription: Throws pots.\n---\nThrow.\n',
  '.github/skills/glaze/SKILL.md': skill('glaze', 'Mix a glaze.'),
  '.github/skills/trim/SKILL.md': skill('trim', 'Trim a pot: foot and rim'),
  '.mcp.json': { mcpServers: { slack: { command: 'node', env: { TOKEN: '${SLACK_TOKEN}' } } } },
  'src/kiln.js': '',
};

/** Every command of the release, and a wrong call. */
export const COMMANDS = [
  ...['now', 'guide', 'topics', 'problems', 'cost', 'changes'].map((part) => ['describe', '--part', part]),
  ['describe', '--prompt'],

  ['docs', 'fire the kiln', '--source', 'workspace', '--limit', '2'],
  ['docs', 'cone', '--docs', 'docs'],
  ['read', 'workspace:README.md#firing'],
  ['can', 'mix a glaze', '--kind', 'skill', '--limit', '1'],
  ['can', 'post a message to Slack'],
  ['can', 'look up tide tables'],
  ['can', 'weigh clay', '--tools', 'tools.json'],
  ['can', 'book a meeting', '--tools', 'tools.json'],
  ...['glaze', 'slack'].map((name) => ['show', name]),
  ['show', 'weigh_clay', '--tools', 'tools.json'],
  ['catalog'],
  ['catalog', 'tide'],
  ['check'],
  ['check', '--harness', 'local'],
  ...['trim', 'slack', 'src/kiln.js', 'glase'].map((name) => ['why', name]),
  ['check-docs'],
  ['show', 'nothing-by-this-name'],
  ['mark-seen'],
];

/** The project in a scratch folder, and a way to run any build's command line in it. */
export function releaseWorkspace(cli: string) {
  const [cwd, home] = [scratch(FILES), scratch()];
  const env = environmentOf(home, { PATH: programsFolder(['git', 'npm']), XDG_STATE_HOME: home });
  function run(args: string[]) {
    const { stdout, status } = spawnSync(process.execPath, [cli, ...args, '--json'], { cwd, env, encoding: 'utf8' });
    return { status, json: stdout ? JSON.parse(stdout) : undefined };
  }
  return { cwd, home, run };
}

/** Every field of a JSON value with its type, such as `.hits[].line: number`. A null has no type. */
export function fieldsOf(value: unknown, at = ''): string[] {
  if (Array.isArray(value)) return [`${at}: array`, ...new Set(value.flatMap((item) => fieldsOf(item, `${at}[]`)))];
  if (value === null || value === undefined) return [at];
  if (typeof value !== 'object') return [at, `${at}: ${typeof value}`];
  return [at, ...Object.entries(value).flatMap(([key, item]) => fieldsOf(item, `${at}.${key}`))];
}
