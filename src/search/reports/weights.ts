// How much each piece of evidence counts in locating a fault. docs/benchmarks.md says what the weights were fitted to.
import type { EvidenceKind } from '../fields';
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

export interface SignalWeights {
  /** In the log-odds that the fault is in a file, for the greatest value that the file or any of its units has. */
  file: number;
  /** In the log-odds that the fault is in a unit, given that it is in the unit's file. */
  unit: number;
  /** The kind of evidence that a result's `scores` count it as. A signal that the report has no part in has none. */
  kind?: EvidenceKind;
}

/** Most signals run from 0 to 1. Those that count something are logarithms. */
export const SIGNAL_WEIGHTS = {
  // The words of the report, as a share of the best match in the workspace.
  wordsInText: { file: 0.85, unit: 2.1, kind: 'textual' },
  wordsInCode: { file: 0.8, unit: 0.4, kind: 'functional' },
  titleWords: { file: 0.45, unit: 1.55, kind: 'textual' },
  proseWords: { file: 1.1, unit: 2.05, kind: 'textual' },
  ownerWords: { file: 0, unit: 1, kind: 'semantic' },
  fileWords: { file: 0.8, unit: 0, kind: 'semantic' },
  pathWords: { file: 0.5, unit: 0, kind: 'textual' },

  // What the report names.
  named: { file: 2.5, unit: 0.4, kind: 'textual' },
  ownerNamed: { file: 0, unit: 1.5, kind: 'semantic' },
  /** The unit's name holds a name from the report, as `visit_Assign` holds `Assign`. */
  holdsName: { file: 1.3, unit: 0.95, kind: 'textual' },
  /** The report has the name of the file or of one of its folders, as a word. */
  moduleNamed: { file: 1.65, unit: 0, kind: 'textual' },
  pathNamed: { file: 0.5, unit: 0, kind: 'textual' },
  /** A stack trace passes through the unit. This is less for a unit with many callers, as more traces do. */
  traced: { file: 1.35, unit: 2.15, kind: 'textual' },
  /** This only breaks ties: the fit gives it nothing, as the fault is no likelier in the frame of the error. */
  nearError: { file: 0.1, unit: 0.1, kind: 'textual' },

  // What the unit's own lines share with the report, to the letter.
  sharedNames: { file: 1.45, unit: 1.25, kind: 'functional' },
  sharedPhrases: { file: 1.25, unit: 0.65, kind: 'functional' },

  // The graph, and the history.
  calledBySuspect: { file: 1.1, unit: 1.65, kind: 'semantic' },
  calledByTests: { file: 0.85, unit: 0, kind: 'semantic' },
  similarCommits: { file: 0.8, unit: 0, kind: 'semantic' },
  commits: { file: 0.15, unit: 0 },

  // Faults lie where there is much logic.
  fileBranches: { file: 0.35, unit: 0 },
  branches: { file: 0, unit: 0.15 },
  length: { file: 0, unit: 0.55 },
  isFunction: { file: 0, unit: 2.05 },
  isConstructor: { file: 0, unit: -1.25 },
  /** Tests, examples and generated code often have a report's words, and seldom its fault. These two are not fitted. */
  isAside: { file: -6, unit: 0 },
  isInlineTest: { file: 0, unit: -4 },
} satisfies Record<string, SignalWeights>;

export type Signal = keyof typeof SIGNAL_WEIGHTS;
