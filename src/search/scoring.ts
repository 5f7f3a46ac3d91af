// Scores the units and files that a query's terms occur in.
//
// The method is BM25F (Robertson and Zaragoza, "The Probabilistic Relevance Framework: BM25 and Beyond"). A term's
// occurrences in a unit are weighted by field, divided by a factor for the field's length, summed, saturated, and
// multiplied by the term's weight and inverse document frequency. There are three differences:
// - The sum is taken separately for textual, semantic and functional evidence (fields.ts). A clause counts in full for
//   its best kind and only in part for the others, so that docs that repeat the name do not double a score.
// - Of a clause's variants only the best counts, so that a word with many synonyms counts once.
// - Text that the code does not bear out is discounted (bias/trust.ts).
//
// Bonuses follow for matching a unit's whole name or most of its behaviours, and for a match of its file or path. A
// common word matches most of a workspace, so all running totals are in one typed array, with a row for each unit.
import type { Clause, TermVariant } from './clauses';
import { EVIDENCE_KINDS, FIELDS, Field, kindOf, type EvidenceKind } from './fields';
import { COLUMNS, Column, Trust, UNIT_KINDS, countOf, fieldOf, unitOf } from './segment';
import type { IndexedFile, UnitRef, TermIndex } from './term-index';
import { BM25, FIELD_WEIGHTS, SIGNALS, TRUST } from './weights';
import { MARK } from './words';

export type Scores = Record<EvidenceKind, number>;

/** Why a unit got points from outside its own words: either a sentence, or the call whose words matched. */
export type ScoreReason = string | UnitRef;

/** For each field that is normalised by length: the column with its length, and its typical length. */
const LENGTHS = new Map<Field, [Column, number]>([
  [Field.Name, [Column.NameLength, 2]],
  [Field.Summary, [Column.SummaryLength, 6]],
  [Field.Prose, [Column.ProseLength, 20]],
  [Field.Local, [Column.CodeLength, 12]],
  [Field.Code, [Column.CodeLength, 12]],
  [Field.String, [Column.CodeLength, 12]],
  [Field.Behaviour, [Column.Behaviours, 4]],
]);
const LENGTH_COLUMNS = FIELDS.map((field) => LENGTHS.get(field)?.[0] ?? -1);
const USUAL_LENGTHS = FIELDS.map((field) => LENGTHS.get(field)?.[1] ?? 1);
const KINDS = FIELDS.map((field) => EVIDENCE_KINDS.indexOf(kindOf(field)));
/** For each kind of unit, whether its docs speak for its whole file. A file's own docs are in a passage. */
const IS_OVERVIEW = UNIT_KINDS.map((kind) =>
  ['class', 'interface', 'enum', 'type', 'namespace', 'passage'].includes(kind),
);

// Each unit that matches has a row of numbers. The first three are its scores, in the order of `EVIDENCE_KINDS`.
const [TEXTUAL, SEMANTIC, FUNCTIONAL] = [0, 1, 2];
/** The total weight of the query's words that the unit matches in any field. */
const MATCHED = 3;
/** How many words of the unit's name the query has, and their total weight. */
const [NAME_WORDS, NAME_WEIGHT] = [4, 5];
/** How many of the unit's behaviours the query names, and their total weight. */
const [BEHAVIOURS, BEHAVIOUR_WEIGHT] = [6, 7];
/**
 * From here on are the current clause's best values, in the same order as the totals from `TEXTUAL` to `NAME_WORDS`.
 */
const BEST = 8;
/** The number of the last clause that matched the unit. */
const LAST_CLAUSE = BEST + NAME_WORDS + 1;
const ROW = LAST_CLAUSE + 1;

export class Scoring {
  /** The files that hold any of the terms. */
  readonly files: IndexedFile[] = [];
  /** The score that a unit would get for matching each of the query's words once. */
  readonly fullWeight: number;

