import type { Installation } from '../installation/installation';

export interface Identity {
  readonly name: string;
  readonly version: string | null;
  readonly description: string;
  readonly from: 'setting' | 'host';
}

const COPILOT_CHAT = 'github.copilot-chat';

/** Who the agent is: what `selfKnowledge.identity` says, and otherwise what the host suggests. */
export function identityOf({ app, settings, extensions }: Installation, client?: string): Identity {
  const copilot = extensions.find(({ id, enabled }) => enabled && id.toLowerCase() === COPILOT_CHAT);
  const { name, version, description } = settings.identity;
  return {
    name: name ?? copilot?.name ?? client ?? 'Coding agent',
    // The host's version is not the version of an agent that somebody named.
    version: version ?? (name ? undefined : copilot?.version) ?? null,
    description: description ?? `a coding agent ${app.editor ? `in ${app.editor.name}` : 'outside the editor'}`,
    from: (name ?? version ?? description) ? 'setting' : 'host',
  };
}
