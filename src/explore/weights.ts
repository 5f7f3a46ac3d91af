// How much each sign of relevance counts in an exploration. docs/explore.md says what they were tuned on.

/** What differs between a question and a bug report. */
export interface Profile {
  /** How many results of the search are considered. */
  seeds: number;
  /** A result's relevance is its share of the best score, to this power. */
  scorePower: number;
  /** A candidate's relevance is spread over its lines by dividing by their number to this power. */
  sizePower: number;
  /** The value of a line by its kind, where code has 1. */
  comment: number;
  doc: number;
  /** The extra weight of a candidate's line that best matches the query's words. */
  words: number;
  /** The share of the answer that the flow, the tests and `more` may take. */
  extras: number;
}

export const QUESTION: Profile = {
  seeds: 60,
  scorePower: 2.4,
  sizePower: 0.2,
  comment: 0.5,
  doc: 0.2,
  words: 4,
  extras: 0.22,
};

/** The fault is in one of many functions, and nothing tells which. So the room goes to code, and not to its setting. */
export const REPORT: Profile = {
  seeds: 30,
  scorePower: 3,
  sizePower: 0.7,
  comment: 0.1,
  doc: 0,
  words: 3,
  extras: 0.05,
};

/** The share of a candidate's relevance that a step passes on, before the factors below. */
export const STEPS = {
  calls: 0.65,
  requests: 0.9,
  renders: 0.5,
  /** For a class, such as a form or a model. */
  usesClass: 0.45,
  /** For a constant or a function that is passed on. */
  usesValue: 0.45,
  /** For an interface or an alias, which has no behaviour. */
  usesType: 0.2,
  /** For a field, which the line that uses it usually explains. */
  usesField: 0.15,
  sender: 0.8,
  component: 0.25,
  caller: 0.6,
  user: 0.4,
  enclosing: 0.7,
  /** From a class to its methods. */
  member: 0.45,
};

export const FACTORS = {
  possible: 0.7,
  deferred: 0.35,
  /** Relevance is divided by the number of a target's users to this power, which keeps utilities out. */
  users: 0.28,
  /** Relevance is divided by the number of steps that leave a candidate to this power. */
  branches: 0.15,
  /** A step gains up to this factor as the code that it leads to has more of the query's words. */
  words: 1.8,
  /** No step passes on more than this share. */
  most: 0.9,
  least: 0.14,
  second: 0.65,
  parent: 1.3,
  unrelated: 0.8,
  senderUsers: 0.4,
  mostLines: 20,
  substance: 0.3,
  mainLeast: 0.15,
  main: 0.4,
  mainFading: 0.7,
  site: 1,
  generated: 0.4,
  upstream: 1.5,
  choices: 0.4,
  members: 0.5,
  callers: 0.5,
  otherBranch: 0.4,
};

export const SEEDS = {
  handler: 1.1,
  route: 0.2,
  class: 0.9,
  value: 0.9,
  passage: 0.65,
  otherSource: 0.6,
  noWords: 0.3,
  wordsPower: 0.65,
  sameFile: 0.7,
  mostInFile: 3,
  unnamed: 0.5,
  novelty: 0.4,
  repeat: 0.2,
  fading: 0.6,
  most: 30,
};
export const PARTS = { shortType: 40, shortOuter: 40, longOuter: 150, shortInner: 12 };
export const LEADS = { power: 0.6, seed: 1, step: 0.85, least: 0.12 };

/** The extra weights of lines, where an ordinary one has 1. */
export const LINES = {
  /** A stack trace names it, or the query quotes it. */
  named: 12,
  /** It leads to other code that was chosen. */
  step: 4,
  /** It returns or raises. */
  exit: 0.4,
  markup: 0.15,
  outline: 0.6,
  wholeType: 40,
  power: 1,
  /** The share of a line's extra weight that the next line gets, and the condition or loop around it. */
  nextLine: 0.6,
  enclosing: 0.6,
};

/** The flow of a path is taken out of the room first, so the other lists need little. */
export const PATH: Profile = { ...QUESTION, sizePower: 0.7, extras: 0.1 };
