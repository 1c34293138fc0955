import { KINDS } from '../manifest/manifest';
import { approvalReport } from '../reports/approval';
import { markSeenReport } from '../reports/changes';
import { foundError } from '../reports/check';
import { checkDocs, type DocsCheck } from '../reports/check-docs';
import { describeReport } from '../reports/describe';
import { why } from '../reports/why';
import { PARTS } from '../tools/about-me';
import { describeCapability } from '../tools/describe-capability';
import { extensionsCatalog } from '../tools/extensions-catalog';
import { findCapability } from '../tools/find-capability';
import { readDocs } from '../tools/read-docs';
import { searchDocs } from '../tools/search-docs';
import type { Report } from '../tools/tool';
import { CHECK_FLAGS, checkCommand, printCheckCommand } from './check-command';
import { downloadCommand, type DownloadResult } from './download-command';
import { pluginCommand } from './plugin-command';

/** A report as a command. Its argument and flags become the report's inputs of the same names. */
export interface TerminalCommand<Result extends object = object> {
  readonly name: string;
  readonly summary: string;
  readonly report: Report<Report['input'], Result>;
  /** `<name>` if it is required, `[name]` if not. */
  readonly argument?: `<${string}>` | `[${string}]`;
  /** Help texts by flag. */
  readonly flags?: Readonly<Record<string, string>>;
  /** The result's shape with nothing in it. A command that has one answers standard input line by line for `-`. */
  readonly empty?: object;
  /** Whether `--harness` may be repeated. */
  readonly takesSeveralAgents?: boolean;
  /** Text for a terminal, where it reads better than the report's Markdown. */
  print?(result: Result): string;
  /** Whether to exit with 1. */
  failed?(result: Result): boolean;
}

export const commands: readonly TerminalCommand[] = [
  {
    name: 'describe',
    summary: 'say what the agent is right now',
    report: describeReport,
    flags: { '--part <part>': PARTS.join(', '), '--prompt': 'print the prompt section that an MCP client is given' },
  },
  {
    name: 'docs',
    summary: 'search the docs',
    report: searchDocs,
    argument: '<query>',
    flags: {
      '--source <name>': 'search only this source, such as agent, workspace or a package',
      '--limit <n>': 'how many sections to list',
    },
    empty: { coverage: 'none', hits: [], unknownWords: [], topics: [], skipped: [], notSearched: [] },
  },
  { name: 'read', summary: 'read a section, page or topic of the docs', report: readDocs, argument: '<id>' },
  {
    name: 'can',
    summary: 'say whether something here meets a need, is switched off, or could be installed',
    report: findCapability,
    argument: '<need>',
    flags: {
      '--kind <kind>': `look only among one of: ${KINDS.join(', ')}`,
      '--limit <n>': 'how many candidates to list',
    },
    empty: { verdict: 'none', route: null, candidates: [], gaps: [], unseen: [], nothingVisible: false, problems: [] },
  },
  {
    name: 'show',
    summary: 'describe one tool, server, skill or other entry in full',
    report: describeCapability,
    argument: '<name>',
  },
  {
    name: 'catalog',
    summary: 'list what the workspace recommends and what catalogs on disk offer',
    report: extensionsCatalog,
    argument: '[query]',
    flags: { '--limit <n>': 'how many offers to list' },
    empty: { installed: [], available: [], unlisted: 0, catalogs: [], problems: [], seesEditor: false },
  },
  {
    name: 'check',
    summary: 'check what each agent loads of the customization files and MCP servers; exits 1 on an error',
    report: checkCommand,
    flags: CHECK_FLAGS,
    takesSeveralAgents: true,
    print: printCheckCommand,
    failed: foundError,
  },
  {
    name: 'why',
    summary: 'say why a skill, agent, hook, server or tool is ignored or fails, or which instructions apply to a file',
    report: why,
    argument: '<name>',
  },
  {
    name: 'approval',
    summary: 'say whether a shell command line runs without asking, and by which rule; put the line in quotes',
    report: approvalReport,
    argument: '<command>',
  },
  {
    name: 'check-docs',
    summary: 'check the docs for broken links and routes; exits 1 on an error',
    report: checkDocs,
    failed: ({ files }: DocsCheck) =>
      files.some(({ problems }) => problems.some(({ severity }) => severity === 'error')),
  },
  {
    name: 'plugin',
    summary: 'write the plugin for terminal agents, and print the commands that install it',
    report: pluginCommand,
    takesSeveralAgents: true,
  },
  {
    name: 'download-docs',
    summary: 'download the agent’s official docs for docs search; exits 1 if that fails',
    report: downloadCommand,
    flags: { '--index <url>': 'read this llms.txt, such as a mirror’s, in place of the vendor’s' },
    failed: ({ failure }: DownloadResult) => failure !== undefined,
  },
  { name: 'mark-seen', summary: 'count changes to the manifest from now on', report: markSeenReport },
];
