import type { ApprovalPlaces } from '../../approvals/approval';
import { policyFiles } from './approvals/rules';
import { readSettings } from './settings';

const KEYS = [
  ...['allowed', 'exclude', 'core', 'confirmationRequired', 'sandbox'].map((key) => ['tools', key]),
  ['general', 'defaultApprovalMode'],
  ['policyPaths'],
  ['adminPolicyPaths'],
];

export const approvalPlaces: ApprovalPlaces = async (context) => {
  const { installation, disk } = context;
  const settings = await readSettings(installation.places.roots[0]?.path, installation, disk);
  return [
    ...settings.files.map(({ file: { file } }) => ({ file, keys: KEYS })),
    ...(await policyFiles(settings, context)).map(({ file }) => ({ file })),
  ];
};
