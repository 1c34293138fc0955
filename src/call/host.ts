import { capabilitiesOf } from '../capabilities/infer';
import { offerFinder } from '../catalog/advice';
import { catalogReader, type CatalogReader } from '../catalog/catalogs';
import { DocsClient } from '../docs/worker/client';
import type { Installation, ToolInfo } from '../installation/installation';
import { finder, type Finder } from '../lookup/finder';
import { manifestReader, type ManifestReader } from '../manifest/derive';
import { hashEntries } from '../manifest/hash';
import { rememberLast } from '../memo';
import { type ShellReader, shellReader } from '../shell/shell';
import { paletteConditions } from '../workbench/reach';
import type { Workbench } from '../workbench/workbench';

/** How a surface reads the place that it runs in. */
export interface Readers {
  readInstallation(): Promise<Installation>;
  /** Only the editor has commands and settings. */
  readWorkbench?(installation: Installation): Promise<Workbench>;
}

/** A surface's readers, with the workers and content-keyed caches that outlive a call. */
export interface Host extends Readers {
  readonly manifestOf: ManifestReader;
  readonly hashOf: typeof hashEntries;
  readonly paletteConditionsOf: typeof paletteConditions;
  readonly shellOf: ShellReader;
  readonly hasTerminal: (tools: readonly ToolInfo[]) => boolean;
  readonly finder: Finder;
  readonly catalogsOf: CatalogReader;
  readonly offerFinder: ReturnType<typeof offerFinder>;
  readonly docs: DocsClient;
  dispose(): Promise<void>;
}

export function createHost(readers: Readers, docs = new DocsClient()): Host {
  return {
    ...readers,
    manifestOf: manifestReader(),
    hashOf: rememberLast(hashEntries),
    paletteConditionsOf: rememberLast(paletteConditions),
    shellOf: shellReader(),
    hasTerminal: rememberLast((tools: readonly ToolInfo[]) =>
      tools.some(({ name, description, tags }) =>
        capabilitiesOf(name, description, tags).some(({ id }) => id === 'shell.run'),
      ),
    ),
    finder: finder(),
    catalogsOf: catalogReader(),
    offerFinder: offerFinder(),
    docs,
    dispose: () => docs.dispose(),
  };
}
