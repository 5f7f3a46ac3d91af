// The workspace's index over the files' segments: for each term, the files that have it. It is not a lunr index,
// because one file's entries cannot be replaced in that.
//
// Each term has a linked list of entries, one for each file, and all lists share one typed array. An entry is two
// numbers: the term's previous entry, and the file's number. A file's entries are consecutive and in the order of its
// segment's slots, so an entry's position also gives the slot. Removing a file only leaves a hole in `files`, which
// readers skip. The index is rebuilt once there are more holes than files.
import type { Graph } from '../graph/graph';
import type { FileRecord } from '../graph/model';
import { Column, EVIDENCE, Segment, unitOf } from './segment';
import { isWord, memoized } from './words';

export interface IndexedFile {
  record: FileRecord;
  segment: Segment;
  /** The file's position in `TermIndex.files`. */
  number: number;
  /** Units are numbered across all files, and so are entries. These are the file's first numbers. */
  firstUnit: number;
  firstEntry: number;
  /** The file's length in words, summed over its units. */
  length: number;
  /** How many of the file's units are symbols and passages, which can be results. They come first. */
  resultCount: number;
}

/** Refers to one unit of one file. */
export interface UnitRef {
  file: IndexedFile;
  unit: number;
}

/** Inverse document frequencies, among units and among files. */
export interface Rarity {
  unit: number;
  file: number;
}

const NO_ENTRY = -1;

export class TermIndex {
  /** A removed or replaced file leaves a hole. No ranking depends on the order of the files. */
  files: (IndexedFile | undefined)[] = [];
  readonly byPath = new Map<string, IndexedFile>();
  /** Includes the units of removed files. */
  unitCount = 0;
  /** Excludes removed files. */
  totals = { resultCount: 0, length: 0 };

  /** The head of each term's list in `entries`. A typed array takes a tenth of the memory of JavaScript lists. */
  private readonly lastEntries = new Map<string, number>();
  /** Every term that is a word, each followed by a space. One text is searched far faster than a list of many. */
  private words = '';
  private entries = new Int32Array(0);
  private entryCount = 0;
  private revision?: number;
  /** This cache is valid until the graph changes. */
  private rarities = memoized((term) => this.countRarity(term));

  constructor(readonly graph: Graph) {}

  /**
   * Brings the index up to date with the graph. It runs at each query and not at each change, so that saving a file
   * costs nothing, and nor does a workspace that is never searched.
   */
  catchUp(): void {
    if (this.revision === this.graph.revision) return;
    this.revision = this.graph.revision;
    this.rarities = memoized((term) => this.countRarity(term));
    for (const file of this.byPath.values()) {
      const { hash, sourceKind } = this.graph.file(file.record.path) ?? {};
      if (hash !== file.record.hash || sourceKind !== file.record.sourceKind) this.remove(file);
    }
    if (this.files.length > 2 * this.byPath.size) this.compact();
    if (this.byPath.size === this.graph.fileCount) return;
    for (const record of this.graph.files()) {
      const bytes = this.byPath.has(record.path) ? undefined : this.graph.attachment(record.path, EVIDENCE);
      if (bytes) this.add(record, new Segment(bytes));
    }
  }

  /** Visits each file that holds the term, with the term's slot in its segment. */
  visit(term: string, visitor: (file: IndexedFile, slot: number) => void): void {
    const { entries, files } = this;
    for (let entry = this.lastEntries.get(term) ?? NO_ENTRY; entry !== NO_ENTRY; entry = entries[2 * entry]!) {
      const file = files[entries[2 * entry + 1]!];
      if (file) visitor(file, entry - file.firstEntry);
    }
  }

  has(term: string): boolean {
    let entry = this.lastEntries.get(term) ?? NO_ENTRY;
    while (entry !== NO_ENTRY && !this.files[this.entries[2 * entry + 1]!]) entry = this.entries[2 * entry]!;
    return entry !== NO_ENTRY;
  }

  rarity(term: string): Rarity {
    return this.rarities(term);
  }

  /** Returns the indexed words that contain a text, in no particular order. */
  wordsWith(part: string): string[] {
    const { words } = this;
    const found: string[] = [];
    for (let at = words.indexOf(part); at >= 0;) {
      const end = words.indexOf(' ', at);
      found.push(words.slice(words.lastIndexOf(' ', at) + 1, end));
      at = words.indexOf(part, end);
    }
    return found.filter((word) => this.has(word));
  }

  private countRarity(term: string): Rarity {
    let [units, files] = [0, 0];
    this.visit(term, ({ segment: { starts, postings }, resultCount }, slot) => {
      files++;
      for (let at = starts[slot]!, last = -1; at < starts[slot + 1]!; at++) {
        const unit = unitOf(postings[at]!);
        if (unit !== last && unit < resultCount) units++;
        last = unit;
      }
    });
    return { unit: inverseFrequency(units, this.totals.resultCount), file: inverseFrequency(files, this.byPath.size) };
  }

  private add(record: FileRecord, segment: Segment): void {
    const position = { number: this.files.length, firstUnit: this.unitCount, firstEntry: this.entryCount };
    const file: IndexedFile = { record, segment, ...position, ...measure(segment) };
    const terms = segment.terms();
    this.reserve(terms.length);
    for (const term of terms) {
      const last = this.lastEntries.get(term);
      if (last === undefined && isWord(term)) this.words += `${term} `;
      this.entries[2 * this.entryCount] = last ?? NO_ENTRY;
      this.entries[2 * this.entryCount + 1] = file.number;
      this.lastEntries.set(term, this.entryCount++);
    }
    this.files.push(file);
    this.byPath.set(record.path, file);
    this.unitCount += segment.unitCount;
    this.totals.resultCount += file.resultCount;
    this.totals.length += file.length;
  }

  private remove(file: IndexedFile): void {
    this.files[file.number] = undefined;
    this.byPath.delete(file.record.path);
    this.totals.resultCount -= file.resultCount;
    this.totals.length -= file.length;
  }

  private compact(): void {
    const kept = [...this.byPath.values()];
    [this.files, this.words, this.unitCount, this.entryCount] = [[], '', 0, 0];
    this.totals = { resultCount: 0, length: 0 };
    this.lastEntries.clear();
    for (const { record, segment } of kept) this.add(record, segment);
  }

  private reserve(more: number): void {
    const needed = 2 * (this.entryCount + more);
    if (needed <= this.entries.length) return;
    const grown = new Int32Array(Math.ceil(needed * 1.5));
    grown.set(this.entries);
    this.entries = grown;
  }
}

function measure(segment: Segment): Pick<IndexedFile, 'length' | 'resultCount'> {
  let [length, resultCount] = [0, 0];
  for (; segment.kind(resultCount) !== 'call' && segment.kind(resultCount) !== 'path'; resultCount++) {
    for (const column of [Column.NameLength, Column.SummaryLength, Column.ProseLength, Column.CodeLength]) {
      length += segment.get(resultCount, column);
    }
  }
  return { length, resultCount };
}

/** A term that occurs nowhere is as rare as one that occurs once. */
function inverseFrequency(count: number, all: number): number {
  return Math.log((all + 2) / (Math.max(1, count) + 0.5));
}
