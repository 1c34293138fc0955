import path from 'node:path';
import type { ApprovalPlaces } from '../../approvals/approval';
import { readConfig } from './config';

const KEYS = ['approval_policy', 'sandbox_mode', 'sandbox_workspace_write', 'default_permissions', 'permissions'];

export const approvalPlaces: ApprovalPlaces = async ({ installation, disk }) => {
  const { layers } = await readConfig(installation.places.roots[0]?.path, installation, disk);
  const rules = await Promise.all(layers.map(({ folder }) => disk.find(path.join(folder, 'rules'), /\.rules$/)));
  return [
    ...layers.map(({ folder }) => ({ file: path.join(folder, 'config.toml'), keys: KEYS.map((key) => [key]) })),
    ...rules.flat().map((file) => ({ file })),
  ];
};
