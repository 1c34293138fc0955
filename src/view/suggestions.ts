import type { Coverage } from '../docs/results';
import { showCapability, type Page } from '../action';
import type { Host } from '../call/host';
import type { Verdict } from '../lookup/decide';
import { findCapability } from '../tools/find-capability';
import { ask } from '../tools/run/ask';
import { searchDocs } from '../tools/search-docs';
import { KIND_ICONS } from './icons';
import type { TreeNode } from './node';

/** What a quick pick shows for the text typed so far. */
export interface Suggestions {
  /** The answer in a few words, above the list. */
  readonly title: string;
  readonly rows: readonly (Pick<TreeNode, 'label' | 'description' | 'icon' | 'action'> & { readonly detail: string })[];
}

const LIMIT = 10;

const VERDICT_TITLES: Record<Verdict, string> = {
  have: 'Yes, this is here',
  maybe: 'One of these may do it',
  blocked: 'It exists, but is off or lacks something',
  installable: 'Not here, but it could be installed',
  none: 'Nothing here does that',
};

const COVERAGE_TITLES: Record<Coverage, string> = {
  good: 'Search docs',
  partial: 'The docs may not cover this: these match only a part of it',
  none: 'The docs do not cover this',
};

export async function suggestDocs(query: string, host: Host, signal: AbortSignal): Promise<Suggestions> {
  const { hits, coverage } = await ask(searchDocs, { query, limit: LIMIT }, host, { signal });
  return {
    title: COVERAGE_TITLES[coverage],
    rows: hits.map(({ heading, source, path, excerpt, file, line }) => ({
      label: heading,
      description: `${source} › ${path}`,
      detail: excerpt,
      action: { open: { file, line } },
    })),
  };
}

export async function suggestCapabilities(need: string, host: Host, signal: AbortSignal): Promise<Suggestions> {
  const { verdict, candidates } = await ask(findCapability, { need }, host, { signal, limit: LIMIT });
  const wholeAnswer: Page = { title: need, report: 'need', input: { need } };
  return {
    title: VERDICT_TITLES[verdict],
    rows: candidates.map(({ name, kind, state, description, reason, source, key }) => ({
      label: name,
      description: [kind, state !== 'on' && state, key, source.name].filter(Boolean).join(' · '),
      detail: reason ?? description,
      icon: KIND_ICONS[kind],
      action: state === 'not installed' ? { show: wholeAnswer } : showCapability({ kind, name }),
    })),
  };
}
