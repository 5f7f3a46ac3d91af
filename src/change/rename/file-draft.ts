// The planned edits of one file during a rename, and the mapping between its old and its new offsets.
import { countLeading } from '../../base/sorted';
import type { ParsedSource } from '../../languages/read-source';
import type { Span } from '../../syntax/symbols';

/** What is written in place of the old name at one offset. */
export interface Replacement {
  text: string;
  /** The text that is replaced, if it is not just the old name. */
  replaces?: Span;
}

export interface NameEdit extends Replacement {
  /** A `reference` is dropped again if it would not resolve to the symbol. A `confirmed` edit is not checked. */
  origin: 'declaration' | 'reference' | 'confirmed';
  /** For a shorthand whose key and variable are both renamed: what to write if the variable keeps its name after all. */
  keyOnly?: Replacement | undefined;
}

export class FileDraft {
  /** The edits, by the offset of the old name. */
  readonly changes = new Map<number, NameEdit>();
  /** The file's path after the rename. It differs if the file is named after the symbol. */
  path: string;

  constructor(
    readonly file: string,
    readonly source: ParsedSource,
    private readonly oldName: string,
  ) {
    this.path = file;
  }

  get isChanged(): boolean {
    return this.changes.size > 0 || this.path !== this.file;
  }

  get text(): string {
    const [{ text }, edits] = [this.source, this.sorted()];
    const pieces = edits.map((edit, at) => edit.text + text.slice(edit.end, edits[at + 1]?.start));
    return text.slice(0, edits[0]?.start) + pieces.join('');
  }

  /** Makes the function that maps a new offset to the old one. An offset inside an edit maps to that of its name. */
  origins(): (offset: number) => number {
    let shift = 0;
    const moved = this.sorted().map(({ offset, text, start, end }) => {
      const newStart = start + shift;
      shift += text.length - (end - start);
      return { offset, start: newStart, end: newStart + text.length, shift };
    });
    return (offset) => {
      const last = moved[countLeading(moved.length, (index) => moved[index]!.start <= offset) - 1];
      return !last ? offset : offset < last.end ? last.offset : offset - last.shift;
    };
  }

  /** Each edit with the span that it replaces, in the order of the text. */
  private sorted(): (Span & { offset: number; text: string })[] {
    const edits = Array.from(this.changes, ([offset, { text, replaces }]) => {
      const { start, end } = replaces ?? { start: offset, end: offset + this.oldName.length };
      return { offset, text, start, end };
    });
    return edits.sort((a, b) => a.offset - b.offset);
  }
}
