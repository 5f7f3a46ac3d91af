// How much each piece of evidence counts in locating a fault. docs/benchmarks.md says what the weights were fitted to.
import type { ReportPart } from './report';

/** What a word or a name weighs, by the part of the report that has it. */
export const PART_WEIGHTS: Record<ReportPart, number> = {
  title: 1,
  prose: 0.5,
  error: 0.4,
  code: 0.35,
  output: 0.15,
  trace: 0.1,
};

export const REPORT_WORDS = {
  /** The gain for each factor of e by which a word is repeated. */
  repeats: 0.4,
  /** For words that any report has, such as `expected` and `reproduce`. */
  routine: 0.25,
};
