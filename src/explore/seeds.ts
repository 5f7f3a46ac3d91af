// Turns the results of a search into the seeds of an exploration: candidates, each with a relevance from 0 to 1.
import { sumOf } from '../base/collections';
import { isCallable } from '../graph/symbol-kinds';
import type { Clause } from '../search/clauses';
import type { SearchHit } from '../search/hit';
import { PRIORS } from '../search/weights';
import { routesServedBy, type Candidate, type Candidates } from './candidates';
import type { QueryWords } from './query-words';
import { QUESTION, SEEDS, type Profile } from './weights';

/** Best first. */
export type Seeds = Map<Candidate, number>;

const MOST_SEEDS = 30;
const STRETCH_LINES = 40;
const MOST_STRETCHES = 100;
/** The novelty of a result whose name has none of the query's words. */
const UNNAMED_NOVELTY = 0.5;
const SAMPLE_DATA = /(?<![^/])(seed(s|ers?)?|fakes?|populate|(demo|sample|dummy)[-_]?data)(?=[-_./])/i;

export function seedsOf(candidates: Candidates, hits: readonly SearchHit[], profile: Profile): Seeds {
  const seeds: Seeds = new Map();
  for (const hit of hits) {
    const candidate = candidateOf(candidates, hit);
    if (!seeds.has(candidate)) seeds.set(candidate, Math.min(1, hit.score / hits[0]!.score) ** profile.scorePower);
  }
  return seeds;
}

/**
 * A search spreads its results over files, and likes whatever is named for the query. A question about a flow is better
 * served by several functions of one file, by handlers, and by code that has more of its words.
 */
export function seedsOfQuestion(candidates: Candidates, hits: readonly SearchHit[], words: QueryWords): Seeds {
  const counts = new Map<string, number>();
  const weighed = hits.map((hit) => {
    const betterInFile = counts.get(hit.file.path) ?? 0;
    counts.set(hit.file.path, betterInFile + 1);
    const heldBack = PRIORS.sameFile ** (SEEDS.sameFile * Math.min(betterInFile, SEEDS.mostInFile));
    const isAside =
      makesSampleData(hit, words) || (hit.sourceKind !== 'production' && hit.sourceKind !== hits[0]!.sourceKind);
    return {
      ...hit,
      score: (hit.score * factorOf(candidates, hit, words) * (isAside ? SEEDS.otherSource : 1)) / heldBack,
    };
  });
  return diversified(
    seedsOf(
      candidates,
      weighed.sort((a, b) => b.score - a.score),
      QUESTION,
    ),
    words,
  );
}

/** A script that fills a database with samples has the name of every model, and none of the application's rules. */
function makesSampleData({ file }: SearchHit, words: QueryWords): boolean {
  const [name] = SAMPLE_DATA.exec(file.path) ?? [];
  return name !== undefined && words.shareIn(name) === 0;
}

function factorOf(candidates: Candidates, hit: SearchHit, words: QueryWords): number {
  const candidate = candidateOf(candidates, hit);
  const paths = routesServedBy(candidates.graph, candidate).map(({ path }) => path);
  const share = Math.max(
    ...stretchesOf(candidate).map((text) => words.shareIn([candidate.id, ...paths, text].join(' '))),
  );
  const passage = hit.fromDocument ? SEEDS.document : SEEDS.passage;
  const kind = !hit.symbol ? passage : isCallable(hit.symbol) ? 1 : SEEDS.declaration;
  return (paths.length > 0 ? SEEDS.handler : kind) * (SEEDS.noWords + share) ** SEEDS.wordsPower;
}

/** Long code has most words somewhere, so they count only if they stand near each other. The stretches overlap by half. */
function stretchesOf({ source, first, last }: Candidate): string[] {
  const step = STRETCH_LINES / 2;
  const count = Math.max(1, Math.min(MOST_STRETCHES, Math.ceil((last - first + 1) / step) - 1));
  const starts = Array.from({ length: count }, (_, at) => first + at * step);
  return starts.map((start) => source.textOf({ first: start, last: Math.min(last, start + STRETCH_LINES - 1) }));
}

/**
 * Ten results that are all named for the same two words of the query are one guess at what it means. So a seed gains
 * from the words in its name that the better seeds lack.
 */
function diversified(seeds: Seeds, words: QueryWords): Seeds {
  const waiting = new Map(Array.from(seeds.keys(), (seed) => [seed, [...words.matchesIn(seed.id)]]));
  const freshness = new Map<Clause, number>();
  const relevanceOf = (seed: Candidate): number => {
    const matches = waiting.get(seed)!;
    const fresh = sumOf(matches.map(([word, share]) => share * (freshness.get(word) ?? 1)));
    const novelty = matches.length > 0 ? fresh / sumOf(matches.map(([, share]) => share)) : UNNAMED_NOVELTY;
    return seeds.get(seed)! ** (1 - SEEDS.novelty * novelty);
  };
  const result: Seeds = new Map();
  while (waiting.size > 0 && result.size < MOST_SEEDS) {
    const best = [...waiting.keys()].reduce((a, b) => (relevanceOf(b) > relevanceOf(a) ? b : a));
    result.set(best, relevanceOf(best));
    for (const [word] of waiting.get(best)!) freshness.set(word, (freshness.get(word) ?? 1) * SEEDS.fading);
    waiting.delete(best);
  }
  return result;
}

export function candidateOf(candidates: Candidates, { file, symbol, lineStart, lineEnd }: SearchHit): Candidate {
  return symbol ? candidates.ofSymbol(symbol) : candidates.ofPassage(file.path, { first: lineStart, last: lineEnd });
}
