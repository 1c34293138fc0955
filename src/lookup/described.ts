import type { DocsLocation } from '../docs/results';
import type { CheckedFile } from '../loading/customizations';
import type { Entry } from '../manifest/manifest';
import type { SettingValue } from '../workbench/setting-value';
import type { SettingInfo } from '../workbench/workbench';
import type { Candidate } from './candidate';

interface Named<Kind> {
  readonly kind: Kind;
  readonly name: string;
  readonly description: string;
}

export type Subject =
  | (Entry & Pick<Candidate, 'namesByAgent' | 'slashCommand'> & { /** As people write it. */ readonly path?: string })
  | (Named<'command'> & {
      /** The one that the editor shows comes first. */
      readonly keys: readonly { readonly key: string; readonly when?: string; readonly setBy: 'default' | 'user' }[];
    })
  | (Named<'setting'> & Pick<SettingInfo, 'choices' | 'deprecation'> & SettingValue)
  | (Named<'capability'> & { readonly providers: readonly Pick<Entry, 'kind' | 'name' | 'state'>[] });

export type Described = Subject & {
  /** What the file that defines it holds. */
  readonly contents?: Pick<CheckedFile, 'patterns' | 'hooks' | 'tools' | 'importedBy'>;
  /** The docs section that speaks of it. */
  readonly docs?: Pick<DocsLocation, 'id' | 'heading' | 'file' | 'line'>;
  /** Other things that answer to the name, each as `kind:name`. */
  readonly namesakes: readonly string[];
  /** What could not be read, a plain sentence each. */
  readonly unseen: readonly string[];
};
