import path from 'node:path';
import type { ApprovalPlaces } from '../../approvals/approval';
import { geminiHome } from './home';
import { readSettings } from './settings';

const KEYS = [
  ...['allowed', 'exclude', 'core', 'confirmationRequired', 'sandbox'].map((key) => ['tools', key]),
  ['general', 'defaultApprovalMode'],
  ['policyPaths'],
];

export const approvalPlaces: ApprovalPlaces = async ({ installation, disk }) => {
  const { files } = await readSettings(installation.places.roots[0]?.path, installation, disk);
  const policies = await disk.find(path.join(geminiHome(installation), 'policies'), /\.toml$/);
  return [...files.map(({ file: { file } }) => ({ file, keys: KEYS })), ...policies.map((file) => ({ file }))];
};
