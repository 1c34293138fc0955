import path from 'node:path';
import type { ApprovalPlaces } from '../../../approvals/approval';
import { copilotHome } from '../home';
import { approvalLocationOf } from './saved';

const KEYS = ['defaultPermissionMode', 'permissions', 'allowedUrls', 'deniedUrls', 'sandbox'];

export const approvalPlaces: ApprovalPlaces = async ({ installation, disk }) => {
  const home = copilotHome(installation);
  const locations = await Promise.all(installation.places.roots.map((root) => approvalLocationOf(root.path, disk)));
  return [
    { file: path.join(home, 'settings.json'), keys: KEYS.map((key) => [key]) },
    { file: path.join(home, 'permissions-config.json'), keys: locations.map((location) => ['locations', location]) },
  ];
};
