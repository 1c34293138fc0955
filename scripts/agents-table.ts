// The README's table of what is supported for each agent, from the parts that each one has.
import { AGENTS } from '../src/agents';
import type { Agent } from '../src/agents/agent';

const [START, END] = ['<!-- agents-table: written by npm run generate -->', '<!-- /agents-table -->'];

const FEATURES: Record<string, (agent: Agent) => unknown> = {
  'What loads, and why not': ({ loading }) => loading,
  'Built-in tools': ({ tools }) => tools,
  'Facts of the running chat': ({ session }) => session,
  'Will this command ask?': ({ approvals }) => approvals,
  'Failures at run time': ({ logs }) => logs,
  'Its own guide and docs': ({ docs }) => docs,
};

/** The README with the table between its two markers written anew. */
export function withAgentsTable(readme: string): string {
  const [from, to] = [readme.indexOf(START), readme.indexOf(END)];
  if (from === -1 || to < from) throw new Error(`The README needs the lines ${START} and ${END}.`);
  const rows = [
    ['', ...AGENTS.map(({ id, title }) => `[${title}](docs/agents/${id}.md)`)],
    ...Object.entries(FEATURES).map(([feature, has]) => [
      feature,
      ...AGENTS.map((agent) => (has(agent) ? 'Yes' : 'No')),
    ]),
    ['Observed on', ...AGENTS.map(({ observedOn }) => observedOn)],
  ];
  // Padded as Prettier would, so that formatting the README changes nothing.
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  const table = [rows[0], widths.map((width) => '-'.repeat(width)), ...rows.slice(1)].map(line).join('\n');
  return `${readme.slice(0, from)}${START}\n\n${table}\n\n${readme.slice(to)}`;
}
