// How much each piece of evidence counts. docs/benchmarks.md says what they were tuned on, and what each adds.

/** What one occurrence of a word counts, by the field that it is in. */
export const FIELD_WEIGHTS = {
  Name: 3,
  Summary: 0.7,
  Prose: 0.2,
  Local: 0.5,
  Code: 0.5,
  String: 0.5,
  Behaviour: 1,
  Owner: 0.5,
  CallerName: 0.3,
  CallerTitle: 0.6,
  // A path is scored apart, by `SIGNALS.fileName` and `SIGNALS.folder`.
  FileName: 0,
  Folder: 0,
};

/** How well a term substitutes for a word of the query. The word itself has 1. */
export const FIT = {
  synonym: 0.4,
  /** `parser` for `parse`, and the reverse. */
  agentNoun: 0.85,
  /** The word names a behaviour, or is only related to it. */
  names: 1,
  related: 0.6,
  /** `calc` for `calculate`. */
  abbreviation: 0.5,
  /** `router` for `route`, and `subclass` for `class`. */
  longer: 0.6,
  /** `sse` for `server-sent events`. */
  acronym: 0.7,
  /** `fileName` for `filename`, and the reverse. */
  compound: 0.8,
  /** The bonus for two words that are adjacent both in the query and in the code. */
  neighbours: 0.15,
  /** `session` for `Session`. */
  otherCase: 0.6,
};

/** The weights of the query's words, where an ordinary one has 1. */
export const WORDS = {
  /** For words that say little about what is wanted, listed in vocabulary/english.ts. */
  filler: 0.3,
  /** For words that apply to nearly all code, such as `list` and `number`. */
  commonplace: 0.8,
  /** The extra weight of the first word. Later words get less and less, since a query starts with its main point. */
  lead: 0.7,
  /** For words after the first line, which are mostly background. */
  laterLines: 0.5,
};

export const BM25 = {
  /** BM25's k1. It is low, so that matching more of the query's words beats repeating one, as docs do. */
  saturation: 0.5,
  /** BM25's b: how strongly a long field is penalised. */
  lengthPenalty: 0.8,
  fileSaturation: 2,
  fileLengthPenalty: 0.8,
  /** A file's name counts as divided by this power of its words, since a project's basic parts have short names. */
  fileNamePenalty: 0.25,
};

/** The weights of the signals that adjust the scores of single words. */
export const SIGNALS = {
  /** A word counts in full for its best kind of evidence, and by this share for the other kinds. */
  agreement: 0.3,
  /** The query covers a symbol's whole name. */
  wholeName: 1.4,
  /** The textual score loses this share if the query has no word of the symbol's name. */
  strayName: 0.3,
  /** The query names all of a symbol's behaviours. */
  wholeDescription: 0.3,
  /** The query is a symbol's name, or quotes it. */
  exactName: 4,
  quotedName: 1.2,
  /** The query has a name that is only re-exported. This multiplies those two, since no declaration scores for its words. */
  reExport: 2.5,
  /** A string in the body has a run of the query's words, as when the query is its error message. */
  message: 1.15,
  /** A stack trace points into the symbol. This is a share of the score for matching every word. */
  place: 0.5,
  /** The query is a route that the symbol handles. This is a multiple of that score, which no other match reaches. */
  route: 20,
  /** The query matches the names and test titles around a call of the symbol. */
  callers: 1.3,
  /** A method without docs gets this share of the amount by which the method that it overrides scores better. */
  inherited: 0.85,
  /** The query matches the symbol's file as a whole, the file's name, or its folders. */
  file: 0.5,
  fileName: 2,
  folder: 0.6,
  /** The query matches the docs of the file or of a type in it, which say what all of it is for. */
  overview: 0.25,
  /** A file's results gain up to this share if more of its symbols match about as well as its best. */
  furtherMatches: 0.2,
  /** They gain this share of the support from matching files that it is linked with (related-files.ts). */
  linkedFiles: 0.3,
};

/** Factors against textual bias, the tendency of search to prefer well documented code whatever it does. */
export const TRUST = {
  /** For docs that neither the name nor the body bears out. */
  unbacked: 0.4,
  /** For the name and the docs of a function that plainly does not do what they say. */
  misleading: 0.15,
  /** Code without docs has only its body to be found by, so each occurrence there counts more. */
  undocumented: 2,
};

/** Factors on a score for what people usually want. The first ones are for the kinds of unit. */
export const PRIORS = {
  function: 1,
  method: 1,
  constructor: 0.8,
  class: 1.1,
  interface: 1,
  enum: 1,
  type: 0.9,
  namespace: 0.7,
  variable: 0.7,
  field: 0.6,
  passage: 0.7,
  unexported: 0.9,
  /** For all but functions, when the query describes an action. */
  noAction: 0.7,
  /** For methods, when it does not: a topic is rather that of their class. */
  methodForTopic: 0.9,
  /** For tests, examples and generated code, or for everything else when the query asks for those. */
  otherSource: 0.4,
  /** For each doubling of a file's size: large files hold a project's main parts. */
  size: 0.05,
  /** For each doubling of a symbol's lines, unless the query is an action: long ones hold most of a topic. */
  lines: 0.05,
  /** For an older version of an API, when a later one matches too. */
  superseded: 0.7,
  /** For each better result from the same file. */
  sameFile: 0.5,
};
