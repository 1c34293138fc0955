import { showAbout } from '../action';
import type { Call } from '../call/call';
import { readGate } from '../docs/gate';
import type { Installation } from '../installation/installation';
import type { Manifest } from '../manifest/manifest';
import { identityOf } from '../profile/identity';
import { offEntries } from '../profile/now';
import { isAllowedInPlanAndAsk, whyNoEditorAgent } from '../profile/plan-and-ask';
import { guideReport, type Guide } from '../reports/guide';
import { tools } from '../tools/table';
import { entryNode } from './capability-nodes';
import { inPages, type TreeNode } from './node';

/** Who the agent is, and what is on and off. */
export async function profileNodes(call: Call, manifest: Manifest): Promise<TreeNode[]> {
  const { installation, roster } = call;
  const { name, version, description } = identityOf(installation, roster);
  const hash = await call.manifestHash();
  const off = offEntries(manifest, roster.subject);
  return [
    {
      key: 'identity',
      label: [name, version].filter(Boolean).join(' '),
      description,
      icon: 'account',
      action: showAbout('now'),
    },
    {
      label: 'Manifest',
      description: hash,
      icon: 'key',
      tooltip: `${hash}\n\nThis hash changes whenever a tool, skill or server does.`,
    },
    ...chatSwitches(installation),
    ...ownSwitches(installation),
    guideNode(await guideReport.run({}, call)),
    ...installation.blindSpots.map((spot) => ({ label: 'Not visible', description: spot, icon: 'eye-closed' })),
    ...(off.length > 0
      ? [
          {
            label: 'Off',
            description: `${off.length}`,
            icon: 'circle-slash',
            children: () => inPages(off.map(entryNode)),
          },
        ]
      : []),
  ];
}

function chatSwitches(installation: Installation): TreeNode[] {
  const { editorSetting, trusted } = installation;
  const untrusted = trusted ? [] : [state('Workspace trust', false, 'the agent does not run in Restricted Mode')];
  if (editorSetting('chat.disableAIFeatures') === true) return [state('Chat', false, 'chat.disableAIFeatures is set')];
  const whyNot = whyNoEditorAgent(installation);
  if (whyNot) return [...untrusted, state('Chat', false, whyNot)];
  const isAllowed = isAllowedInPlanAndAsk(
    installation,
    tools.map(({ name }) => name),
  );
  const planAndAsk = state(
    'Plan and Ask',
    isAllowed,
    isAllowed ? 'they get these tools' : 'they do not get these tools',
  );
  return [...untrusted, isAllowed ? planAndAsk : { ...planAndAsk, offers: 'allowInPlanAndAsk' }];
}

function ownSwitches(installation: Installation): TreeNode[] {
  const { settings } = installation;
  const gate = readGate(installation);
  const bySetting = (label: string, key: 'prompt.enabled' | 'session.enabled'): TreeNode =>
    state(label, settings[key], settings[key] ? '' : `selfKnowledge.${key} is false`);
  return [
    {
      ...bySetting('Prompt section', 'prompt.enabled'),
      action: { show: { title: 'Prompt section', report: 'prompt' } },
    },
    bySetting('Chat facts', 'session.enabled'),
    state('Docs paths', gate.open, gate.reason),
  ];
}

function guideNode(guide: Guide): TreeNode {
  if (guide.status === 'unset') return { ...state('Guide', false, 'none is set'), offers: 'createGuide' };
  const why = ['path' in guide && guide.path, 'reason' in guide && guide.reason].filter(Boolean).join(' ');
  return { ...state('Guide', guide.status === 'read', why), action: showAbout('guide') };
}

function state(label: string, isOn: boolean, why: string): TreeNode {
  const description = [isOn ? 'on' : 'off', why].filter(Boolean).join(': ');
  return { label, description, icon: isOn ? 'pass' : 'circle-slash' };
}
