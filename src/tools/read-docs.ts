import * as z from 'zod';
import { readGate } from '../docs/gate';
import { citationOf, locationLine } from '../docs/render';
import type { Passage } from '../docs/results';
import { joinBlocks, code, fenced } from '../text/markdown';
import { MODEL } from '../text/reader';
import { queryText, type Tool } from './tool';
import { showPassage } from '../action';

const input = z.object({ id: queryText });

export const readDocs: Tool<typeof input, Passage & { readonly gateOpen: boolean }> = {
  name: 'read_docs',
  title: 'Read Docs',
  icon: 'book',
  description:
    'Read a whole documentation section, page or topic, by an id from search_docs, about_me or a link in the docs.',
  summary: 'Reads a section, page or topic of the docs in full.',
  whenCut: 'Read a subsection by its own id, or ask search_docs for the detail that you need.',
  input,
  run: async ({ id }, call) => ({
    ...(await call.host.docs.ask('read', { id }, call)),
    gateOpen: readGate(call.installation, call.caller.offeredTools).open,
  }),
  render(passage, reader = MODEL) {
    const { file, text, part, parts, next, gateOpen } = passage;
    const where = `${locationLine(passage, reader)}${reader.say(gateOpen, false) ? ` of ${code(file)}` : ''}`;
    // The next part is named last, so that a model whose budget cuts this one does not skip the rest of it.
    const onward = next && reader.say(`The next part is ${code(next)}.`, undefined);
    return joinBlocks(where, parts > 1 && `Part ${part} of ${parts}.`, fenced(text), onward);
  },
  buttons: ({ next, heading }) => (next ? [{ label: 'Next part', action: showPassage(next, heading) }] : []),
  cite: (passage) => [citationOf(passage)],
};
