import type { Roster } from '../agents/roster';
import type { Installation } from '../installation/installation';

export interface Identity {
  readonly name: string;
  readonly version: string | null;
  readonly description: string;
  readonly from: 'setting' | 'host';
}

/** Who the agent is: what `selfKnowledge.identity` says, and otherwise what the agent calls itself. */
export function identityOf(installation: Installation, { asking, subject }: Roster): Identity {
  const { app, settings } = installation;
  // In a terminal, nothing says which agent a person's command is about.
  const agent = app.surface === 'editor' ? subject : asking;
  const own = agent?.identity?.(installation);
  const { name, version, description } = settings.identity;
  const isInEditor = app.editor !== undefined || (agent?.isEditorNative ?? agent?.editor?.hostsCaller?.(installation));
  // An agent that calls over MCP may run in a terminal or in an editor.
  const elsewhere = asking ? '' : ' outside the editor';
  return {
    name: name ?? own?.name ?? asking?.title ?? 'an unnamed agent',
    // The host's version is not the version of an agent that somebody named.
    version: version ?? (name ? undefined : own?.version) ?? null,
    description: description ?? `a coding agent${isInEditor ? ` in ${app.editor?.name ?? 'VS Code'}` : elsewhere}`,
    from: (name ?? version ?? description) ? 'setting' : 'host',
  };
}
