import path from 'node:path';
import * as z from 'zod';
import type { ApprovalContext, DeadRule, WrittenRule } from '../../../approvals/approval';
import { parseJsonc } from '../../../files/jsonc';
import type { Disk } from '../../../loading/disk';
import { repositoryRoot } from '../../../loading/parent-folders';
import { copilotHome } from '../home';
import { identifierOf } from './commands';

/** What the person has answered "don't ask again" to in this repository. */
export interface SavedApprovals {
  readonly file: string;
  readonly commands: readonly Required<WrittenRule>[];
  readonly allowsWrites: boolean;
  readonly folders: readonly string[];
}

const texts = z.array(z.string()).catch([]);
const approvalSchema = z.object({ kind: z.string(), commandIdentifiers: texts });
const locationSchema = z.object({ tool_approvals: z.array(approvalSchema).catch([]), allowed_directories: texts });
const fileSchema = z.object({ locations: z.record(z.string(), z.unknown()) });

export async function readSavedApprovals({ installation, disk }: ApprovalContext): Promise<SavedApprovals> {
  const file = path.join(copilotHome(installation), 'permissions-config.json');
  const [root] = installation.places.roots;
  const [read, location] = await Promise.all([disk.read(file), root && approvalLocationOf(root.path, disk)]);
  const { value, lineOf } = parseJsonc('text' in read ? read.text : '');
  const [key = '', entry] =
    Object.entries(fileSchema.safeParse(value).data?.locations ?? {}).find(
      ([folder]) => location !== undefined && path.isAbsolute(folder) && path.relative(folder, location) === '',
    ) ?? [];
  const { tool_approvals: approvals = [], allowed_directories: folders = [] } =
    locationSchema.safeParse(entry).data ?? {};
  const commands = approvals.flatMap(({ kind, commandIdentifiers }, index) =>
    (kind === 'commands' ? commandIdentifiers : []).map((text, at) => {
      return { text, file, line: lineOf(['locations', key, 'tool_approvals', index, 'commandIdentifiers', at]) };
    }),
  );
  return { file, commands, folders, allowsWrites: approvals.some(({ kind }) => kind === 'write') };
}

export function covers({ text }: WrittenRule, identifier: string): boolean {
  return text.endsWith(':*') ? `${identifier} `.startsWith(`${text.slice(0, -2)} `) : text === identifier;
}

export function deadSavedRules(rules: SavedApprovals['commands']): DeadRule[] {
  return rules.flatMap((rule) => {
    const words = rule.text
      .replace(/^shell\((.*)\)$/, '$1')
      .replace(/[: ]?\*$/, '')
      .split(' ');
    const identifier = identifierOf(words);
    if (covers(rule, identifier)) return [];
    const better = words.length === 1 && rule.text.includes('*') ? `${identifier}:*` : identifier;
    const message = `The saved approval "${rule.text}" never matches: only a command’s name is compared, here ${identifier}.`;
    return [
      { file: rule.file, line: rule.line, message, fix: `Write "${better}", which allows it with any arguments.` },
    ];
  });
}

/** Approvals are kept by repository, and a linked worktree shares those of its main one. */
export async function approvalLocationOf(folder: string, disk: Disk): Promise<string> {
  const root = (await repositoryRoot(folder, disk)) ?? folder;
  const link = await disk.read(path.join(root, '.git'));
  const main = 'text' in link ? /^gitdir: (.+)\/\.git\/worktrees\//.exec(link.text)?.[1] : undefined;
  return path.resolve(root, main ?? '');
}
