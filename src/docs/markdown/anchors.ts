import Slugger from 'github-slugger';
import { fold } from '../../text/tokenizer';
import type { Block } from './blocks';
import type { Outline, Section } from './outline';
import { headingOf } from './readable';

/** `<a name="x">`, `id="x"`, `{#x}`, or the label of an MkDocs tab. */
const WRITTEN_ANCHOR = /\s(?:id|name)=["']?([^\s"'<>]+)|\{:? *#([^\s{}]+)|^[ \t]*===[+!]* +"(.+)"/gm;

/** The names by which links reach the sections of a page. */
export class Anchors {
  private readonly sections = new Map<string, Section>();
  private readonly own = new Map<Section, string>();
  private readonly slugger = new Slugger();
  private loose?: Map<string, Section>;

  constructor({ sections, blocks }: Outline, text: string) {
    const byStart = new Map(sections.filter(({ level }) => level > 0).map((section) => [section.start, section]));
    let [section] = sections;
    for (const block of blocks) {
      section = byStart.get(block.start) ?? section;
      if (section) this.addNames(block, text, section);
    }
    for (const [owner, name] of this.own) this.sections.set(name, owner);
  }

  get names(): string[] {
    return [...this.sections.keys()];
  }

  /** Unique in the page, and empty for the text above the first heading. */
  nameOf(section: Section): string {
    return this.own.get(section) ?? '';
  }

  /** Site generators differ in how they turn a heading into an anchor, but they keep its letters and digits. */
  find(name: string): Section | undefined {
    const letters = (text: string): string => fold(text).replace(/^user-content-|[^\p{L}\p{N}]/gu, '');
    const exact = this.sections.get(name);
    if (exact) return exact;
    this.loose ??= new Map([...this.sections].reverse().map(([known, section]) => [letters(known), section]));
    return this.loose.get(letters(name));
  }

  private addNames({ kind, heading, start, end }: Block, text: string, section: Section): void {
    const add = (name: string | undefined): void => {
      if (name && !this.sections.has(name)) this.sections.set(name, section);
    };
    if (heading) {
      const { text: words, id } = headingOf(heading.source);
      const name =
        id === undefined ? this.slugger.slug(words) || this.slugger.slug('section') : this.slugger.slug(id, true);
      if (section.level > 0 && section.start === start) this.own.set(section, name);
      add(name);
      add(id);
    }
    if (kind === 'fence' || kind === 'code') return;
    for (const [, attribute, braced, tab] of text.slice(start, end).matchAll(WRITTEN_ANCHOR)) {
      add(attribute ?? braced ?? tab);
    }
  }
}
