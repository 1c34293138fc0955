import type { Manifest } from '../manifest/manifest';
import { rememberLast } from '../memo';
import type { Workbench } from '../workbench/workbench';
import { listingsOf, type Findable } from './listings';
import { Ranking } from './ranker/ranking';

export type Finder = (manifest: Manifest, workbench?: Workbench) => Ranking<Findable>;

/** Keeps one index with the editor's commands and settings and one without, each until its content changes. */
export function finder(): Finder {
  const remembered = () =>
    rememberLast(
      ([manifest, workbench]: Parameters<typeof listingsOf>) => new Ranking(listingsOf(manifest, workbench)),
    );
  const [small, large] = [remembered(), remembered()];
  return (manifest, workbench) =>
    workbench
      ? large([manifest, { commands: workbench.commands, settings: workbench.settings, bindings: workbench.bindings }])
      : small([manifest]);
}
