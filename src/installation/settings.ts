import * as z from 'zod';
import { DEFAULT_AGENTS } from '../compatibility';

export const SETTINGS_PREFIX = 'selfKnowledge';

/** Every setting, by its id after the prefix. The settings in `package.json` are generated from this. */
export const settingsSchema = z.object({
  agents: z
    .array(z.string())
    .default([...DEFAULT_AGENTS])
    .describe(
      'The agents that files and servers are checked for when no chat is asking: in the sidebar, the Problems panel and the command line.',
    ),
  'prompt.enabled': z
    .boolean()
    .default(true)
    .describe(
      'Add a short “Who you are” section to the agent’s prompt, which sends it to these tools for questions about itself.',
    ),
  identity: z
    .strictObject({
      name: z.string().optional().describe('What the agent is called.'),
      version: z.string().optional().describe('The version of your agent set-up.'),
      description: z.string().optional().describe('What the agent is for, in one sentence.'),
    })
    .default({})
    .describe(
      'The `name`, `version` and `description` that the agent gives for itself. What is left out comes from the agent.',
    ),
  guide: z
    .string()
    .default('')
    .describe(
      'The path of a Markdown guide that the agent reads about its own job. A workspace can name only a file inside itself.',
    ),
  'session.enabled': z
    .boolean()
    .default(true)
    .describe(
      'Read the mode, model and context use from the calling chat’s record on disk. Its messages are never used.',
    ),
  requireReadTool: z
    .boolean()
    .default(true)
    .describe(
      'Tell the model where docs files are on disk only when it has a tool that reads files. Turning this off grants no access.',
    ),
  'docs.folders': z
    .array(z.string())
    .default([])
    .describe('More folders of Markdown to search. A workspace can name only folders inside itself.'),
  'docs.exclude': z
    .array(z.string())
    .default([
      '**/{roadmap,changelog,changelogs,change-log,release?notes,releasenotes}{,.*,[-_][0-9]*,[-_]v[0-9]*,/**}',
    ])
    .describe(
      'Globs left out of every docs source, in any letter case. Roadmaps and changelogs name every feature and explain none. `[]` leaves out nothing.',
    ),
  catalogs: z
    .array(z.string())
    .default([])
    .describe(
      'Catalogs on disk to advise from: a folder of extensions or `.vsix` files, a plugin `marketplace.json`, or a list in the MCP Registry’s format.',
    ),
  'problems.ignore': z
    .array(
      z.strictObject({
        code: z.string().optional().describe('The code of the finding. Leave it out to silence every code.'),
        path: z.string().optional().describe('A glob, relative to the workspace. Leave it out to match every file.'),
      }),
    )
    .default([])
    .describe(
      'Findings to silence on every surface, by `code`, by a `path` glob, or by both: `[{ "path": "test/fixtures/**" }]`.',
    ),
});

/** In an `Installation`, the paths under `guide`, `docs.folders` and `catalogs` are absolute and allowed. */
export type Settings = z.output<typeof settingsSchema>;
