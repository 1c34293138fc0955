import type { Agent } from '../agents/agent';
import type { App } from '../installation/installation';
import type { Session } from '../session/session';

const VERSION = /\d+(\.\d+)+/;

/** A sentence for an agent that is newer than the one that its rules were observed on. Only `about_me` says it. */
export function newerVersionNote(agent: Agent | undefined, session: Session, { editor }: App): string[] {
  const running = VERSION.exec((agent?.isEditorNative ? editor?.version : session.version) ?? '')?.[0];
  const observed = agent && VERSION.exec(agent.observedOn)?.[0];
  if (!running || !observed || running.localeCompare(observed, 'en', { numeric: true }) <= 0) return [];
  return [
    `This is version ${running}, newer than ${agent.observedOn}, on which its rules, tools and guide were observed. They may differ.`,
  ];
}
