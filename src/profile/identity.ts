import type { Installation } from '../installation/installation';
import { copilotChat } from '../agents/local/modes';

export interface Identity {
  readonly name: string;
  readonly version: string | null;
  readonly description: string;
  readonly from: 'setting' | 'host';
}

/** Who the agent is: what `selfKnowledge.identity` says, and otherwise what the host suggests. */
export function identityOf(installation: Installation): Identity {
  const { app, env, settings } = installation;
  const copilot = copilotChat(installation);
  const { name, version, description } = settings.identity;
  return {
    name: name ?? copilot?.name ?? (env.COPILOT_AGENT_SESSION_ID ? 'GitHub Copilot' : 'an unnamed agent'),
    // The host's version is not the version of an agent that somebody named.
    version: version ?? (name ? undefined : copilot?.version) ?? null,
    description: description ?? `a coding agent ${app.editor ? `in ${app.editor.name}` : 'outside the editor'}`,
    from: (name ?? version ?? description) ? 'setting' : 'host',
  };
}
