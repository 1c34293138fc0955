// An administrator's `requirements.toml`, which overrules every `config.toml`.
import path from 'node:path';
import * as z from 'zod';
import type { Installation } from '../../installation/installation';
import type { Disk } from '../../loading/disk';
import { finding } from '../../loading/findings/finding';
import type { StartFault } from '../../loading/findings/start-fault';
import { readAsJson, tomlFault, type ParsedJsonFile } from '../../loading/json/json-file';
import { oneLine } from '../../text/markdown';
import { machineFolder } from './home';

const names = z.array(z.string()).min(1).optional();
const word = z.union([
  z.object({ token: z.string() }).transform(({ token }) => [token]),
  z.object({ any_of: z.array(z.string()) }).transform(({ any_of }) => any_of),
]);
const rule = z.object({
  pattern: z.array(word).min(1),
  decision: z.enum(['prompt', 'prompt-user', 'forbidden']),
  justification: z.string().optional(),
});
const requirementsSchema = z.object({
  allowed_approval_policies: z
    .array(z.union([z.string(), z.object({ granular: z.object({}) }).transform(() => 'granular')]))
    .optional(),
  allowed_approvals_reviewers: names,
  allowed_sandbox_modes: names,
  features: z.record(z.string(), z.boolean()).optional(),
  mcp_servers: z.record(z.string(), z.object({ identity: z.record(z.string(), z.unknown()) })).optional(),
  rules: z.object({ prefix_rules: z.array(rule) }).optional(),
});

export interface Requirements extends z.output<typeof requirementsSchema> {
  readonly file?: ParsedJsonFile;
  readonly fault?: StartFault;
}

export async function readRequirements(installation: Installation, disk: Disk): Promise<Requirements> {
  const file = await readAsJson(path.join(machineFolder(installation), 'requirements.toml'), disk);
  if (!file) return {};
  const { data, error } = requirementsSchema.safeParse(file.value);
  const syntax = tomlFault(file);
  if (data && !syntax) return { ...data, file };
  const at = error?.issues[0]?.path.filter((step) => typeof step !== 'symbol') ?? [];
  const message = `${oneLine(at.join('.'), 120)} is missing or has a value that is not accepted.`;
  const cause = syntax ?? finding('wrong-type', { message, fix: 'Have it corrected.', line: file.lineOf(at) });
  return { file, fault: { file: file.file, cause } };
}
