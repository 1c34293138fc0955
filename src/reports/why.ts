import path from 'node:path';
import { z } from 'zod';
import { AGENTS } from '../agents';
import { titlesOf } from '../agents/roster';
import { displayPath } from '../files/paths';
import type { Places } from '../installation/installation';
import { instructionsFor } from '../loading/applying-instructions';
import { agentIds } from '../loading/by-agent';
import type { AgentId, Checked, Customizations, Delivery } from '../loading/customizations';
import { Disk } from '../loading/disk';
import { nameByPath } from '../loading/names';
import { bullets, code, joinBlocks, listed, plain } from '../text/markdown';
import { nearestNames } from '../text/nearest';
import { queryText, type Report } from '../tools/tool';
import { shownFile, shownServer, type ShownFile, type ShownServer } from './shown';

export interface Why {
  readonly name: string;
  /** The agents in play. */
  readonly harnesses: readonly AgentId[];
  /** The customization files and servers that go by this name or lie at this path. */
  readonly files: readonly ShownFile[];
  readonly servers: readonly ShownServer[];
  /** For the path of any other file: the instructions that apply to it. */
  readonly applying?: readonly AppliedInstructions[];
  /** Names that are close, when nothing has this one. */
  readonly near: readonly string[];
}

export interface AppliedInstructions extends Pick<Checked, 'path' | 'file'> {
  /** Absent for instructions that are sent with every request. */
  readonly pattern?: string;
  readonly harnesses: readonly AgentId[];
}

type Item = Customizations['files' | 'servers'][number];

const DELIVERIES: Record<Delivery, string> = {
  always: 'sent with every request',
  'for-matching-files': 'used for files that match',
  'on-request': 'read on request',
  'on-event': 'run on its events',
};

const input = z.object({ name: queryText });

