// A file's text by lines, with what its layout shows in any language: blocks by their indentation, and comments.
import type { GraphSymbol } from '../graph/model';
import { Lines } from '../syntax/lines';

/** Both ends count from 1, and belong to the range. */
export interface LineRange {
  first: number;
  last: number;
}

export type LineKind = 'code' | 'blank' | 'comment' | 'doc' | 'import' | 'closer' | 'markup';

const COMMENT = /^(\/\/|\/\*|\*(\s|\/|$)|#(\s|#|$)|--\s|<!--|\{#|\{\/\*)/;
const IMPORT = /^(import\s|from\s\S+\simport\s|package\s|using\s[\w.]+;|#include|use\s[\w:\\]+)/;
/** A line that only ends what earlier lines began. */
const CLOSER = /^([\s)\]};,]+|<\/[\w.-]*>|\/?>|end|\{%-?\s*end\w+\s*-?%\})$/;
/** A tag, or an attribute with a constant value. */
const MARKUP = /^(<[\w!]|[\w:-]+="[^"]*"$)/;
/** A line that goes on with the block above it, though it is not indented further. */
const CONTINUATION = /^([)\]}]|<\/|\{$)/;

export class SourceFile {
  private readonly lines: Lines;
  private readonly kinds: LineKind[] = [];
  private readonly docLines = new Set<number>();

  constructor(
    private readonly text: string,
    symbols: readonly GraphSymbol[],
  ) {
    this.lines = new Lines(text);
    for (const symbol of symbols) {
      if (!symbol.doc) continue;
      const [first, last] = [this.lineAt(symbol.doc.start), this.lineAt(symbol.doc.end - 1)];
      for (let line = first; line <= last; line++) if (line !== this.lineAt(symbol.nameStart)) this.docLines.add(line);
    }
  }

  get lineCount(): number {
    return this.lines.count;
  }

  lineAt(offset: number): number {
    return this.lines.at(offset);
  }

  /** The text as the file has it, but for the last line's end and a byte order mark. */
  textOf({ first, last }: LineRange): string {
    const start = first === 1 && this.text.startsWith('\uFEFF') ? 1 : this.lines.startOf(first);
    let end = this.lines.startOf(last + 1);
    if (end > start && this.text[end - 1] === '\n') end--;
    if (end > start && this.text[end - 1] === '\r') end--;
    return this.text.slice(start, end);
  }

  line(line: number): string {
    return this.textOf({ first: line, last: line });
  }

  kindOf(line: number): LineKind {
    return (this.kinds[line] ??= this.readKind(line));
  }

  indentOf(line: number): number {
    return Math.max(0, this.line(line).search(/\S/));
  }

  /** A line with all that is indented under it, and the line that closes that. */
  blockAt(first: number): LineRange {
    let last = first;
    for (let line = first + 1; line <= this.lineCount; line++) {
      if (this.kindOf(line) === 'blank') continue;
      if (!this.isInside(line, first)) break;
      last = line;
    }
    return { first, last };
  }

  /** The statement at the file's top level that holds a line. */
  outermostBlockAround(line: number): LineRange {
    let first = line;
    while (first > 1 && (this.kindOf(first) === 'blank' || this.indentOf(first) > 0 || this.continues(first))) first--;
    return { first, last: Math.max(line, this.blockAt(first).last) };
  }

  /** The lines of a range that go on with the brackets of an earlier line, if those close within `mostLines`. */
  continuedLinesIn({ first, last }: LineRange, mostLines: number): Set<number> {
    const continued = new Set<number>();
    const opened: number[] = [];
    for (let line = first; line <= last; line++) {
      if (this.kindOf(line) === 'comment' || this.kindOf(line) === 'doc') continue;
      for (const [bracket] of this.line(line).matchAll(/[()[\]]/g)) {
        if (bracket === '(' || bracket === '[') opened.push(line);
        const start = bracket === ')' || bracket === ']' ? opened.pop() : undefined;
        if (start !== undefined && line - start < mostLines)
          for (let each = start + 1; each <= line; each++) continued.add(each);
      }
    }
    return continued;
  }

  private readKind(line: number): LineKind {
    const text = this.line(line).trim();
    if (text === '') return 'blank';
    if (this.docLines.has(line)) return 'doc';
    if (COMMENT.test(text)) return 'comment';
    if (IMPORT.test(text)) return 'import';
    return CLOSER.test(text) ? 'closer' : MARKUP.test(text) ? 'markup' : 'code';
  }

  private isInside(line: number, opening: number): boolean {
    const depth = this.indentOf(line) - this.indentOf(opening);
    return depth > 0 || (depth === 0 && this.continues(line));
  }

  private continues(line: number): boolean {
    return CONTINUATION.test(this.line(line).trim());
  }
}

export function lengthOf({ first, last }: LineRange): number {
  return last - first + 1;
}

export function holdsLine({ first, last }: LineRange, line: number): boolean {
  return first <= line && line <= last;
}

export function holdsRange(outer: LineRange, { first, last }: LineRange): boolean {
  return outer.first <= first && last <= outer.last;
}
