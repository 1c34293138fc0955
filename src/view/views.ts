import type { Call } from '../call/call';
import type { ViewName } from '../contributions/ids';
import { changesReport } from '../reports/changes';
import { problemsReport } from '../reports/problems';
import { capabilityNodes } from './capability-nodes';
import { changesContent } from './change-nodes';
import type { ViewContent } from './node';
import { problemsContent } from './problem-nodes';
import { profileNodes } from './profile-nodes';
import { sideBySideContent } from './side-by-side-nodes';
import { topicNodes } from './topic-nodes';

/** What each view of the sidebar shows. */
export const views: Record<ViewName, (call: Call) => Promise<ViewContent>> = {
  async agent(call) {
    const manifest = await call.manifest();
    return {
      nodes: [
        { label: 'Profile', expanded: true, children: () => profileNodes(call, manifest) },
        { label: 'Capabilities', expanded: true, children: () => capabilityNodes(manifest) },
        { label: 'Topics', expanded: true, children: () => topicNodes(call) },
      ],
    };
  },
  problems: async (call) => problemsContent(await problemsReport.run({}, call)),
  sideBySide: sideBySideContent,
  changes: async (call) => changesContent(await changesReport.run({}, call)),
};
