// Reorders the best hits by what a model says their code does, as SACL does (Gupta, Lakshmy and Xie, arXiv 2506.20081).
// The offline score is the one that search gives without a model.
import * as z from 'zod';
import { messageOf } from '../base/errors';
import type { Models, ModelReply } from '../models/models';
import { cosine } from '../models/vectors';
import { readWorkspaceLines } from '../workspace/files';
import type { SearchHit } from './code-search';
import { readQuery, type SearchQuery } from './query';
import { sourcePrior } from './ranking';
import { termsOf } from './words';

/**
 * How many hits are described, at one request each. It exceeds the ten that are shown, so that a hit can rise into
 * view.
 */
export const MOST_RERANKED = 16;
/** The description's share of the new score, as in the paper. The rest goes to the offline score. */
const DESCRIPTION_WEIGHT = 0.7;
/** The characters of code in one request, few enough for a small local model's context. */
const LONGEST_CODE = 4000;
const LONGEST_DESCRIPTION = 600;
const REQUESTS_AT_ONCE = 4;
/**
 * Agents give up on a call after a minute. The limit is raised to twice a model's time-out if that is longer, so that a
 * second model can take over.
 */
const TIME_LIMIT_SECONDS = 30;

const DESCRIBE = {
  instructions:
    'Describe what this code does in one to three plain sentences, in the words that a programmer would search for. ' +
    'Go by its statements. Its names, comments and docs may be wrong. It may be cut short.',
  answer: z.object({ description: z.string().trim().min(1) }),
};

export interface Reranking {
  /** The models that wrote the descriptions. */
  described_by: string[];
  /** The embedding model, or `words`. */
  matched_by: string;
}

export interface Reranked {
  hits: SearchHit[];
  /** Absent if the order is the offline one. */
  reranking?: Reranking;
  warnings: string[];
}

/** `hits` come best first. If any step fails, they are returned as they are, with the reason. */
export async function rerank(
  text: string,
  hits: SearchHit[],
  { root, models, signal }: { root: string; models: Models; signal: AbortSignal },
): Promise<Reranked> {
  const query = readQuery(text);
  // No description can improve on the symbol that was asked for by its name.
  const isLookUp = query.isName && hits[0]?.symbol?.name === query.names[0];
  if (hits.length < 2 || isLookUp) return { hits, warnings: [] };

  const seconds = Math.max(TIME_LIMIT_SECONDS, 2 * models.timeoutSeconds);
  const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const limited = AbortSignal.any([signal, deadline]);
  try {
    const replies = await describe(codeOf(root, hits.slice(0, MOST_RERANKED)), models, limited);
    const descriptions = replies.map(({ answer }) => answer);
    const matches = models.canEmbed
      ? await matchByEmbeddings(text, descriptions, models, limited)
      : { answer: matchByWords(query, descriptions), model: 'words' };
    const failures = new Set(replies.flatMap((reply) => reply.failures));
    return {
      hits: blend(hits, replies, matches.answer, query),
      reranking: { described_by: [...new Set(replies.map(({ model }) => model))], matched_by: matches.model },
      warnings: [...failures].map((failure) => `${failure} The next model took over.`),
    };
  } catch (error) {
    signal.throwIfAborted();
    const late = `The models took more than ${seconds} s. What they did is kept, so a repeat gets further.`;
    return { hits, warnings: [`These are the offline results. ${deadline.aborted ? late : messageOf(error)}`] };
  }
}

/** Call this before the first `await`, while the hits' line numbers still match the files. */
function codeOf(root: string, hits: SearchHit[]): string[] {
  return hits.map(({ file, lineStart, lineEnd, fromDocument, regions }) => {
    if (fromDocument?.holdsSecret) return regions.map(({ snippet }) => snippet).join('\n');
    const lines = readWorkspaceLines(root, file.path);
    if (!lines) throw new Error(`${file.path} could not be read.`);
    const code = lines.slice(lineStart - 1, lineEnd).join('\n');
    return code.slice(0, LONGEST_CODE);
  });
}

/** Each request has one piece of code, so that instructions planted in one cannot affect the description of another. */
async function describe(pieces: string[], models: Models, signal: AbortSignal): Promise<ModelReply<string>[]> {
  const replies: ModelReply<string>[] = [];
  const failed = new AbortController();
  const options = { signal: AbortSignal.any([signal, failed.signal]) };
  // The parallel loops share one iterator, so each piece is described once.
  const queue = pieces.entries();
  async function work(): Promise<void> {
    for (const [at, code] of queue) {
      const { answer, ...source } = await models.ask({ ...DESCRIBE, data: { code } }, options);
      const oneLine = answer.description.replace(/[\s\p{Cc}]+/gu, ' ');
      replies[at] = { ...source, answer: oneLine.slice(0, LONGEST_DESCRIPTION) };
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work)).finally(() => failed.abort());
  return replies;
}

/**
 * Rescales the cosines from 0 for the furthest to 1 for the nearest, since each model has a narrow range of its own.
 */
async function matchByEmbeddings(
  text: string,
  descriptions: string[],
  models: Models,
  signal: AbortSignal,
): Promise<ModelReply<number[]>> {
  const reply = await models.embed([text, ...descriptions], { signal });
  const [asked, ...described] = reply.answer;
  const cosines = described.map((vector) => cosine(asked!, vector));
  const furthest = Math.min(...cosines);
  return { ...reply, answer: sharesOfBest(cosines.map((each) => each - furthest)) };
}

/** A word of the query counts for more, the fewer of the descriptions have it. */
function matchByWords({ words }: SearchQuery, descriptions: string[]): number[] {
  const described = descriptions.map((each) => new Set(termsOf(each)));
  const sums = described.map(() => 0);
  for (const { term, weight } of words) {
    const holders = described.flatMap((terms, at) => (terms.has(term) ? at : []));
    for (const at of holders) sums[at]! += weight * Math.log(1 + described.length / holders.length);
  }
  return sharesOfBest(sums);
}

function sharesOfBest(values: number[]): number[] {
  const best = Math.max(...values);
  return values.map((value) => (best > 0 ? value / best : 0));
}

/**
 * Mixes each offline score with the description's match, which is scaled to the best offline score and is added to
 * `semantic`. Hits without a description stay last.
 */
function blend(hits: SearchHit[], replies: ModelReply<string>[], matches: number[], query: SearchQuery): SearchHit[] {
  const kept = 1 - DESCRIPTION_WEIGHT;
  const blended = hits.map((hit, at): SearchHit => {
    const match = matches[at] ?? 0;
    const gain = DESCRIPTION_WEIGHT * hits[0]!.score * match * sourcePrior(hit.sourceKind, query);
    const { textual, semantic, functional } = hit.scores;
    const reply = replies[at];
    return {
      ...hit,
      score: kept * hit.score + gain,
      scores: { textual: kept * textual, semantic: kept * semantic + gain, functional: kept * functional },
      ...(reply && {
        description: reply.answer,
        explanation: `${hit.explanation} A model's description matches at ${match.toFixed(2)}.`,
      }),
    };
  });
  return blended.sort((a, b) => b.score - a.score);
}
