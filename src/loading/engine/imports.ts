// Instructions can bring in other files with `@path`. Each source declares whether and how its agent follows those.
import path from 'node:path';
import { displayPath, posixRelative, rootOf } from '../../files/paths';
import { listed, oneLine } from '../../text/markdown';
import { maskSecrets } from '../../text/secrets';
import { finding, isBlocked, type Finding } from '../findings/finding';
import { atMentions, type Mention } from '../markdown/mentions';
import type { ImportRules, LoadingAgent, LoadingContext } from '../rules';
import type { JudgedFile } from './name-clashes';

const DOCUMENT = /\.(md[cx]?|markdown|txt)$/i;

/** Adds what `agent` imports to `judged`, and notes on each importer what is not followed. */
export async function addImports(
  judged: Map<string, JudgedFile>,
  agent: LoadingAgent,
  context: LoadingContext,
): Promise<void> {
  const { id } = agent;
  const loaded = [...judged.values()].filter(
    ({ kind, results, findings, sameAs }) =>
      kind === 'instructions' && results[id] && !sameAs[id] && !isBlocked(findings[id]),
  );
  const followed = new Set<string>();

  async function follow(importer: JudgedFile, rules: ImportRules, chain: readonly string[]): Promise<void> {
    if (followed.has(importer.file)) return;
    followed.add(importer.file);
    for (const mention of (rules.find ?? atMentions)(importer.content)) {
      const file = targetOf(mention, importer.file, context);
      const data = { name: shown(mention), limit: rules.maxDepth };
      const note = (found: Finding): unknown => importer.findings[id]?.push({ ...found, line: mention.line });
      const text = await context.disk.read(file);
      if ('failure' in text) {
        // Most words after an @ are people, packages or decorators. A file in the home may be there for some people only.
        const deliberate = mention.written.startsWith('~/');
        if (!DOCUMENT.test(file) && text.failure !== 'too-large') continue;
        const fix = await fixIfFromRoot(mention, importer.file, context);
        note(finding('missing-import', { data: { ...data, reason: text.reason }, deliberate, fix }));
        continue;
      }
      const fault = chain.includes(file)
        ? finding('circular-import', { data })
        : chain.length > rules.maxDepth
          ? finding('import-too-deep', { data })
          : rules.refuse?.({ written: mention.written, file, importer: importer.file });
      if (fault) {
        note(fault);
        continue;
      }
      const imported = judged.get(file) ?? newEntry(file, text.text, importer);
      judged.set(file, imported);
      imported.importers.add(displayPath(importer.file, context.installation.places));
      if (imported.results[id]?.delivery !== 'always' || isBlocked(imported.findings[id])) {
        const { delivery, patterns } = importer.results[id] ?? {};
        const promptText = delivery === 'always' ? text.text : undefined;
        imported.results[id] = { delivery, patterns, promptText, findings: [] };
        imported.findings[id] =
          importer.findings[id]
            ?.filter(({ code }) => code === 'added-on-read')
            .map((each) => ({ ...each, line: undefined })) ?? [];
      }
      await follow(imported, rules, [...chain, file]);
    }
  }

  for (const file of loaded) {
    const rules = file.claims[id]?.source.imports;
    if (rules) await follow(file, rules, [file.file]);
  }
  for (const file of loaded.filter((each) => !followed.has(each.file))) {
    file.findings[id]?.push(...(await notFollowed(file, judged, agent, context)));
  }
}

/** The note for imports that the agent takes as plain text, leaving out the documents that it loads anyway. */
async function notFollowed(
  importer: JudgedFile,
  judged: ReadonlyMap<string, JudgedFile>,
  { id }: LoadingAgent,
  context: LoadingContext,
): Promise<Finding[]> {
  const lost: Mention[] = [];
  for (const mention of atMentions(importer.content).filter(({ written }) => DOCUMENT.test(written))) {
    const file = targetOf(mention, importer.file, context);
    const findings = judged.get(file)?.findings[id];
    if ((!findings || isBlocked(findings)) && (await context.disk.exists(file))) lost.push(mention);
  }
  const names = listed([...new Set(lost.map(shown))], 3);
  return lost.slice(0, 1).map(({ line }) => finding('import-not-followed', { data: { names }, line }));
}

/** The fix for an import whose path was written from the project's root, which is the usual slip. */
async function fixIfFromRoot(
  { written }: Mention,
  importer: string,
  { installation, disk }: LoadingContext,
): Promise<string | undefined> {
  const root = rootOf(importer, installation.places);
  const [meant] = root && root !== path.dirname(importer) ? await disk.existing(path.join(root, written)) : [];
  return meant && `A path starts at this file’s folder: write @${posixRelative(path.dirname(importer), meant)}.`;
}

function targetOf({ written }: Mention, importer: string, { installation }: LoadingContext): string {
  return written.startsWith('~/')
    ? path.join(installation.places.home, written.slice(2))
    : path.resolve(path.dirname(importer), written);
}

function shown({ written }: Mention): string {
  return `@${oneLine(maskSecrets(written), 120)}`;
}

function newEntry(file: string, content: string, { scope, provider }: JudgedFile): JudgedFile {
  const unjudged = { claims: {}, fields: [], results: {}, findings: {}, sameAs: {}, importers: new Set<string>() };
  return { file, kind: 'instructions', scope, provider, content, ...unjudged };
}
