import { displayName } from '../../package.json';
import { commandId, VIEWS } from './ids';

const FIRST_QUESTION = encodeURIComponent(
  JSON.stringify({ query: 'What can you do here?', isPartialQuery: true, mode: 'agent' }),
);

export function walkthrough(): object {
  return {
    id: 'start',
    title: `Get started with ${displayName}`,
    description: 'Your agent now reads what it is and what it can do, instead of guessing.',
    steps: [
      step(
        'describe',
        'See what your agent is',
        'Its tools, what is off, and why.',
        'Describe Agent',
        commandId('describe'),
      ),
      step(
        'ask',
        'Ask it about itself',
        'The answer is read from this installation.',
        'Open Chat',
        `workbench.action.chat.open?${FIRST_QUESTION}`,
      ),
      step(
        'problems',
        'Find what never loads',
        'Skills, instructions and servers can be dropped without a message.',
        'Show Problems',
        `${VIEWS.problems}.focus`,
      ),
      step(
        'changes',
        'See what changes its behaviour',
        'Edits to skills, instructions, servers and approval rules, each with a diff.',
        'Show Changes',
        `${VIEWS.changes}.focus`,
      ),
      step(
        'share',
        'Use it in other agents',
        'Agents in a terminal and other MCP clients get the same tools.',
        'Add to Other Agents',
        commandId('addToAgents'),
      ),
    ],
  };
}

/** A step completes when its button's command runs. */
function step(id: string, title: string, text: string, button: string, command: string): object {
  return {
    id,
    title,
    description: `${text}\n[${button}](command:${command})`,
    media: { markdown: `media/walkthrough/${id}.md` },
  };
}
