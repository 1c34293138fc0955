import path from 'node:path';
import type { PageOutline, SourceOutline, SourceTopics } from '../docs/results';
import type { DocsSource } from '../docs/sources/source';
import { docsSources } from '../docs/sources/sources';
import { counted } from '../text/markdown';
import type { Call } from '../call/call';
import { inPages, type TreeNode } from './node';

const ICONS = {
  manual: 'book',
  guide: 'notebook',
  workspace: 'root-folder',
  folder: 'folder',
  agent: 'hubot',
  library: 'package',
  extension: 'extensions',
};

/** Sources, then their declared routes and pages, then sections. Each level is read when it is opened. */
export function topicNodes(call: Call): TreeNode[] {
  const sources = docsSources(call.installation, call.roster.subject).filter(
    ({ kind, isFaq }) => kind !== 'agent' || isFaq,
  );
  const ofExtensions = sources.filter(({ kind }) => kind === 'extension');
  const sourceNode = ({ name, kind, title }: DocsSource): TreeNode => ({
    key: name,
    label: title,
    icon: ICONS[kind],
    children: async () => [
      ...routeNodes(await call.host.docs.ask('topics', { source: name }, call), name),
      ...pageNodes(await call.host.docs.ask('pages', { source: name }, call), name, call),
    ],
  });
  const own = sources.filter((source) => !ofExtensions.includes(source)).map(sourceNode);
  if (ofExtensions.length === 0) return own;
  return [...own, { label: 'Extensions', icon: ICONS.extension, children: () => ofExtensions.map(sourceNode) }];
}

function routeNodes(all: readonly SourceTopics[], name: string): readonly TreeNode[] {
  const { routes = [], brokenRoutes = [] } = all.find(({ source }) => source === name) ?? {};
  const declared = routes.filter(({ isDeclared }) => isDeclared);
  return [
    ...declared.map(({ topic, title, file, line }) => ({
      key: `topic:${topic}`,
      label: topic,
      description: title,
      icon: 'milestone',
      action: { open: { file, line } },
    })),
    ...brokenRoutes.map((description) => ({ label: 'Broken route', description, icon: 'warning' })),
  ];
}

function pageNodes(outlines: readonly SourceOutline[], name: string, call: Call): readonly TreeNode[] {
  const { pages = [], skipped = [] } = outlines.find(({ source }) => source === name) ?? {};
  if (pages.length + skipped.length === 0) return [{ label: 'No README or docs folder', icon: 'info' }];
  const nodes = pages.map(({ id, path: relative, file }) => ({
    key: id,
    label: path.posix.basename(relative),
    description: relative.includes('/') ? path.posix.dirname(relative) : undefined,
    icon: 'markdown',
    action: { open: { file, line: 1 } },
    children: async () => inPages(sectionNodes(await call.host.docs.ask('sections', { id }, call))),
  }));
  const left = {
    label: 'Skipped',
    description: counted(skipped.length, 'file'),
    icon: 'warning',
    children: () => inPages(skipped.map(({ path: label, reason }) => ({ label, description: reason }))),
  };
  return [...inPages(nodes), ...(skipped.length > 0 ? [left] : [])];
}

function sectionNodes({ sections }: PageOutline): TreeNode[] {
  return sections.map(({ id, heading, breadcrumb, file, line }) => ({
    key: id,
    label: heading,
    description: breadcrumb.slice(1).join(' › '),
    icon: 'symbol-text',
    action: { open: { file, line } },
  }));
}