  /** Where each unit's row starts, or 0 if it has none. Most units match nothing, and then cost only this. */
  private readonly rowStarts: Int32Array;
  private rows = new Float64Array(ROW * 1024);
  /** The first row is never given out. It stays zero, and is read for every unit that has no row. */
  private rowsEnd = ROW;
  /** Scratch space for one unit's weighted counts of the current term, by kind of evidence. */
  private readonly counts = new Float64Array(EVIDENCE_KINDS.length);
  private readonly reasons = new Map<number, ScoreReason[]>();
  private readonly isIncluded: Uint8Array;
  private readonly fileScores: Float64Array;
  private readonly folderScores: Float64Array;
  private readonly overviewScores: Float64Array;
  private readonly weights = Object.keys(Field).map((name) => FIELD_WEIGHTS[name as keyof typeof Field]);

  constructor(
    private readonly index: TermIndex,
    clauses: readonly Clause[],
  ) {
    this.rowStarts = new Int32Array(index.unitCount);
    this.isIncluded = new Uint8Array(index.files.length);
    this.fileScores = new Float64Array(index.files.length);
    this.folderScores = new Float64Array(index.files.length);
    this.overviewScores = new Float64Array(index.files.length);
    this.fullWeight = clauses.reduce((sum, { matchWeight, isPair }) => sum + (isPair ? 0 : matchWeight), 0);
    clauses.forEach((clause, number) => this.addClause(clause, number + 1));
    this.addDescriptions(clauses);
  }

  matches(file: IndexedFile, unit: number): boolean {
    return this.rowStarts[file.firstUnit + unit] !== 0;
  }

  /** Adds points that do not come from the unit's own words. */
  add({ file, unit }: UnitRef, kind: EvidenceKind, score: number, reason: ScoreReason): void {
    this.reasons.set(file.firstUnit + unit, [...this.reasonsFor({ file, unit }), reason]);
    const row = this.rowOf(file.firstUnit + unit);
    this.rows[row + EVIDENCE_KINDS.indexOf(kind)]! += score;
    this.include(file);
  }

  reasonsFor({ file, unit }: UnitRef): readonly ScoreReason[] {
    return this.reasons.get(file.firstUnit + unit) ?? [];
  }

  textual(file: IndexedFile, unit: number): number {
    const { rows } = this;
    const row = this.rowStarts[file.firstUnit + unit]!;
    const coverage = this.nameCoverage(file, unit);
    // A short name is easily covered, so that counts only as far as the rest of the query is matched too.
    const matched = Math.min(1, rows[row + MATCHED]! / (this.fullWeight || 1));
    const named = SIGNALS.wholeName * rows[row + NAME_WEIGHT]! * coverage ** 2 * matched;
    const trust = file.segment.get(unit, Column.Trust) === Trust.Misleading ? TRUST.misleading : 1;
    return rows[row + TEXTUAL]! * (1 - SIGNALS.strayName * (1 - coverage)) + named * trust;
  }

  semantic(file: IndexedFile, unit: number): number {
    const { rows } = this;
    const row = this.rowStarts[file.firstUnit + unit]!;
    if (rows[row + BEHAVIOURS] === 0) return rows[row + SEMANTIC]!;
    const coverage = rows[row + BEHAVIOURS]! / (file.segment.get(unit, Column.Behaviours) || 1);
    return rows[row + SEMANTIC]! + SIGNALS.wholeDescription * rows[row + BEHAVIOUR_WEIGHT]! * coverage;
  }

  functional(file: IndexedFile, unit: number): number {
    return this.rows[this.rowStarts[file.firstUnit + unit]! + FUNCTIONAL]!;
  }

  /** The scores that all units of a file share: for the match of its path, of its overview, and of all its content. */
  fileScoresOf(file: IndexedFile): Scores {
    const path = file.segment.unitCount - 1;
    const row = this.rowStarts[file.firstUnit + path]!;
    const damping = (file.segment.get(path, Column.NameLength) || 1) ** BM25.fileNamePenalty;
    const named = (SIGNALS.fileName * this.rows[row + NAME_WEIGHT]! * this.nameCoverage(file, path)) / damping;
    const textual = this.rows[row + TEXTUAL]! + named + SIGNALS.folder * this.folderScores[file.number]!;
    const semantic =
      SIGNALS.file * this.fileScores[file.number]! + SIGNALS.overview * this.overviewScores[file.number]!;
    return { textual, semantic, functional: 0 };
  }