export const why: Report<typeof input, Why> = {
  input,
  async run({ name }, call) {
    const { places } = call.installation;
    const all = await call.customizations();
    const wanted = name.replace(/^(["'`])(.*)\1$/, '$2').replace(/^#file:/, '');
    const paths = absolutePaths(wanted, places);
    const isNamed = (item: Item): boolean =>
      namesOf(item).some((each) => each.toLowerCase() === wanted.replace(/^[/@]/, '').toLowerCase());
    const isWanted = (item: Item): boolean => paths.includes(item.file) || isNamed(item);
    const files = all.files.filter(
      (file) => isWanted(file) || (file.kind === 'skill' && paths.includes(path.dirname(file.file))),
    );
    const servers = all.servers.filter((server) => isWanted(server));
    const found = {
      name: wanted,
      harnesses: agentIds(call.roster.inPlay),
      files: files.map((file) => shownFile(file)),
      servers: servers.map((server) => shownServer(server)),
    };
    if (files.length + servers.length > 0) return { ...found, near: [] };

    const [existing] = await new Disk().existing(...paths);
    const near = existing
      ? []
      : nearestNames(
          wanted,
          [...all.files, ...all.servers].flatMap((item) => [...namesOf(item), item.path]),
        );
    const file = existing ?? (/[\\/]|\.\w+$/.test(wanted) ? paths[0] : undefined);
    if (!file) return { ...found, near };
    const applying = instructionsFor(all, file, call.roster.inPlay, places).map(({ instructions, pattern, agents }) => {
      return { path: instructions.path, file: instructions.file, pattern, harnesses: agentIds(agents) };
    });
    return { ...found, name: displayPath(file, places), applying, near };
  },
  render({ name, harnesses, files, servers, applying, near }) {
    const suggestion = near.length > 0 && `Did you mean ${near.map(code).join(' or ')}?`;
    if (applying) return joinBlocks(...applyingBlocks(name, applying), suggestion);
    const items = [...files, ...servers];
    if (items.length === 0) {
      return joinBlocks(
        `No skill, agent, instructions file, prompt, hook, plugin or MCP server here is named ${code(name)}.`,
        suggestion,
      );
    }
    const versions = AGENTS.filter(({ id }) => harnesses.includes(id))
      .map(({ observedOn }) => observedOn)
      .join(' and ');
    return joinBlocks(...items.map((item) => verdictBlock(item, harnesses)), `The rules were observed on ${versions}.`);
  },
  cite: ({ files, servers, applying = [] }) => [
    ...[...files, ...servers].map((item) => ({ label: item.path, file: item.file, line: item.problems[0]?.line ?? 1 })),
    ...applying.map((item) => ({ label: item.path, file: item.file, line: 1 })),
  ],
};

/** A file also goes by its own name, and a skill by its folder's, which is all that some agents know it by. */
function namesOf(item: Item): string[] {
  if (!('kind' in item) || item.kind === 'server') return [item.name];
  return [item.name, nameByPath(item.kind, item.file), path.basename(item.file)];
}

/** What a path may mean: with several roots, it may start with the name of one. */
function absolutePaths(written: string, { roots, home }: Places): string[] {
  const slashed = written.replaceAll('\\', '/');
  if (slashed.startsWith('~/')) return [path.resolve(home, slashed.slice(2))];
  const named = roots.filter(({ name }) => roots.length > 1 && slashed.startsWith(`${name}/`));
  return [
    ...named.map((root) => path.resolve(root.path, slashed.slice(root.name.length + 1))),
    ...(path.isAbsolute(written) ? [path.resolve(written)] : roots.map((root) => path.resolve(root.path, slashed))),
  ];
}

function verdictBlock(item: ShownFile | ShownServer, agents: readonly AgentId[]): string {
  const kind = 'kind' in item ? (item.kind === 'server' ? 'MCP file' : item.kind) : 'MCP server';
  const needs = 'needs' in item ? item.needs : [];
  const needList = needs.map(
    ({ name, set }) => `${code(name)} (${set === null ? 'not known' : set ? 'met' : 'not met'})`,
  );
  return joinBlocks(
    `The ${kind} ${code(item.name)} in ${code(item.path)}:`,
    bullets([
      ...agents.map((id) => `**${titlesOf([id])}**: ${verdict(item, id)}.`),
      needs.length > 0 && `Needs ${listed(needList, 10)}.`,
      ...item.problems.map(
        ({ line, severity, message, fix, code: id }) =>
          `Line ${line}, ${severity} ${code(id)}: ${plain(message)} Fix: ${plain(fix)}`,
      ),
    ]),
  );
}

function verdict(item: ShownFile | ShownServer, id: AgentId): string {
  const loads = item.loads[id];
  if (loads === null) return 'cannot be known';
  if (!item.audience.includes(id)) return 'does not load: this is not one of its places';
  if (!loads) {
    const isExplained = item.problems.some(({ harnesses }) => harnesses?.includes(id));
    return isExplained ? 'does not load' : 'does not load, for a reason that selfKnowledge.problems.ignore silences';
  }
  const delivery = 'delivery' in item ? item.delivery[id] : undefined;
  const patterns =
    delivery === 'for-matching-files' && 'patterns' in item ? ` ${listed(item.patterns.map(code), 10)}` : '';
  const how = delivery ? `, and is ${DELIVERIES[delivery]}${patterns}` : '';
  return `loads${how}${item.documentedOnly.includes(id) ? ' (inside the editor only; documented, not observed)' : ''}`;
}

function applyingBlocks(name: string, applying: readonly AppliedInstructions[]): string[] {
  if (applying.length === 0) return [`No instructions apply to ${code(name)}.`];
  const lines = applying.map(({ path: from, pattern, harnesses }) => {
    return `${code(from)}, ${pattern ? `by the pattern ${code(pattern)}` : 'always'}, in ${titlesOf(harnesses)}`;
  });
  return [`These instructions apply to ${code(name)}:`, bullets(lines)];
}
