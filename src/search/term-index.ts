// Finds the files whose segments hold a term. A file is replaced by itself, which a lunr index does not allow.
import type { Graph } from '../graph/graph';
import type { FileRecord } from '../graph/model';
import { Column, EVIDENCE, Segment, unitOf } from './segment';
import { isWord, memoized } from './words';

export interface IndexedFile {
  record: FileRecord;
  segment: Segment;
  /** Its place in `files`. */
  number: number;
  /** The units of all files are numbered in one run, and so are their terms. These are its first. */
  firstUnit: number;
  firstEntry: number;
  /** How many words it has, by the lengths of its units. */
  length: number;
  /** How many of its units are symbols and passages. They come first. */
  results: number;
}

/** One unit. */
export interface Place {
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
  /** A replaced file leaves a gap, until there are as many gaps as files. Nothing in a ranking depends on the order. */
  files: (IndexedFile | undefined)[] = [];
  readonly byPath = new Map<string, IndexedFile>();
  /** With the gaps. */
  unitCount = 0;
  /** Without the gaps. */
  totals = { results: 0, length: 0 };

  /** Each term has a chain of entries, one for each file. Typed arrays hold them in a tenth of the memory of lists. */
  private readonly lastEntries = new Map<string, number>();
  /** Every term that is a word, each followed by a space. One text is searched far faster than a list of many. */
  private words = '';
  private entries = new Int32Array(0);
  private entryCount = 0;
  private revision?: number;
  /** They hold until the graph changes. */
  private rarities = memoized((term) => this.countRarity(term));

  constructor(private readonly graph: Graph) {}

  /** Done at a query and not at each change, so that a save, and a workspace that is never searched, pay nothing. */
  catchUp(): void {
    if (this.revision === this.graph.revision) return;
    this.revision = this.graph.revision;
    this.rarities = memoized((term) => this.countRarity(term));
    for (const file of this.byPath.values()) {
      if (this.graph.file(file.record.path)?.hash !== file.record.hash) this.remove(file);
    }
    if (this.files.length > 2 * this.byPath.size) this.closeGaps();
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

  /** The words of the workspace that hold a text, in no order. */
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
    this.visit(term, ({ segment: { starts, postings }, results }, slot) => {
      files++;
      for (let at = starts[slot]!, last = -1; at < starts[slot + 1]!; at++) {
        const unit = unitOf(postings[at]!);
        if (unit !== last && unit < results) units++;
        last = unit;
      }
    });
    return { unit: inverseFrequency(units, this.totals.results), file: inverseFrequency(files, this.byPath.size) };
  }

  private add(record: FileRecord, segment: Segment): void {
    const place = { number: this.files.length, firstUnit: this.unitCount, firstEntry: this.entryCount };
    const file: IndexedFile = { record, segment, ...place, ...measure(segment) };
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
    this.totals.results += file.results;
    this.totals.length += file.length;
  }

  private remove(file: IndexedFile): void {
    this.files[file.number] = undefined;
    this.byPath.delete(file.record.path);
    this.totals.results -= file.results;
    this.totals.length -= file.length;
  }

  private closeGaps(): void {
    const kept = [...this.byPath.values()];
    [this.files, this.words, this.unitCount, this.entryCount] = [[], '', 0, 0];
    this.totals = { results: 0, length: 0 };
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

function measure(segment: Segment): Pick<IndexedFile, 'length' | 'results'> {
  let [length, results] = [0, 0];
  for (; segment.kind(results) !== 'call' && segment.kind(results) !== 'path'; results++) {
    for (const column of [Column.NameLength, Column.SummaryLength, Column.ProseLength, Column.CodeLength]) {
      length += segment.get(results, column);
    }
  }
  return { length, results };
}

/** A term that occurs nowhere is as rare as one that occurs once. */
function inverseFrequency(count: number, all: number): number {
  return Math.log((all + 2) / (Math.max(1, count) + 0.5));
}