  private include(file: IndexedFile): void {
    if (!this.isIncluded[file.number]) this.files.push(file);
    this.isIncluded[file.number] = 1;
  }

  /** The share of the words in a unit's name that the query has, from 0 to 1. */
  private nameCoverage(file: IndexedFile, unit: number): number {
    const words = this.rows[this.rowStarts[file.firstUnit + unit]! + NAME_WORDS]!;
    return words && Math.min(1, words / (file.segment.get(unit, Column.NameLength) || 1));
  }

  /** Of a clause's variants, each unit and file gets only the best, so that a word with many synonyms counts once. */
  private addClause(clause: Clause, number: number): void {
    const { index } = this;
    const touched: number[] = [];
    const perFile = (): Float64Array => new Float64Array(index.files.length);
    const best = { files: perFile(), folders: perFile(), overviews: perFile() };
    const usualLength = index.totals.length / index.byPath.size || 1;
    for (const variant of clause.variants) {
      index.visit(variant.term, (file, slot) => {
        this.include(file);
        const count = this.addPostings(file, slot, variant, number, touched);
        const { starts, postings } = file.segment;
        const damping = BM25.fileSaturation * lengthFactor(file.length / usualLength, BM25.fileLengthPenalty);
        keepMax(best.files, file.number, (2 * variant.matchWeight.file * count) / (count + damping));
        if (isInOverview(file, slot)) keepMax(best.overviews, file.number, variant.matchWeight.unit);
        // The path is a file's last unit and `Folder` its last field, so only the last posting can be in a folder's
        // name.
        if (fieldOf(postings[starts[slot + 1]! - 1]!) === Field.Folder)
          keepMax(best.folders, file.number, variant.matchWeight.unit);
      });
    }
    for (const row of touched) this.finishClause(row, clause);
    for (let file = 0; file < index.files.length; file++) {
      this.fileScores[file]! += best.files[file]!;
      this.overviewScores[file]! += best.overviews[file]!;
      this.folderScores[file]! += best.folders[file]!;
    }
  }

  /**
   * Updates the clause's best values for each unit that has the term. Returns the term's weighted count in the file.
   */
  private addPostings(
    file: IndexedFile,
    slot: number,
    variant: TermVariant,
    clause: number,
    touched: number[],
  ): number {
    const { starts, postings, units } = file.segment;
    const { counts } = this;
    let inFile = 0;
    for (let at = starts[slot]!, end = starts[slot + 1]!; at < end;) {
      const unit = unitOf(postings[at]!);
      const row = this.rowOf(file.firstUnit + unit);
      const { rows } = this;
      if (rows[row + LAST_CLAUSE] !== clause) touched.push(row);
      rows[row + LAST_CLAUSE] = clause;
      const trust = units[unit * COLUMNS + Column.Trust];
      let textFactor = trust === Trust.Backed ? 1 : trust === Trust.Misleading ? TRUST.misleading : TRUST.unbacked;
      counts[TEXTUAL] = counts[SEMANTIC] = counts[FUNCTIONAL] = 0;
      for (; at < end && unitOf(postings[at]!) === unit; at++) {
        const field = fieldOf(postings[at]!);
        const count = this.weights[field]! * countOf(postings[at]!);
        const column = LENGTH_COLUMNS[field]!;
        const length = column < 0 ? 1 : units[unit * COLUMNS + column]! / USUAL_LENGTHS[field]!;
        counts[KINDS[field]!]! += count / lengthFactor(length, BM25.lengthPenalty);
        if (field === Field.Name || field === Field.FileName) keepMax(rows, row + BEST + NAME_WORDS, variant.covers);
        // Only the docs are in doubt, so a word that is also in the name or a variable is not discounted.
        if (trust === Trust.UnbackedDocs && (field === Field.Name || field === Field.Local)) textFactor = 1;
        if (unit < file.resultCount && field !== Field.Owner)
          inFile += KINDS[field] === TEXTUAL ? count * textFactor : count;
      }
      if (units[unit * COLUMNS + Column.SummaryLength] === 0) counts[FUNCTIONAL] *= TRUST.undocumented;
      keepMax(rows, row + BEST + TEXTUAL, variant.matchWeight.unit * saturated(counts[TEXTUAL]) * textFactor);
      keepMax(rows, row + BEST + SEMANTIC, variant.matchWeight.unit * saturated(counts[SEMANTIC]));
      keepMax(rows, row + BEST + FUNCTIONAL, variant.matchWeight.unit * saturated(counts[FUNCTIONAL]));
      keepMax(rows, row + BEST + MATCHED, variant.matchWeight.unit);
    }
    return inFile;
  }

