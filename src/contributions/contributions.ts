import * as z from 'zod';
import { displayName } from '../../package.json';
import { AGENTS } from '../agents';
import { PRODUCTS } from '../agents/roster';
import { slashCommands } from '../chat/slash-commands';
import { declarationSchema } from '../installation/declaration';
import { SETTINGS_PREFIX, settingsSchema } from '../installation/settings';
import { agentIds } from '../loading/by-agent';
import { fixedNames } from '../loading/placement/audience';
import { agentFolders } from '../loading/placement/near-misses';
import { EDITOR_PROMPT_FILE } from '../profile/prompt';
import { definitionOf } from '../tools/run/ask';
import { tools } from '../tools/table';
import { commandId, COMMANDS, PARTICIPANT_IDS, type CommandName } from './ids';
import { sidebar } from './sidebar';
import { walkthrough } from './walkthrough';

const PROMPT_PATH = 'media/who-you-are.instructions.md';
const SCHEMA_PATH = 'media/declaration.schema.json';
const OWNED_PATHS = 'src/agents/owned-paths.json';
const SKILLS = ['chat-help', 'extension-advice'];

/** The part of `package.json` that `npm run generate` writes from the code. */
export function contributions(): Record<string, unknown> {
  return {
    languageModelTools: tools.map((tool) => ({
      name: tool.name,
      toolReferenceName: tool.name,
      canBeReferencedInPrompt: true,
      displayName: tool.title,
      icon: `$(${tool.icon})`,
      userDescription: tool.summary,
      modelDescription: tool.description,
      inputSchema: definitionOf(tool).inputSchema,
    })),
    chatInstructions: [{ path: `./${PROMPT_PATH}`, when: `config.${SETTINGS_PREFIX}.prompt.enabled` }],
    chatSkills: SKILLS.map((name) => ({ path: `./media/skills/${name}/SKILL.md` })),
    chatParticipants: [
      participant('agent', 'The same as @self, but only when picked from this list'),
      participant('self', 'Ask what the agent is, what it can do here, and what the docs say'),
    ],
    commands: Object.entries(COMMANDS).map(([name, command]) => ({
      command: commandId(name as CommandName),
      title: command.title,
      category: displayName,
      ...('icon' in command && { icon: `$(${command.icon})` }),
    })),
    ...sidebar(),
    configuration: { title: displayName, properties: settings() },
    jsonValidation: [{ fileMatch: 'package.json', url: `./${SCHEMA_PATH}` }],
    walkthroughs: [walkthrough()],
  };
}

/** The files that the contributions point to and that the code defines, by their path in the project. */
export function contributedFiles(): Record<string, string> {
  const packageJson = z.object({ contributes: z.object({ selfKnowledge: declarationSchema.optional() }).optional() });
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return {
    [PROMPT_PATH]: EDITOR_PROMPT_FILE,
    [SCHEMA_PATH]: json(jsonSchema(packageJson)),
    [OWNED_PATHS]: json({ folders: agentFolders(PRODUCTS), instructions: fixedNames(PRODUCTS) }),
  };
}

function participant(name: keyof typeof PARTICIPANT_IDS, description: string): object {
  const commands = slashCommands.map((command) => ({ name: command.name, description: command.description }));
  return { id: PARTICIPANT_IDS[name], name, fullName: displayName, description, commands };
}

function settings(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(settingsSchema.shape).map(([key, schema], order) => {
      const { description, ...rest } = jsonSchema(schema);
      delete rest.$schema;
      // The settings' schema lies below the agents, so it cannot list them.
      if (key === 'agents') rest.items = { type: 'string', enum: agentIds(AGENTS) };
      return [`${SETTINGS_PREFIX}.${key}`, { ...rest, markdownDescription: description, order }];
    }),
  );
}

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}
