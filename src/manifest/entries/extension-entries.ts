import { combined } from '../../capabilities/infer';
import type { Extension } from '../../installation/installation';
import { isRecord } from '../../is-record';
import { byAgent } from '../../loading/by-agent';
import { counted } from '../../text/markdown';
import type { Contributions } from '../chat-contributions';
import { stateOf, type CustomAgentEntry, type Entry, type ExtensionEntry } from '../manifest';
import { chatObstacle, extensionObstacle, whenHolds, whenObstacle } from './editor-obstacles';
import { reachOf, sameForAll } from './reach';
import { extensionSource, type ToolFacts } from './tool-entries';

/** The contribution points that give the agent something, each with what one entry of it is called. */
const CHAT_POINTS = {
  languageModelTools: 'tool',
  mcpServerDefinitionProviders: 'MCP server provider',
  chatSkills: 'skill',
  chatAgents: 'agent',
  chatInstructions: 'instructions file',
  chatPromptFiles: 'prompt',
  chatParticipants: 'chat participant',
  languageModelChatProviders: 'model provider',
};

/** What a `package.json` lets the agent do, counted. */
function additionsOf({ contributes }: Extension['packageJson']): string[] {
  return Object.entries(CHAT_POINTS).flatMap(([point, noun]) => {
    const items = isRecord(contributes) ? contributes[point] : undefined;
    return Array.isArray(items) && items.length > 0 ? [counted(items.length, noun)] : [];
  });
}

export function extensionEntry(contributed: Contributions, facts: ToolFacts, all: readonly Entry[]): ExtensionEntry {
  const { extension, file, tools } = contributed;
  const { enabled } = extension;
  return {
    kind: 'extension',
    name: extension.id,
    aliases: extension.name === extension.id ? [] : [extension.name],
    description: extension.description,
    source: extensionSource(extension),
    ...stateOf(extensionObstacle(extension, facts)),
    harnesses: enabled
      ? reachOf({ kind: 'extension' }, facts.agents.reported)
      : sameForAll(facts.agents.reported, false),
    capabilities: combined(
      all.filter(
        ({ kind, source, state }) => source.id === extension.id && kind !== 'server' && (state === 'on' || !enabled),
      ),
    ),
    needs: [],
    findings: [],
    file,
    line: 1,
    builtin: extension.builtin,
    adds: additionsOf(extension.packageJson),
    tools: tools.map(({ name }) => name),
    help: extension.declaration.help,
  };
}

/** The participants of the Chat view. An extension's default participants count as one, since no name reaches them. */
export function participantEntries(
  { extension, file, participants }: Contributions,
  facts: ToolFacts,
): CustomAgentEntry[] {
  const inChatView = participants.filter(({ locations }) => locations.includes('panel'));
  const defaults = inChatView.filter(({ isDefault }) => isDefault);
  // A command behind a context key is mostly an experiment that is off, so only a sure one is listed.
  const isOn = ({ when }: { when?: string }): boolean => whenHolds(when, facts) === true;
  return inChatView
    .filter((participant) => !defaults.slice(1).includes(participant))
    .map((participant) => {
      const { id, name, fullName, description, isDefault, when, line } = participant;
      const obstacle = extensionObstacle(extension, facts) ?? chatObstacle(facts) ?? whenObstacle(when, facts);
      const all = (isDefault ? defaults.filter(isOn) : [participant]).flatMap(({ commands }) => commands.filter(isOn));
      const reach = reachOf({ kind: 'participant' }, facts.agents.reported);
      const commands = new Map(all.map((command) => [command.name, command.description]));
      return {
        kind: 'agent',
        name: `@${name}`,
        aliases: fullName ? [id, fullName] : [id],
        description,
        source: extensionSource(extension),
        ...stateOf(obstacle),
        harnesses: obstacle
          ? sameForAll(facts.agents.reported, false)
          : byAgent(facts.agents.reported, ({ id }) => (reach[id] ?? null) && whenHolds(when, facts)),
        capabilities: [],
        needs: [],
        findings: [],
        file,
        line,
        userInvocable: !isDefault,
        modelInvocable: false,
        participant: {
          isDefault,
          otherNames: [...new Set(isDefault ? defaults.filter(isOn).map((each) => `@${each.name}`) : [])].filter(
            (other) => other !== `@${name}`,
          ),
          commands: [...commands].map(([name, description]) => ({ name, description })),
        },
      };
    });
}
