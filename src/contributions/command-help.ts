import { MODE_TOOL_SETTINGS } from '../profile/plan-and-ask';
import { code } from '../text/markdown';
import type { CommandName } from './ids';

/** What each command does, for the manual. It stands apart from the commands' table, which activation loads. */
export const COMMAND_HELP: Readonly<Record<CommandName, string>> = {
  describe:
    'Shows what the model learns from `about_me`, with links. No chat is asking, so the mode and model are not on it.',
  searchDocs: 'Searches every docs source as you type, and opens the section that you pick at its line.',
  downloadDocs:
    'Fetches the pages on agents that the vendor’s `llms.txt` lists, for docs search. It is the only command that uses the network.',
  findCapability:
    'Gives the verdict and the candidates for a need as you type, and opens the one that you pick in full.',
  explainFile:
    'Says whether each harness loads the active skill, agent or instructions file. For any other file, it lists the instructions that apply and the pattern by which they do. It is also in an editor tab’s context menu.',
  showProblems: 'Opens every finding on one page, with what would be lost in a move to another harness.',
  migrate:
    'Shows every fix that makes nothing worse as one diff, applies those that stay ticked, and lists what needs a hand. Its notification has an Undo button.',
  chooseAgents: 'Sets `selfKnowledge.agents` from a list, in which the agents that are installed are marked.',
  showCost: 'Lists the tokens that tools, instructions and skill lists add to each request, largest first.',
  showPrompt: 'Shows the exact text that this extension adds to the model’s prompt.',
  exportManifest:
    'Opens the manifest in an unsaved editor. Saved to a file, it can be passed to the command line with `--tools`.',
  addToAgents:
    'Finds the terminal agents that are installed, and types the commands that add this extension’s plugin to each into a terminal. Nothing runs until you press Enter.',
  copyMcpConfig:
    'Copies the JSON that adds these tools to an MCP client. The path in it names a small launcher in the extension’s storage, which finds the newest installed version, so it survives updates.',
  allowInPlanAndAsk: `Adds the tools to the settings ${MODE_TOOL_SETTINGS.map(code).join(' and ')}, and keeps what they list already. To undo it, remove them there.`,
  createGuide:
    'Writes a starter to `.github/agent-guide.md`, names it in the workspace’s `selfKnowledge.guide`, and opens it. A guide that exists is opened, and neither it nor the setting is ever overwritten.',
  markSeen: 'Makes the installation as it is now the baseline that the Changes view compares with.',
  refresh:
    'Reads the sidebar’s views and any open page again. It is needed only after another program changes a file outside the workspace.',
  showLog: 'Opens the extension’s log, which holds failures and the time that each tool call took.',
  share: 'Makes the change that a row of the Side by side view names, so that more agents get a file or skill.',
  openItemSource: 'Opens the file and line that define a sidebar row’s tool, skill or server.',
  copyItemName: 'Copies the name of a sidebar row.',
};
