// What keeps a file that loads from working as meant. These rules hold for every agent.
import { compact } from '../../compact';
import { rootOf } from '../../files/paths';
import { cutDescription } from '../content/description';
import { misspeltFields } from '../content/keys';
import { missingMaterial } from '../content/references';
import { patternJudge } from '../content/unmatched-patterns';
import type { AgentId } from '../customizations';
import { isBlocked, type Finding } from '../findings/finding';
import { scriptFindings } from '../hooks/script-findings';
import { fieldOf } from '../markdown/front-matter';
import type { LoadingAgent, LoadingContext } from '../rules';
import type { JudgedFile } from './name-clashes';

/** Adds the findings of each agent that finds a file and can read it. An extension's files are its author's concern. */
export async function addContentFindings(judged: readonly JudgedFile[], context: LoadingContext): Promise<void> {
  const { installation, lineup, disk } = context;
  const judgePatterns = patternJudge(context);

  async function findingsOf(each: JudgedFile, { id, loading }: LoadingAgent): Promise<Finding[]> {
    const { file, kind, content, fields, hooks = [], results, claims } = each;
    const root = rootOf(file, installation.places);
    const isScoped = root !== undefined && each.scope === 'workspace' && results[id]?.delivery === 'for-matching-files';
    const unmatched = isScoped && (await judgePatterns(results[id]?.patterns ?? []));
    const base = claims[id]?.source.base;
    const inHooks = hooks.map(async (hook) => [
      ...compact(hook.matcher !== undefined && loading.judgeMatcher?.({ ...hook, matcher: hook.matcher })),
      ...hook.slips,
      ...(await scriptFindings(hook, { root, base, scope: each.scope }, loading, context)),
    ]);
    return compact(
      ...misspeltFields(content, fields, loading.frontMatterKeys?.[kind] ?? []),
      unmatched && { ...unmatched, line: (fieldOf(fields, 'applyTo') ?? fieldOf(fields, 'paths'))?.from },
      ...(await Promise.all(inHooks)).flat(),
    );
  }

  await Promise.all(
    judged.map(async (each) => {
      const { file, kind, content, fields } = each;
      const isShipped = each.scope === 'extension' || each.scope === 'agent';
      const readers = lineup.inPlay.filter(({ id }) => !isShipped && isRead(each, id));
      if (readers.length === 0) return;
      const root = rootOf(file, installation.places) ?? installation.places.roots[0]?.path;
      const material = kind === 'skill' ? await missingMaterial(file, content, root, disk) : [];
      const shared = compact(cutDescription(fields), ...material);
      for (const agent of readers) each.findings[agent.id]?.push(...shared, ...(await findingsOf(each, agent)));
    }),
  );
}

/** Whether the agent reads the file by this path, or would once the person starts it or installs its plugin. */
function isRead({ results, sameAs, findings }: JudgedFile, id: AgentId): boolean {
  const faults = findings[id]?.filter(({ code }) => code !== 'model-invocation-off' && code !== 'not-installed');
  return results[id] !== undefined && sameAs[id] === undefined && !isBlocked(faults);
}
