import { decodeText, readBytesSync } from '../../files/read-text';
import { maskIssuedTokens } from '../../text/secrets';
import { readFetchNote } from '../download/fetch-note';
import { toMarkdown } from '../formats/to-markdown';
import { idOf } from '../ids';
import { LIMITS } from '../limits';
import { Anchors } from '../markdown/anchors';
import { outlineOf, type Outline, type Section } from '../markdown/outline';
import type { DocsLocation } from '../results';
import type { DocsSource } from '../sources/source';
import type { DocsFile } from './scan';

export interface ParsedPage {
  readonly text: string;
  readonly outline: Outline;
}

/** One version of a file. It is read and parsed on first use, which with a warm cache never comes for most pages. */
export class DocsPage implements DocsFile, ParsedPage {
  readonly path: string;
  readonly file: string;
  private parsed?: ParsedPage;
  private named?: Anchors;

  /** `key` is a hash of the page's path and content. */
  constructor(
    readonly source: DocsSource,
    { path, file }: DocsFile,
    readonly key: string,
    private bytes?: Buffer,
  ) {
    this.path = path;
    this.file = file;
  }

  get text(): string {
    return this.shown.text;
  }

  get outline(): Outline {
    return this.shown.outline;
  }

  get anchors(): Anchors {
    return (this.named ??= new Anchors(this.outline, this.text));
  }

  private get shown(): ParsedPage {
    return (this.parsed ??= this.parse(maskIssuedTokens));
  }

  /** Parses without keeping the content: of a large source, only the few pages that become hits are worth their memory. */
  parse(mask = (text: string) => text): ParsedPage {
    const bytes = this.bytes ?? readBytesSync(this.file, LIMITS.pageBytes);
    this.bytes = undefined;
    const decoded = 'failure' in bytes ? bytes : decodeText(bytes);
    const text = 'text' in decoded ? mask(toMarkdown(decoded.text, this.path)) : '';
    return { text, outline: outlineOf(text, this.path) };
  }

  /** Where a section is, or without one the whole page. */
  locationOf(section?: Section): DocsLocation {
    return {
      id: idOf(this.source.name, this.path, section && this.anchors.nameOf(section)),
      source: this.source.name,
      path: this.path,
      file: this.file,
      heading: section?.heading ?? this.outline.title,
      breadcrumb: section?.parents ?? [],
      line: section?.line ?? 1,
      ...(this.source.origin && { origin: this.source.origin }),
      ...(this.source.isDownloaded && readFetchNote(this.text)),
    };
  }
}
