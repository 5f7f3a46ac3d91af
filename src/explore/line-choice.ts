// Chooses the lines of one candidate that are worth their bytes at a given price.
//
// Each run of lines costs the fields of a piece besides its text, so a short gap is cheaper to show than to leave out.
// The best choice is found by dynamic programming over two states, shown and left out, as in Viterbi's algorithm.
import { sumOf } from '../base/collections';
import { jsonBytes } from './answer';
import type { Candidate } from './candidates';
import type { LineRange } from './source-file';

/** A candidate with no more code than this is shown whole or not at all. */
const SHORT_BYTES = 600;
/** Code that is whole is worth this much more than the sum of its lines, since nothing has to be looked up. */
const WHOLE_GAIN = 1.2;
/** A piece's field names and line numbers, and those of `part_of`. */
const PIECE_BYTES = 86;
/** Brackets that span more lines hold a callback or a table, which may be shown in part. */
const LONGEST_KEPT_WHOLE = 10;

export class LineChoice {
  private readonly bytes: number[];
  private readonly pieceBytes: number;
  /** The position of the line that has the symbol's name, without which no other is shown. */
  private readonly head: number;
  private readonly isShort: boolean;
  /** No run begins at such a line or ends before it, as half a statement misleads. */
  private readonly continued: Set<number>;

  constructor(
    readonly candidate: Candidate,
    private readonly values: readonly number[],
  ) {
    const { source, first, file, symbol } = candidate;
    // The two quotation marks stand in for the escaped end of the line.
    this.bytes = values.map((_, at) => jsonBytes(source.line(first + at)));
    this.pieceBytes = PIECE_BYTES + jsonBytes(file) + jsonBytes(symbol?.qualifiedName ?? '');
    this.head = symbol ? source.lineAt(symbol.nameStart) - first : -1;
    this.continued = source.continuedLinesIn({ first, last: first + values.length - 1 }, LONGEST_KEPT_WHOLE);
    this.isShort = sumOf(this.bytes.filter((_, at) => source.kindOf(first + at) !== 'doc')) <= SHORT_BYTES;
  }

  /** `price` is what a byte has to be worth. */
  rangesAt(price: number): LineRange[] {
    const { source, first } = this.candidate;
    const isRequired = (at: number): boolean =>
      at === this.head || (this.isShort && ['code', 'closer', 'markup'].includes(source.kindOf(first + at)));
    const parts = this.bestParts(price, isRequired);
    const whole = WHOLE_GAIN * sumOf(this.values) - price * (sumOf(this.bytes) + this.pieceBytes);
    if (Math.max(whole, parts.gain) <= 0) return [];
    return whole >= parts.gain ? [{ first, last: first + this.values.length - 1 }] : parts.ranges;
  }

  private bestParts(price: number, isRequired: (at: number) => boolean): { gain: number; ranges: LineRange[] } {
    let shown: Run = { gain: -Infinity, start: 0, before: undefined };
    let hidden: Choice = { gain: 0, runs: undefined };
    const ended = (end: number): Choice => ({ gain: shown.gain, runs: { ...shown, end } });
    for (const [at, value] of this.values.entries()) {
      const opened = { gain: hidden.gain - price * this.pieceBytes, start: at, before: hidden.runs };
      const mayBreak = !this.continued.has(this.candidate.first + at);
      if (mayBreak && shown.gain > hidden.gain) hidden = ended(at - 1);
      if (isRequired(at)) hidden = { gain: -Infinity, runs: undefined };
      if (mayBreak && opened.gain > shown.gain) shown = opened;
      shown.gain += value - price * this.bytes[at]!;
    }
    const best = shown.gain > hidden.gain ? ended(this.values.length - 1) : hidden;
    const { first } = this.candidate;
    const ranges: LineRange[] = [];
    for (let run = best.runs; run; run = run.before) ranges.push({ first: first + run.start, last: first + run.end });
    return { gain: best.gain, ranges: ranges.reverse() };
  }
}

/** The best choice so far that shows the current line, in a run that began at `start`. */
interface Run {
  gain: number;
  start: number;
  before: EndedRun | undefined;
}

interface EndedRun extends Run {
  end: number;
}

/** The best choice so far that leaves the current line out. Its runs are a linked list, from the last to the first. */
interface Choice {
  gain: number;
  runs: EndedRun | undefined;
}
