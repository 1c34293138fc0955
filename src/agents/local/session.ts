import path from 'node:path';
import { unescape } from 'node:querystring';
import * as z from 'zod';
import { isChatId, readRecordFields } from '../../session/record-file';
import { approvalName, factOf, type AsOf, type Fact, type Recorded, type SessionRules } from '../../session/session';
import { applyLine, LOCAL_KEYS } from './session-patches';

/** A value in another shape counts as missing, and costs none of the facts beside it. */
const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const text = lenient(z.string().min(1));
const tokens = lenient(z.int().positive());
const configuration = lenient(z.object({ contextSize: tokens }));

const modelSchema = z.object({
  identifier: z.string().min(1),
  metadata: z.object({ name: text, maxInputTokens: tokens, maxOutputTokens: tokens, maxContextWindowTokens: tokens }),
});
const modeInstructions = lenient(z.object({ name: text, uri: lenient(z.object({ path: text })) }));
const turnSchema = z.object({
  modelId: text,
  modelConfiguration: configuration,
  modelState: lenient(z.object({ value: z.number() })),
  modeInfo: lenient(z.object({ kind: text, permissionLevel: text, modeInstructions })),
  promptTokens: tokens,
});
const pickersSchema = z.object({
  mode: lenient(z.object({ id: text })),
  selectedModel: lenient(modelSchema),
  permissionLevel: text,
});
const chatSchema = z.object({
  version: z.literal(3),
  sessionId: z.string(),
  requests: z.array(turnSchema),
  inputState: lenient(pickersSchema),
});
const withModelSchema = z.object({ inputState: z.object({ selectedModel: modelSchema }) });

type Turn = z.output<typeof turnSchema>;
type Models = Map<string, z.output<typeof modelSchema>['metadata']>;

/** The values of `modelState` for a turn that is complete, cancelled or failed. */
const FINISHED = [1, 2, 3];
const BUILT_IN_MODES = new Map(Object.entries({ agent: 'Agent', ask: 'Ask', edit: 'Edit' }));

export const localSession: SessionRules = {
  async read(chat, _installation, signal) {
    if (chat.via !== 'editor' || !chat.resource || !chat.recordsFolder) return {};
    const id = Buffer.from(new URL(chat.resource).pathname.slice(1), 'base64url').toString();
    return isChatId(id) ? readLocal(chat.recordsFolder, id, signal) : {};
  },
};

/** The facts in the record of the Local chat `id`. */
export async function readLocal(folder: string, id: string, signal?: AbortSignal): Promise<Recorded> {
  let state: object | undefined;
  // A turn names its model by id. Names and limits are recorded only while the model is in the picker.
  const models: Models = new Map();
  const onLine = (line: unknown): void => {
    state = applyLine(state, line);
    const model = withModelSchema.safeParse(state).data?.inputState.selectedModel;
    if (model) models.set(model.identifier, model.metadata);
  };
  const read = await readRecordFields(path.join(folder, `${id}.jsonl`), LOCAL_KEYS, onLine, signal);
  if ('failure' in read) {
    const reason = read.failure === 'missing' ? 'is not saved yet, or is on another machine' : read.reason;
    return { unread: `The chat's record ${reason}.` };
  }
  const { data: chat } = chatSchema.safeParse(state);
  if (chat?.sessionId !== id) return { unread: "The chat's record is in an unknown format." };

  const { requests: turns, inputState: pickers } = chat;
  const last = turns.at(-1);
  const modelName = (modelId?: string) => modelId && (models.get(modelId)?.name ?? modelId);
  return {
    savedAt: read.savedAt.toISOString(),
    mode: newest(last, modeOf(last), pickedMode(pickers?.mode?.id, turns)),
    model: newest(last, modelName(last?.modelId), modelName(pickers?.selectedModel?.identifier)),
    approval: newest(last, approvalName(last?.modeInfo?.permissionLevel), approvalName(pickers?.permissionLevel)),
    context: contextOf(turns, models),
  };
}

/** What the last turn used, unless it is over and the person has since picked something else. */
function newest(
  last: Turn | undefined,
  used: string | undefined,
  picked: string | undefined,
): Fact<string> | undefined {
  if (!last || used === undefined) return factOf(picked, 'the last save');
  const isSuperseded = asOf(last) === 'an earlier turn' && picked !== undefined && picked !== used;
  return isSuperseded ? factOf(picked, 'the last save') : factOf(used, asOf(last));
}

function asOf({ modelState }: Turn): AsOf {
  return modelState && FINISHED.includes(modelState.value) ? 'an earlier turn' : 'the last save';
}

function modeOf(turn: Turn | undefined): string | undefined {
  const { modeInstructions, kind = '' } = turn?.modeInfo ?? {};
  return modeInstructions ? modeInstructions.name : BUILT_IN_MODES.get(kind);
}

/** The picker names a custom agent by its file. Only a turn that used it says what it is called. */
function pickedMode(id: string | undefined, turns: readonly Turn[]): string | undefined {
  if (!id || !URL.canParse(id)) return BUILT_IN_MODES.get(id ?? '');
  const file = unescape(new URL(id).pathname);
  const usedIt = turns.findLast(
    ({ modeInfo }) => modeInfo?.modeInstructions?.uri?.path?.toLowerCase() === file.toLowerCase(),
  );
  return modeOf(usedIt) ?? path.posix.basename(file).replace(/(\.agent|\.chatmode)?\.md$/, '');
}

function contextOf(turns: readonly Turn[], models: Models): Recorded['context'] {
  const turn = turns.findLast(({ promptTokens }) => promptTokens !== undefined);
  if (turn?.promptTokens === undefined) return undefined;
  const value = { usedTokens: turn.promptTokens, maxTokens: windowOf(turn, models) };
  return { value, asOf: turn === turns.at(-1) ? asOf(turn) : 'an earlier turn' };
}

/** The size of the context window as the editor's own gauge counts it: input and output together. */
function windowOf({ modelId = '', modelConfiguration }: Turn, models: Models): number | null {
  const { maxInputTokens, maxOutputTokens = 0, maxContextWindowTokens } = models.get(modelId) ?? {};
  const chosen = modelConfiguration?.contextSize;
  if (chosen) return Math.min(chosen + maxOutputTokens, maxContextWindowTokens ?? Infinity);
  return maxContextWindowTokens ?? (maxInputTokens ? maxInputTokens + maxOutputTokens : null);
}
