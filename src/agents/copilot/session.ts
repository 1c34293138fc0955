import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Installation } from '../../installation/installation';
import { hasOpenCall, isChatId, readRecordFields } from '../../session/record-file';
import { factOf, type ContextUse, type Recorded, type RequestSize, type SessionRules } from '../../session/session';
import { recordIdOf } from '../agent-host';
import { copilotHome } from './home';

/** Copilot writes its events about 100 ms after the last of them, so a read at once would miss this turn. */
const WRITE_DELAY_MS = 250;
const MAX_WAIT_MS = 3000;

const text = z.string().min(1).optional().catch(undefined);
const tokens = z.int().positive().optional().catch(undefined);
const usageSchema = z.object({
  interactionType: text,
  inputTokens: tokens,
  maxPromptTokens: tokens,
  availableToolCount: tokens,
  toolTokenCount: tokens,
});
const dataSchema = z.object({
  selectedModel: text,
  newModel: text,
  model: text,
  agentMode: text,
  newMode: text,
  agentName: text,
  mode: text,
  allowAllPermissions: z.boolean().optional().catch(undefined),
  toolCallId: text,
  content: tokens,
  usage: usageSchema.optional().catch(undefined),
});
const eventSchema = z.object({ type: z.string(), agentId: text, data: dataSchema });

/** The only properties of Copilot's record that are ever decoded. */
const KEYS = new Set([eventSchema, dataSchema, usageSchema].flatMap(({ shape }) => Object.keys(shape)));

/** Of a message, only the size is read. */
const MEASURED = ['content'];

interface State {
  request?: RequestSize;
  mode?: string;
  agent?: string;
  model?: string;
  approval?: string;
  context?: ContextUse;
  readonly runningCalls: Set<string | undefined>;
}

export const copilotSession: SessionRules = {
  whereToSeeInTerminal: {
    mode: 'See the line below the prompt.',
    model: 'Type /model.',
    approval: 'Type /permissions.',
    context: 'Type /context.',
  },
  hosted: {
    records(chat, installation) {
      const id = recordIdOf(chat, 'sdkSessionId');
      return Promise.resolve(id === undefined ? [] : [recordOf(id, installation)]);
    },
    waitsFor: (tool, tail) =>
      hasOpenCall(tail, RegExp(`"tool\\.execution_start"(?=.*"toolName":"${tool}").*?"toolCallId":"([\\w-]+)"`), (id) =>
        RegExp(`"tool\\.execution_complete".*"toolCallId":"${id}"`),
      ),
  },
  async read(chat, installation, signal) {
    const id = chat.via === 'mcp' ? installation.env.COPILOT_AGENT_SESSION_ID : recordIdOf(chat, 'sdkSessionId');
    return isChatId(id)
      ? readCopilot(recordOf(id, installation), signal)
      : { unread: "The chat's record cannot be identified." };
  },
};

function recordOf(id: string, installation: Installation): string {
  return path.join(copilotHome(installation), 'session-state', id, 'events.jsonl');
}

/**
 * The facts in a chat's record, once it shows a tool call under way. One that never does
 * is behind, or belongs to a chat that the person has left, and gives nothing.
 */
async function readCopilot(file: string, signal?: AbortSignal): Promise<Recorded> {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    await sleep(WRITE_DELAY_MS, undefined, { signal });
    const state: State = { runningCalls: new Set() };
    const read = await readRecordFields(file, KEYS, applyEvent.bind(undefined, state), signal, MEASURED);
    if (!('failure' in read) && state.runningCalls.size > 0) return factsOf(state);
    const failure = 'failure' in read ? read : { failure: 'missing', reason: 'does not show this call' };
    if (failure.failure !== 'missing' || Date.now() > deadline)
      return { unread: `The chat's record ${failure.reason}.` };
  }
}

function factsOf({ mode, agent, model, approval, context, request }: State): Recorded {
  return {
    mode: factOf(mode && agent ? `${mode}, as the agent ${agent}` : mode, 'now'),
    ...(agent && { customAgent: agent }),
    model: factOf(model, 'now'),
    approval: factOf(approval, 'now'),
    context: factOf(context, 'now'),
    ...(request && { request }),
  };
}

function applyEvent(state: State, line: unknown): void {
  const { data: event } = eventSchema.safeParse(line);
  // A subagent has a model and a context of its own.
  if (!event || event.agentId) return;
  const { data } = event;
  switch (event.type) {
    case 'session.start':
    case 'session.resume':
      // Of the earlier run, only the mode carries over unannounced.
      Object.assign(state, { model: data.selectedModel, agent: undefined, approval: undefined, context: undefined });
      state.runningCalls.clear();
      break;
    case 'session.model_change':
      state.model = data.newModel;
      break;
    case 'session.mode_changed':
      state.mode = data.newMode;
      break;
    case 'user.message':
      state.mode = data.agentMode ?? state.mode ?? 'interactive';
      break;
    case 'subagent.selected':
    case 'subagent.deselected':
      state.agent = data.agentName;
      break;
    case 'session.permissions_changed':
      state.approval = data.mode ?? approvalOf(data.allowAllPermissions);
      break;
    case 'session.usage_record':
      if (data.usage?.interactionType !== 'conversation-agent') break;
      state.context = contextOf(data.usage);
      state.request = withUsage(state.request, data.usage);
      break;
    case 'system.message':
      state.request = { ...state.request, promptBytes: data.content };
      break;
    case 'tool.execution_start':
      // This is the model that answered, where the selected one may be `auto`.
      state.model = data.model ?? state.model;
      state.runningCalls.add(data.toolCallId);
      break;
    case 'tool.execution_complete':
      state.runningCalls.delete(data.toolCallId);
      break;
    case 'abort':
    case 'assistant.turn_end':
    case 'session.shutdown':
      state.runningCalls.clear();
  }
}

function approvalOf(allowsAll: boolean | undefined): string | undefined {
  if (allowsAll === undefined) return undefined;
  return allowsAll ? 'allow-all' : 'manual';
}

function withUsage(request: RequestSize | undefined, usage: z.output<typeof usageSchema>): RequestSize {
  const { inputTokens, availableToolCount: count, toolTokenCount } = usage;
  const tools = count && toolTokenCount ? { count, tokens: toolTokenCount } : undefined;
  return { ...request, firstTokens: request?.firstTokens ?? inputTokens, tools };
}

function contextOf({ inputTokens, maxPromptTokens }: z.output<typeof usageSchema>): ContextUse | undefined {
  return inputTokens ? { usedTokens: inputTokens, maxTokens: maxPromptTokens ?? null } : undefined;
}