  /**
   * Adds a clause's best values to a row's totals, and resets them. The clause is worth its best kind of evidence plus
   * a share of the other kinds, and that amount is divided among the kinds in proportion.
   */
  private finishClause(row: number, { matchWeight, isPair }: Clause): void {
    const { rows } = this;
    const best = row + BEST;
    const sum = rows[best + TEXTUAL]! + rows[best + SEMANTIC]! + rows[best + FUNCTIONAL]!;
    const highest = Math.max(rows[best + TEXTUAL]!, rows[best + SEMANTIC]!, rows[best + FUNCTIONAL]!);
    const share = (highest + SIGNALS.agreement * (sum - highest)) / (sum || 1);
    for (let kind = TEXTUAL; kind <= FUNCTIONAL; kind++) rows[row + kind]! += share * rows[best + kind]!;
    if (!isPair) rows[row + MATCHED]! += rows[best + MATCHED]!;
    rows[row + NAME_WORDS]! += rows[best + NAME_WORDS]!;
    rows[row + NAME_WEIGHT]! += Math.min(1, rows[best + NAME_WORDS]!) * matchWeight;
    for (let at = best; at < row + LAST_CLAUSE; at++) rows[at] = 0;
  }

  /** Counts, for each unit, its behaviours that the query names. Each counts once, however many words name it. */
  private addDescriptions(clauses: readonly Clause[]): void {
    const variants = clauses.flatMap((clause) => clause.variants).filter(({ term }) => term.startsWith(MARK.behaviour));
    // The last entry wins in a map, so sorting upwards keeps the heaviest variant of each term.
    const best = new Map(
      variants.sort((a, b) => a.matchWeight.unit - b.matchWeight.unit).map((variant) => [variant.term, variant]),
    );
    for (const { term, fit, matchWeight } of best.values()) {
      this.index.visit(term, ({ segment: { starts, postings }, firstUnit }, slot) => {
        for (let at = starts[slot]!; at < starts[slot + 1]!; at++) {
          const row = this.rowStarts[firstUnit + unitOf(postings[at]!)]!;
          this.rows[row + BEHAVIOURS]! += fit;
          this.rows[row + BEHAVIOUR_WEIGHT]! += matchWeight.unit;
        }
      });
    }
  }

  private rowOf(unit: number): number {
    if (this.rowStarts[unit] !== 0) return this.rowStarts[unit]!;
    if (this.rowsEnd === this.rows.length) {
      const grown = new Float64Array(this.rows.length * 2);
      grown.set(this.rows);
      this.rows = grown;
    }
    this.rowStarts[unit] = this.rowsEnd;
    this.rowsEnd += ROW;
    return this.rowStarts[unit];
  }
}

function isInOverview({ segment }: IndexedFile, slot: number): boolean {
  const { starts, postings } = segment;
  for (let at = starts[slot]!; at < starts[slot + 1]!; at++) {
    const field = fieldOf(postings[at]!);
    const isDoc = field === Field.Summary || field === Field.Prose;
    if (isDoc && IS_OVERVIEW[segment.get(unitOf(postings[at]!), Column.Kind)]) return true;
  }
  return false;
}

function saturated(count: number): number {
  return (count * (BM25.saturation + 1)) / (count + BM25.saturation);
}

function lengthFactor(relativeLength: number, penalty: number): number {
  return 1 - penalty + penalty * relativeLength;
}

function keepMax(numbers: Float64Array, at: number, value: number): void {
  if (value > numbers[at]!) numbers[at] = value;
}
