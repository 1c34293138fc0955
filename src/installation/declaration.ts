import * as z from 'zod';

const need = z.union([
  z.strictObject({ env: z.string().describe('An environment variable that must be set.') }),
  z.strictObject({ command: z.string().describe('A program that must be on the PATH.') }),
]);

/** What another extension may say about itself under `contributes.selfKnowledge` in its `package.json`. */
export const declarationSchema = z
  .object({
    docs: z.array(z.string()).default([]).describe('Folders of Markdown to search, relative to the extension.'),
    topics: z
      .record(z.string(), z.string())
      .default({})
      .describe('Topic names, each with the page that explains it, relative to the extension.'),
    help: z.array(z.string()).default([]).describe('Short lines that the agent gets under this extension’s name.'),
    tools: z
      .record(
        z.string(),
        z.object({
          capabilities: z.array(z.string()).default([]).describe('What the tool can do, such as db.query.'),
          needs: z.array(need).default([]).describe('What the tool cannot work without.'),
        }),
      )
      .default({})
      .describe('Facts about this extension’s language model tools, by tool name.'),
  })
  .describe('What the agent should know about this extension.');

export type Declaration = z.output<typeof declarationSchema>;
