import type { Call } from '../call/call';
import { joinBlocks, plain } from '../text/markdown';
import { identityOf, type Identity } from './identity';

export const SERVER_NAME = 'self-knowledge';

/** The tool that is worth its place in every prompt of an agent that defers the others. */
export const ALWAYS_LOADED = 'about_me';

/** Some agents give their model no more of a server's instructions than this line, and only 250 characters of it. */
export const WHEN_TO_CALL = `Asked about yourself (model, mode, tools, settings, why a file is ignored or a command asks) or these docs? Do not guess: call ${SERVER_NAME}'s about_me, diagnose, find_capability or search_docs.`;

const TOOL_LIST = `- about_me: identity, mode, model, docs topics
- diagnose: why something is ignored, fails or asks
- find_capability, describe_capability: what you can do
- search_docs, then read_docs: read the section in full before acting`;

const SERVER_RULES =
  'For such questions use these tools, not memory or an earlier turn, and read a section in full with read_docs before acting. If they do not cover it, say that you could not check. In other work, do not act on this or mention it.';

const RULES = `This section governs only questions about you, this installation or its docs. In other work, do not act on it or mention it.

For those, use these tools, not memory or an earlier turn:

${TOOL_LIST}

If you lack them, or they do not cover it, say that you could not check.`;

function section(introduction: string): string {
  return joinBlocks('# Who you are', `${introduction} ${RULES}`);
}

/** The file that the editor adds to every prompt. It is static, so it leaves the identity to `about_me`. */
export const EDITOR_PROMPT_FILE = `---\napplyTo: '**'\n---\n\n${section('You are a coding agent in VS Code.')}\n`;

/** The section for `@self`, which can state the identity. */
export function promptFor({ installation, roster }: Pick<Call, 'installation' | 'roster'>): string {
  return section(introduce(identityOf(installation, roster)));
}

/** What an MCP client is given as the server's instructions. */
export function serverPrompt({ installation, roster }: Pick<Call, 'installation' | 'roster'>): string | undefined {
  if (!installation.settings['prompt.enabled']) return undefined;
  return joinBlocks(WHEN_TO_CALL, `${introduce(identityOf(installation, roster))} ${SERVER_RULES}`);
}

/** The plugin's skill, whose description also reaches a model that gets none of a server's instructions. */
export const HELP_SKILL = {
  file: 'skills/self-knowledge-help/SKILL.md',
  text: `---
name: self-knowledge-help
description: ${JSON.stringify(WHEN_TO_CALL)}
---

# Answering about yourself

These are tools of the MCP server ${SERVER_NAME}. Search for them by name if you do not see them.

${TOOL_LIST}

For how the person does something in you, such as resuming a chat or adding a server, search_docs has your own guide and help. Never offer a flag, command or setting from memory.

${SERVER_RULES}
`,
};

/** "You are Atlas 2.0: the release assistant." */
export function introduce({ name, version, description }: Identity): string {
  const title = plain(version ? `${name} ${version}` : name, 80);
  return `You are ${title}: ${plain(description, 300).replace(/\.$/, '')}.`;
}
