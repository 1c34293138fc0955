import { unzipSync } from 'fflate';
import path from 'node:path';
import * as z from 'zod';
import { parseJsonc, readJsonc } from '../files/jsonc';
import { decodeText, MEGABYTE, readBytes } from '../files/read-text';
import { localize } from '../installation/localize';
import { describeIssue } from '../problem';
import { shellWord } from '../shell/quote';
import { unusable, type Installer, type Offers } from './offer';

const MAX_VSIX_BYTES = 256 * MEGABYTE;
const MAX_MANIFEST_BYTES = 4 * MEGABYTE;
const MANIFEST = 'extension/package.json';
const MESSAGES = 'extension/package.nls.json';

const text = z.string().catch('');
const idPart = z.string().regex(/^[a-z0-9][\w-]*$/i, 'is not a valid name');
const described = z.array(z.object({ name: text, modelDescription: text, description: text, label: text })).catch([]);
const manifestSchema = z.object({
  publisher: idPart,
  name: idPart,
  displayName: text,
  description: text,
  keywords: z.array(z.string()).catch([]),
  contributes: z
    .object({ languageModelTools: described, chatParticipants: described, mcpServerDefinitionProviders: described })
    .optional()
    .catch(undefined),
});

/** An extension in a folder, by its `package.json`. */
export async function readUnpacked(file: string): Promise<Offers> {
  const folder = path.dirname(file);
  const [manifest, messages] = await Promise.all([readJsonc(file), readJsonc(path.join(folder, 'package.nls.json'))]);
  const [problem] = manifest.problems;
  if (problem) return unusable(file, problem.message, problem.line);
  return offerOf(file, manifest.value, messages.value, `Developer: Install Extension from Location… ${folder}`);
}

export async function readVsix(file: string, installer: Installer): Promise<Offers> {
  const bytes = await readBytes(file, MAX_VSIX_BYTES);
  if ('failure' in bytes) return unusable(file, `The file ${bytes.reason}.`);
  const inside = unzipped(bytes);
  if (!inside?.[MANIFEST]) return unusable(file, `It is not a .vsix: no ${MANIFEST} can be read from it.`);
  const [manifest, messages] = [inside[MANIFEST], inside[MESSAGES]].map((content) => {
    const decoded = content && decodeText(content);
    return parseJsonc(decoded && 'text' in decoded ? decoded.text : '').value;
  });
  return offerOf(file, manifest, messages, `code --install-extension ${shellWord(file, installer)}`);
}

function unzipped(bytes: Uint8Array): Partial<Record<string, Uint8Array>> | undefined {
  try {
    return unzipSync(bytes, {
      filter: ({ name, originalSize }) => [MANIFEST, MESSAGES].includes(name) && originalSize <= MAX_MANIFEST_BYTES,
    });
  } catch {
    return undefined;
  }
}

function offerOf(file: string, manifest: unknown, messages: unknown, install: string): Offers {
  const { data, error } = manifestSchema.safeParse(manifest);
  if (error) return unusable(file, `It is not an extension’s manifest: ${describeIssue(error)}.`);
  const localized = (written: string): string => localize(written, messages);
  const contributed = Object.values(data.contributes ?? {}).flatMap((items) =>
    items.flatMap((item) => Object.values(item)),
  );
  const offer = {
    kind: 'extension' as const,
    name: `${data.publisher}.${data.name}`,
    title: localized(data.displayName) || undefined,
    description: localized(data.description),
    keywords: [...data.keywords, ...contributed].map(localized).join(' '),
    install: [install],
    file,
  };
  return { offers: [offer], problems: [] };
}
