import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Installation } from '../../../src/installation/installation';
import type { Checked } from '../../../src/loading/customizations';
import { customizationsOf, installationOf, scratch, writeFiles } from '../../support/installation';
import type { Driver } from './driver';

/**
 * Texts by path: relative to the workspace, or led by `~/` or `profile:`. In a path or a text, `@@` stands for a marker
 * that is unique to the file. In a text, `{workspace}`, its `{parent}`, `{home}` and `{log}`, where a hook writes its marker, are paths.
 */
export type Samples = Record<string, string | { text: string; encoding: BufferEncoding } | { link: string }>;

export interface SceneFiles {
  readonly samples: Samples;
  /** Files that are not themselves judged. */
  readonly support?: Samples;
  /** The editor's settings. */
  readonly settings?: Record<string, unknown>;
}

const MARKER = /mk[\da-z]{3}xq/;

/** One set of files, which the real agent and the check both read. */
export class Scene {
  private readonly log = path.join(scratch(), 'hooks.log');
  private settings: Record<string, unknown> = {};
  private written: string[] = [];
  private markers = 0;

  constructor(
    private readonly driver: Driver,
    private readonly inPlay: string[],
  ) {}

  get installation(): Installation {
    const { installation } = this.driver;
    const base = installationOf();
    const { workspace, home, profile } = this.folders;
    return {
      ...base,
      places: { ...base.places, roots: [{ name: 'project', path: workspace }], home, profile },
      editorSetting: (id) => this.settings[id],
      toolView: 'unseen',
      ...installation,
      env: { ...base.env, ...installation?.env },
    };
  }

  /** Replaces the files and settings of the last scene. */
  async set({ samples, support = {}, settings = {} }: SceneFiles) {
    const { workspace } = this.driver.folders;
    removeAll(workspace, readdirSync(workspace));
    await this.driver.reset(settings);
    this.settings = settings;
    for (const [name, sample] of Object.entries(support)) this.write(name, sample, '');
    this.written = Object.entries(samples).map(([name, sample]) =>
      this.write(name, sample, `mk${(this.markers++).toString(36).padStart(3, '0')}xq`),
    );
  }

  /** The samples that the check does not mention at all. */
  async unlisted() {
    const { files, servers } = await customizationsOf(this.installation, this.inPlay);
    return this.written.filter((file) => ![...files, ...servers].some((item) => item.file === file));
  }

  /** Runs the agent, and says of each file and server what the check claims and whether it reached the model. */
  async observe() {
    const claimed = await customizationsOf(this.installation, this.inPlay);
    const items = [
      ...claimed.files
        .filter(({ kind, scope }) => kind !== 'server' && kind !== 'plugin' && !(kind === 'skill' && scope === 'agent'))
        .map((item) => ({ item, marker: markerOf(item) })),
      ...claimed.servers.map((item) => ({ item, marker: markerOf(item) + item.name })),
    ];
    const seen = (await this.driver.loading!.observe(claimed)) + this.takeHookLog();
    // A file that is only listed reaches the model as its path.
    const rows = items.map(({ item, marker }) => ({
      ...item,
      reached: seen.includes(marker) || seen.includes(`<file>${item.file}</file>`),
    }));
    return { rows, seen };
  }

  private write(name: string, sample: Samples[string], marker: string) {
    const { workspace, home, profile } = this.folders;
    const [, prefix, relative] = /^(~\/|profile:|)(.*)/.exec(name.replaceAll('@@', marker))!;
    const folder = { '~/': home, 'profile:': profile }[prefix] ?? workspace;
    const file = path.join(folder, relative);
    const fill = (text: string) =>
      Object.entries({ log: this.log, home, workspace, parent: path.dirname(workspace) }).reduce(
        (filled, [key, value]) => filled.replaceAll(`{${key}}`, value.replaceAll('\\', '/')),
        text.replaceAll('@@', marker),
      );
    if (typeof sample === 'object' && 'link' in sample) {
      mkdirSync(path.dirname(file), { recursive: true });
      symlinkSync(fill(sample.link), file);
    } else {
      const { text, encoding } = typeof sample === 'string' ? { text: sample, encoding: 'utf8' as const } : sample;
      writeFiles(folder, { [relative]: Buffer.from(fill(text), encoding) });
    }
    return file;
  }

  private get folders() {
    const { folders } = this.driver;
    return { profile: path.join(folders.home, 'profile'), ...folders };
  }

  private takeHookLog() {
    const text = existsSync(this.log) ? readFileSync(this.log, 'utf8') : '';
    rmSync(this.log, { force: true });
    return text;
  }
}

export function removeAll(folder: string, names: readonly string[]) {
  for (const name of names) rmSync(path.join(folder, name), { recursive: true, force: true });
}

/** Removes what a scene put beside the workspace, in its parent. */
export function removeSiblings(workspace: string) {
  const parent = path.dirname(workspace);
  removeAll(
    parent,
    readdirSync(parent).filter((name) => name !== path.basename(workspace)),
  );
}

export function markerOf({ file, path: shown }: Checked) {
  const marker = MARKER.exec(readFileSync(file, 'latin1').replaceAll('\0', '') + shown)?.[0];
  if (!marker) throw new Error(`${shown} is listed, but is no sample.`);
  return marker;
}
