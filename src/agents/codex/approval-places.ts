import path from 'node:path';
import type { ApprovalPlaces } from '../../approvals/approval';
import { compact } from '../../compact';
import { APPROVAL_KEYS } from './approvals/asking';
import { readConfig } from './config';

export const approvalPlaces: ApprovalPlaces = async ({ installation, disk }) => {
  const { layers, files, profiles, requirements } = await readConfig(
    installation.places.roots[0]?.path,
    installation,
    disk,
  );
  const rules = await Promise.all(layers.map(({ folder }) => disk.find(path.join(folder, 'rules'), /\.rules$/)));
  const configs = new Set([
    ...layers.map(({ folder }) => path.join(folder, 'config.toml')),
    ...[...files, ...profiles].map(({ file }) => file),
  ]);
  return [
    ...[...configs].map((file) => ({ file, keys: APPROVAL_KEYS.map((key) => [key]) })),
    ...compact(...rules.flat(), requirements.file?.file).map((file) => ({ file })),
  ];
};
