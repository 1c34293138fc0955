// What keeps a file that loads from working as meant. These rules hold for every agent.
import { compact } from '../../compact';
import { rootOf } from '../../files/paths';
import { cutDescription } from '../content/description';
import { misspeltFields } from '../content/keys';
import { missingMaterial } from '../content/references';
import { patternJudge } from '../content/unmatched-patterns';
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
      cutDescription(fields),
      ...misspeltFields(content, fields, loading.frontMatterKeys?.[kind] ?? []),
      unmatched && { ...unmatched, line: (fieldOf(fields, 'applyTo') ?? fieldOf(fields, 'paths'))?.from },
      ...(kind === 'skill'
        ? await missingMaterial(file, content, root ?? installation.places.roots[0]?.path, disk)
        : []),
      ...(await Promise.all(inHooks)).flat(),
    );
  }

  const pairs = judged.flatMap((file) => lineup.inPlay.map((agent) => ({ file, agent })));
  await Promise.all(
    pairs.map(async ({ file, agent }) => {
      const findings = file.findings[agent.id];
      const faults = findings?.filter(({ code }) => code !== 'model-invocation-off' && code !== 'not-installed');
      if (!file.results[agent.id] || file.sameAs[agent.id] || file.scope === 'extension' || isBlocked(faults)) return;
      findings?.push(...(await findingsOf(file, agent)));
    }),
  );
}
