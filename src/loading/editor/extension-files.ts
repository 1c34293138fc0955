import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../compact';
import { isInside } from '../../files/paths';
import type { Extension, Installation } from '../../installation/installation';
import { evaluateWhen } from '../../installation/when';
import { isRecord } from '../../is-record';
import { oneLine } from '../../text/markdown';
import { finding, type Finding } from '../findings/finding';
import type { FileSource } from '../rules';

const POINTS = {
  chatSkills: 'skill',
  chatAgents: 'agent',
  chatInstructions: 'instructions',
  chatPromptFiles: 'prompt',
} as const;

const contributionSchema = z.object({
  path: z.string(),
  when: z.string().optional(),
  sessionTypes: z.array(z.string()).optional(),
});

type Judges = Partial<Record<(typeof POINTS)[keyof typeof POINTS], FileSource['judge']>>;

/** The files that extensions contribute, of the kinds that an agent has a judge for. */
export function extensionSources(installation: Installation, judges: Judges, sessionType: RegExp): FileSource[] {
  return installation.extensions.flatMap((extension) => {
    const { contributes } = extension.packageJson;
    return Object.entries(POINTS).flatMap(([point, kind]) => {
      const judge = judges[kind];
      const listed = isRecord(contributes) && contributes[point];
      if (!judge || !Array.isArray(listed)) return [];
      return listed.flatMap((item): FileSource[] => {
        const { data } = contributionSchema.safeParse(item);
        const file = data && path.join(extension.path, data.path);
        if (!file || !isInside(extension.path, file)) return [];
        const isOffered = data.sessionTypes?.some((type) => sessionType.test(type)) ?? true;
        const findings = compact(isOffered ? condition(extension, data.when, installation) : FOR_OTHER_HARNESS);
        return [{ kind, scope: 'extension', provider: extension.id, files: Promise.resolve([file]), judge, findings }];
      });
    });
  });
}

const FOR_OTHER_HARNESS = finding('switched-off', {
  message: 'Its extension offers it to another harness only.',
  fix: 'Use that harness.',
});

function condition(
  { enabled, id }: Extension,
  when: string | undefined,
  { editorSetting }: Installation,
): Finding | undefined {
  if (!enabled)
    return finding('switched-off', { message: 'Its extension is disabled.', fix: `Enable the extension ${id}.` });
  const holds = when === undefined || evaluateWhen(when, { setting: editorSetting, keys: {} });
  if (holds) return undefined;
  const effect = holds === null ? 'obscures' : 'blocks';
  return finding('switched-off', {
    message: `Its extension offers it only when ${oneLine(when, 200)}.`,
    fix: 'Meet that condition.',
    effect,
  });
}
