import path from 'node:path';
import type { ApprovalPlaces } from '../../approvals/approval';

const SETTINGS = [
  'chat.permissions.default',
  'chat.agent.sandbox.enabled',
  'chat.tools.eligibleForAutoApproval',
  ...['global', 'edits', 'urls', 'terminal'].map((part) => `chat.tools.${part}.autoApprove`),
  ...['enableAutoApprove', 'ignoreDefaultAutoApproveRules', 'autoApproveWorkspaceNpmScripts'].map(
    (name) => `chat.tools.terminal.${name}`,
  ),
];

/** Outside the editor a setting's value is the workspace's alone, so the profile's file is read as well. */
export const approvalPlaces: ApprovalPlaces = ({ installation: { app, places } }) => {
  const profile = app.surface === 'terminal' && places.profile ? [path.join(places.profile, 'settings.json')] : [];
  return Promise.resolve([
    ...SETTINGS.map((setting) => ({ setting })),
    ...profile.map((file) => ({ file, keys: SETTINGS.map((setting) => [setting]) })),
  ]);
};
