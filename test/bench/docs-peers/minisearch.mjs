// MiniSearch with its default options, over the sections of a folder. Answers each line of standard input.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import MiniSearch from 'minisearch';

const folder = process.argv[2];
const sections = [];
for (const file of readdirSync(folder, { recursive: true }).filter((name) => /\.mdx?$/.test(name))) {
  let section = { path: file.replaceAll(path.sep, '/'), heading: '', text: '' };
  let inFence = false;
  for (const line of readFileSync(path.join(folder, file), 'utf8').split('\n')) {
    if (/^\s*```/.test(line)) inFence = !inFence;
    const heading = inFence ? undefined : /^#{1,6} +(.*)/.exec(line)?.[1];
    if (heading === undefined) section.text += `${line}\n`;
    else {
      sections.push(section);
      section = { path: section.path, heading: heading.replace(/<a .*/, '').trim(), text: '' };
    }
  }
  sections.push(section);
}

const index = new MiniSearch({ fields: ['heading', 'text'], storeFields: ['path', 'heading'] });
index.addAll(sections.filter(({ heading, text }) => heading || text.trim()).map((section, id) => ({ id, ...section })));
for await (const query of createInterface({ input: process.stdin })) {
  const hits = index.search(query).slice(0, 5);
  console.log(JSON.stringify({ hits: hits.map((hit) => ({ path: hit.path, heading: hit.heading })) }));
}
