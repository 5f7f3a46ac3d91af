// What a search returns, and the scale of its scores.
import type { FileRecord, GraphSymbol } from '../graph/model';
import type { SourceKind } from '../workspace/source-kind';
import type { MatchedRegion } from './regions';
import type { Scores } from './scoring';

/** The score of matching each word of a query once, in any workspace. */
export const FULL_MATCH = 10;

export interface SearchCandidate {
  file: FileRecord;
  /** Undefined for code outside any symbol, and in a file that has no grammar. */
  symbol: GraphSymbol | undefined;
  /** The source kind of the file, or `test` for a test that is written in a production file. */
  sourceKind: SourceKind;
  lineStart: number;
  lineEnd: number;
  /** The sum of `scores`. It compares the results of one query, also across workspaces. */
  score: number;
  scores: Scores;
  /**
   * The share of its searchable words that are only in its docs, comments and own names, from 0 to 1 (bias/score.ts).
   */
  biasScore: number;
}

/**
 * A hit is plain data that does not refer to the index, so it stays valid while it waits for a model and files change.
 */
export interface SearchHit extends SearchCandidate {
  /** A sentence that lists the behaviours of the code. It may be empty. */
  description: string;
  explanation: string;
  regions: MatchedRegion[];
  /** Present for a passage of a document, and for code that was found by the message that it uses. */
  fromDocument?: {
    /** The query is the passage's name or text. */
    isExact: boolean;
    /** Its lines may have a credential, which `regions` mask. They must not be shown as the file has them. */
    holdsSecret: boolean;
  };
}

/**
 * Divides a hit's scores by `fullWeight`, the score of matching each word of the query once. Words are rarer in a large
 * workspace than they can be in a small one, so without this any match in the large one would score more.
 */
export function onCommonScale<Hit extends SearchCandidate>(hit: Hit, fullWeight: number): Hit {
  const factor = FULL_MATCH / (fullWeight || 1);
  const { textual, semantic, functional } = hit.scores;
  const scores = { textual: factor * textual, semantic: factor * semantic, functional: factor * functional };
  return { ...hit, scores, score: scores.textual + scores.semantic + scores.functional };
}
