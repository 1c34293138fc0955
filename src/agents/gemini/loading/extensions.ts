import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import { isInside } from '../../../files/paths';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { readAsJson, strictJsonFault } from '../../../loading/json/json-file';
import type { LoadingContext } from '../../../loading/rules';
import { geminiHome } from '../home';

/** What Gemini CLI calls an extension, and other agents a plugin. */
export interface GeminiExtension {
  readonly name: string;
  readonly root: string;
  /** The path of its `gemini-extension.json`. */
  readonly manifest: string;
  readonly contextFiles: string[];
  /** Why none of it loads. */
  readonly findings: readonly Finding[];
}

const linkSchema = z.object({ type: z.literal('link'), source: z.string() });
const enablementSchema = z.record(z.string(), z.object({ overrides: z.array(z.string()) })).catch({});
const manifestSchema = z.object({
  name: z.string().regex(/^[a-zA-Z\d-]+$/),
  version: z.string().min(1),
  contextFileName: z.union([z.string(), z.array(z.string())]).catch('GEMINI.md'),
});

const INVALID = finding('missing-field', {
  message:
    'Its extension’s gemini-extension.json is not plain JSON with a version and a name of letters, digits and hyphens.',
  fix: 'Run “gemini extensions validate” on its folder.',
});

export async function readGeminiExtensions(
  cwd: string | undefined,
  { installation, disk }: Pick<LoadingContext, 'installation' | 'disk'>,
): Promise<GeminiExtension[]> {
  const folder = path.join(geminiHome(installation), 'extensions');
  const enablement = enablementSchema.parse(await disk.json(path.join(folder, 'extension-enablement.json')));
  const extensions = (await disk.list(folder)).folders.map(async (folderName) => {
    const record = await disk.json(path.join(folder, folderName, '.gemini-extension-install.json'));
    const root = path.resolve(folder, linkSchema.safeParse(record).data?.source ?? folderName);
    const manifest = path.join(root, 'gemini-extension.json');
    const json = await readAsJson(manifest, disk);
    const { data } = manifestSchema.safeParse(json && !strictJsonFault(json) && json.value);
    const { name = folderName, contextFileName = 'GEMINI.md' } = data ?? {};
    const rule = enablement[name]?.overrides.findLast((each) =>
      covers(each.replace(/^!/, ''), cwd ?? installation.places.home),
    );
    const off =
      rule?.startsWith('!') &&
      switchedOff('extension-enablement.json', 'Run “gemini extensions enable” on its extension.');
    return { name, root, manifest, contextFiles: [contextFileName].flat(), findings: compact(!data && INVALID, off) };
  });
  return Promise.all(extensions);
}

/** A rule is a folder between slashes, also on Windows, and with `*` at its end takes in all below it. */
function covers(rule: string, cwd: string): boolean {
  const folder = rule.replace(/\*$/, '').replace(/^\/(?=[a-z]:)/i, '');
  return rule.endsWith('*') ? isInside(folder, cwd) : path.relative(folder, cwd) === '';
}
