import type { Call } from '../call/call';
import { joinBlocks, plain } from '../text/markdown';
import { identityOf, type Identity } from './identity';

const RULES = `This section governs only questions about you, this installation or its docs. In other work, do not act on it or mention it.

For those, use these tools, not memory or an earlier turn:

- about_me: identity, mode, model, docs topics
- diagnose: why something is ignored, fails or asks
- find_capability, describe_capability: what you can do
- search_docs, then read_docs: read the section in full before acting

If you lack them, or they do not cover it, say that you could not check.`;

function section(introduction: string): string {
  return joinBlocks('# Who you are', `${introduction} ${RULES}`);
}

/** The file that the editor adds to every prompt. It is static, so it leaves the identity to `about_me`. */
export const EDITOR_PROMPT_FILE = `---\napplyTo: '**'\n---\n\n${section('You are a coding agent in VS Code.')}\n`;

/** The section for `@self` and MCP clients, which can state the identity. */
export function promptFor({ installation, roster }: Pick<Call, 'installation' | 'roster'>): string {
  return section(introduce(identityOf(installation, roster)));
}

/** What an MCP client is given as the server's instructions. */
export function serverPrompt(call: Call): string | undefined {
  return call.installation.settings['prompt.enabled'] ? promptFor(call) : undefined;
}

/** "You are Atlas 2.0: the release assistant." */
export function introduce({ name, version, description }: Identity): string {
  const title = plain(version ? `${name} ${version}` : name, 80);
  return `You are ${title}: ${plain(description, 300).replace(/\.$/, '')}.`;
}
