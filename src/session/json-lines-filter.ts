/** Enough for a list of skills. */
const MAX_STRING_BYTES = 32 * 1024;
const MAX_LINE_BYTES = 8 * 1024 * 1024;

const byteOf = (character: string): number => character.charCodeAt(0);
const NEWLINE = byteOf('\n');
const QUOTE = byteOf('"');
const BACKSLASH = byteOf('\\');
const COLON = byteOf(':');
const COMMA = byteOf(',');
const OPEN_OBJECT = byteOf('{');
const CLOSE_OBJECT = byteOf('}');
const OPEN_ARRAY = byteOf('[');
const CLOSE_ARRAY = byteOf(']');

/**
 * Parses JSON lines as their bytes arrive, keeping only the properties named in `keys`. All else is passed over
 * without being decoded, so memory is bounded even where one line holds a whole chat. A long string reads as empty.
 * A property named in `measured` is passed over too, and reads as the number of bytes that its value takes.
 * A line that is damaged, or too long even without what was passed over, reads as undefined.
 */
export class JsonLinesFilter {
  private readonly kept = Buffer.allocUnsafe(MAX_LINE_BYTES);
  private length = 0;
  private overflowed = false;
  /** Where in `kept` the latest string begins. */
  private stringStart = 0;
  private inString = false;
  private escaped = false;
  private droppingString = false;
  /** How deep inside an unwanted value the input is; -1 outside one. */
  private unwantedDepth = -1;
  /** How many bytes have arrived since the latest key. */
  private valueBytes = 0;
  private isMeasuring = false;

  constructor(
    private readonly keys: ReadonlySet<string>,
    private readonly onLine: (value: unknown) => void,
    private readonly measured: readonly string[] = [],
  ) {}

  write(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at += 1) {
      const byte = chunk[at] ?? 0;
      if (byte === NEWLINE) this.endLine(true);
      else if (this.inString) this.readString(byte);
      else if (byte === QUOTE) this.openString();
      else if (this.unwantedDepth >= 0) this.passOver(byte);
      else if (byte === COLON) this.readKey();
      else this.keep(byte);
      this.valueBytes += 1;
    }
  }

  /** A last line that is cut short is still being written, and is left out. */
  end(): void {
    this.endLine(false);
  }

  private openString(): void {
    this.inString = true;
    this.droppingString = this.unwantedDepth >= 0;
    this.stringStart = this.length;
    if (!this.droppingString) this.keep(QUOTE);
  }

  private readString(byte: number): void {
    this.inString = this.escaped || byte !== QUOTE;
    this.escaped = !this.escaped && byte === BACKSLASH;
    if (this.droppingString) return;
    this.droppingString = this.length - this.stringStart > MAX_STRING_BYTES;
    if (this.droppingString) this.replaceString('""');
    else this.keep(byte);
  }

  private readKey(): void {
    const key = this.kept.toString('latin1', this.stringStart + 1, this.kept.lastIndexOf(QUOTE, this.length - 1));
    this.isMeasuring = this.measured.includes(key);
    this.valueBytes = -1;
    if (this.isMeasuring || this.keys.has(key)) this.keep(COLON);
    // A placeholder keeps the commas around it valid.
    else this.replaceString('"":0');
    if (this.isMeasuring || !this.keys.has(key)) this.unwantedDepth = 0;
  }

  private passOver(byte: number): void {
    if (this.unwantedDepth === 0 && (byte === COMMA || byte === CLOSE_OBJECT)) {
      this.unwantedDepth = -1;
      if (this.isMeasuring) this.keepText(String(this.valueBytes));
      this.keep(byte);
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) this.unwantedDepth += 1;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) this.unwantedDepth -= 1;
  }

  private replaceString(text: string): void {
    this.length = this.stringStart;
    this.keepText(text);
  }

  private keepText(text: string): void {
    for (const character of text) this.keep(byteOf(character));
  }

  private keep(byte: number): void {
    if (this.length === MAX_LINE_BYTES) this.overflowed = true;
    else this.kept[this.length++] = byte;
  }

  private endLine(isWhole: boolean): void {
    const text = this.kept.toString('utf8', 0, this.length).trim();
    const value = this.overflowed ? undefined : parse(text);
    this.length = this.stringStart = 0;
    this.overflowed = this.inString = this.escaped = false;
    this.unwantedDepth = -1;
    if (text && (isWhole || value !== undefined)) this.onLine(value);
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
