import type { ApprovalPlaces } from '../../approvals/approval';
import { readProject } from './project';

const KEYS = [['permissions'], ['sandbox'], ['enableAllProjectMcpServers']];

export const approvalPlaces: ApprovalPlaces = async ({ installation, disk }) => {
  const { settings } = await readProject(installation.places.roots[0]?.path, installation, disk);
  return settings.map(({ json: { file } }) => ({ file, keys: KEYS }));
};
