// How much each sign of relevance counts in an exploration. docs/benchmarks.md says what they were tuned on.

/** What differs between a question, a bug report and a way between two symbols. */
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
  /** The extra weights of a candidate's line that best matches the query, and of one that leads to other chosen code. */
  words: number;
  step: number;
  /** The share of the answer that the routes, the tests, the flow and `more` may take. */
  extras: number;
}

export const QUESTION: Profile = {
  seeds: 60,
  scorePower: 2,
  sizePower: 0.2,
  comment: 0.5,
  doc: 0.2,
  words: 4,
  step: 4,
  extras: 0.22,
};

/** The fault is in one of many functions, and nothing tells which. So the room goes to code, and not to its setting. */
export const REPORT: Profile = {
  seeds: 30,
  scorePower: 1.5,
  sizePower: 0.7,
  comment: 0.1,
  doc: 0,
  words: 8,
  step: 2,
  extras: 0.05,
};

/** The flow of a way is taken out of the room first, so the other lists need little. */
export const PATH: Profile = { ...QUESTION, sizePower: 0.7, extras: 0.1 };

/** Factors on the score of a search result, for a question. */
export const SEEDS = {
  handler: 1.1,
  /** For a type or a value, and for code outside any symbol. A function has 1. */
  declaration: 0.9,
  passage: 0.8,
  /** For a template or another document. */
  document: 0.65,
  /** For a test or an example, unless the best result is one too. */
  otherSource: 0.6,
  /** The factor for the query's words is `noWords` plus the share of them that the code has, to `wordsPower`. */
  noWords: 0.3,
  wordsPower: 0.65,
  /** The search holds back further results from one file. This share of that is undone, for so many of them. */
  sameFile: 0.9,
  mostInFile: 3,
  /** How far a result is lifted if no better one has the words of its name, and how fast that fades as they do. */
  novelty: 0.4,
  fading: 0.6,
};

/** The share of a candidate's relevance that a step passes on, before the factors below. */
export const STEPS = {
  calls: 0.65,
  requests: 0.9,
  renders: 0.5,
  /** To a function that sends a request, or calls one that does. */
  sender: 0.8,
  /** Along a component's tag, in either direction. Most components only draw. */
  tag: 0.25,
  /** To a class, such as a form or a model. */
  usesClass: 0.45,
  /** To a constant, or a function that is passed on. */
  usesValue: 0.45,
  /** To an interface or an alias, which has no behaviour. */
  usesType: 0.2,
  /** To a field, which the line that uses it usually explains. */
  usesField: 0.15,
  /** From a class to its methods. */
  member: 0.45,
  /** Backwards: to what runs the code, to what only names it, and to the function around it. */
  caller: 0.5,
  user: 0.4,
  enclosing: 0.7,
  /** From a handler to the statement that registers it with middleware. */
  registration: 0.55,
};

export const FACTORS = {
  possible: 0.7,
  /** For a link or a registration, and for a redirect. */
  deferred: 0.75,
  redirect: 0.3,
  /** For a step to code that is not production code, such as a generated file. */
  otherSource: 0.4,
  /** A step gains up to these factors as its target, and its own line, have more of the query's words. */
  words: 1.8,
  site: 2,
  /** For a step to code with none of the query's words, from code that is itself only called by a seed. */
  unrelated: 0.8,
  /** For a step from a part of a long function that has none of the query's words. */
  otherBranch: 0.4,
  /** No step passes on more than this share. */
  most: 0.9,
  /** What the second greatest share that reaches a candidate counts. */
  second: 0.65,
  /** A seed gains this share of its own relevance once the spreading is done. */
  found: 0.3,
  /** Less relevant code is not shown, whatever room is left. */
  least: 0.14,
};

/** A share is divided by the number of alternatives to these powers. */
export const POWERS = {
  /** The users of a step's target, which keeps utilities out. One that sends a request is rarely a utility. */
  users: 0.28,
  usersOfSender: 0.11,
  usersOfLead: 0.4,
  /** The links of a candidate, and the possible targets of one call. */
  alternatives: 0.5,
  /** The callers of a candidate, and the methods of a class. */
  callers: 0.5,
  members: 0.5,
};

/** The best call of a function gains this part of what its share lacks, and each further call less by `fading`. */
export const MAIN_CALLS = { gain: 0.4, fading: 0.7, leastShare: 0.15, mostLines: 20, linesPower: 0.3 };

/** How strongly code leads to a seed: the seed's relevance to `power`, less by `step` for each call on the way. */
export const LEADS = { power: 0.6, step: 0.85, least: 0.12 };

/** The weights of lines, where an ordinary one has 1. */
export const LINES = {
  markup: 0.15,
  /** The extra weight of a line that a stack trace names or the query quotes, and of one that returns or raises. */
  named: 12,
  exit: 0.4,
  /** The share of a line's extra weight that the next line gets, and the condition or loop around it. */
  nextLine: 0.6,
  enclosing: 0.6,
};
