// The types of what the graph holds: files, symbols, edges, and references whose target is unknown.
//
// An edge comes in three forms. A `Reference` is one stored row, for one site in the source. An `Edge` is the part of a
// reference that answers show. A `Link` sums up all similar references between the same two nodes.
import type { SymbolFact } from '../syntax/symbols';
import type { SourceKind } from '../workspace/source-kind';
import { type EdgeType, type StoredEdgeType } from './edge-types';

/** A source file in the index. */
export interface FileRecord {
  /** Relative to the workspace, with `/`. It is also the file's id. */
  path: string;
  language: string;
  sourceKind: SourceKind;
  /** The hash of the content. */
  hash: string;
  /** The file's size and modification times as one opaque string. While it is the same, the file is not read again. */
  stamp: string;
  /** The number of lines. */
  lines: number;
  /** How many places the grammar could not read. What is declared or called there may be missing. */
  syntaxErrors: number;
}

/** A file that is not ignored but is not indexed either: a manifest, a document, or a source file that was skipped. */
export interface OtherFile {
  path: string;
  stamp: string;
  /** Why a source file was skipped. */
  skipped?: string;
}

/** The start of the stamp of a file that `analysis.include_patterns` leaves out. */
export const LEFT_OUT = 'left out ';

/** Bytes that an analysis derived from a file's text, and that are stored with the file. */
export type Attachment = Uint8Array;

export interface GraphSymbol extends SymbolFact {
  /** `<file>::<key>`. */
  id: string;
  file: string;
  /** The id of its file's language. */
  language: string;
}

/** An edge is `possible` if its site may mean this target but may also mean another. */
export type Confidence = 'resolved' | 'possible';

export interface Edge {
  /** The id of a symbol or a file. */
  source: string;
  /** The id of a symbol or a file; for `depends_on`, the outside package's name. */
  target: string;
  type: EdgeType;
  file: string;
  line: number;
  confidence: Confidence;
}

/** When an import runs: as its file loads, when a function is called, or never. */
export const IMPORT_TIMINGS = ['load', 'lazy', 'types'] as const;
export type ImportTiming = (typeof IMPORT_TIMINGS)[number];

/** An edge with all of its stored fields. */
export interface Reference extends Omit<Edge, 'type'> {
  type: StoredEdgeType;
  /** The offset of the referring name in `file`. */
  offset: number;
  /** The timing is always `load`, except for the types `imports` and `depends_on`. */
  timing: ImportTiming;
  /** True for a call through `super`, which runs exactly its target and never an override of it. */
  isDirect: boolean;
  /**
   * The source does not run the target, and only says that it may run later: it registers a handler, or links to a
   * page. So a change in the target's behaviour does not reach the source.
   */
  isDeferred: boolean;
}

/** All the references of one type from one symbol or file to another. Traversals run on these. */
export interface Link {
  source: string;
  target: string;
  sourceFile: string;
  /** Empty for an outside package. */
  targetFile: string;
  type: StoredEdgeType;
  confidence: Confidence;
  timing: ImportTiming;
  isDirect: boolean;
  isDeferred: boolean;
  count: number;
  /** The line of the first of the references. */
  line: number;
}

export type Direction = 'incoming' | 'outgoing';

/** The number of edges of one type between some file and the other file, `file`. */
export interface FileLink {
  file: string;
  type: EdgeType;
  count: number;
}

/** What an unknown site is: a call, another reference, an import, or a word in text that could not be parsed. */
export const UNKNOWN_KINDS = ['call', 'use', 'import', 'mention'] as const;
export type UnknownKind = (typeof UNKNOWN_KINDS)[number];

/** A reference whose target resolution could not determine. It may mean any symbol of that name. */
export interface UnknownSite {
  kind: UnknownKind;
  name: string;
  /** The id of the symbol or file that it lies in. */
  source: string;
  file: string;
  line: number;
  offset: number;
}

export interface GraphCounts {
  files: number;
  symbols: number;
  edges: number;
  /** Call sites whose target is unknown. Calls that are known to leave the workspace are not among them. */
  unresolvedCalls: number;
}
