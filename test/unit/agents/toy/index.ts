import path from 'node:path';
import type { Agent } from '../../../../src/agents/agent';
import { finding } from '../../../../src/loading/findings/finding';
import { judgeStandingInstructions } from '../../../../src/loading/markdown/shared-findings';

/** The least that an agent can be: it reads `TOY.md`, and skills in `.toy/skills` that say "please". */
export const toy: Agent = {
  id: 'toy',
  title: 'Toy',
  observedOn: 'Toy 1.0',
  recognize: (chat) => chat.via === 'mcp' && chat.client === 'toy-client',
  home: ({ places }) => path.join(places.home, '.toy'),
  loading: {
    product: { title: 'Toy', folders: ['.toy'], instructions: ['TOY.md'] },
    usualPath: ({ kind, name, root }) =>
      kind === 'skill' && root ? path.join(root, '.toy/skills', name, 'SKILL.md') : undefined,
    howToDefineServer: () => 'Toy has no servers.',
    async sources({ installation, disk }) {
      const root = installation.places.roots[0].path;
      const folder = path.join(root, '.toy/skills');
      const impolite = finding('missing-description', { message: 'It does not say please.' });
      return [
        {
          kind: 'instructions',
          scope: 'workspace',
          files: disk.existing(path.join(root, 'TOY.md')),
          judge: judgeStandingInstructions,
        },
        {
          kind: 'skill',
          scope: 'workspace',
          folder,
          files: disk.find(folder, /^SKILL\.md$/, { depth: 1 }),
          judge: ({ text }) => ({ delivery: 'on-request', findings: text.includes('please') ? [] : [impolite] }),
        },
      ];
    },
  },
};
