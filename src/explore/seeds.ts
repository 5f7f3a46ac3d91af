// Finds where an exploration starts: the code that the query names, by a route or by names, and what a search finds.
import { isProduction } from '../graph/queries/file-selection';
import { symbolsMatchingName } from '../graph/queries/find-symbols';
import { routesOf } from '../graph/queries/routes';
import type { SearchCandidate } from '../search/code-search';
import type { Candidate, Candidates } from './candidates';
import { sumOf, type QueryWords } from './query-words';
import { QUESTION, SEEDS, type Profile } from './weights';
import { PRIORS } from '../search/weights';
import { isCallable } from '../graph/symbol-kinds';

/** A list with more entries is prose, and a name with more declarations means none of them in particular. */
const MOST_NAMES = 12;
const MOST_NAMESAKES = 4;
const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|_|[\p{L}\p{N}](\.|::)\p{L}|\(\)$/u;

/** The symbols and files of a query that is a list of names and nothing else. */
export function listedIn(candidates: Candidates, query: string): Candidate[] {
  const names = query.split(/[\s,]+/).filter((name) => name !== '' && name !== 'and');
  if (names.length > MOST_NAMES) return [];
  const found = names.map((name) => named(candidates, name));
  // Two plain words may both be names by chance, as in "save user".
  const isList = query.includes(',') || names.length === 1 || names.some((name) => LOOKS_LIKE_CODE.test(name));
  return isList && found.every((each) => each.length > 0) ? found.flat() : [];
}

/** The symbols and files that a sentence names as code is written, such as `Cart.save` or `parse_headers`. */
export function mentionedIn(candidates: Candidates, query: string): Candidate[] {
  return query
    .split(/[\s,;?!'"]+/)
    .filter((word) => word.startsWith('`') || LOOKS_LIKE_CODE.test(word))
    .slice(0, MOST_NAMES)
    .flatMap((word) => named(candidates, word.replaceAll('`', '').replace(/[.:]$/, '')));
}

export function searchResults(
  candidates: Candidates,
  hits: readonly SearchCandidate[],
  { scorePower }: Profile,
): Map<Candidate, number> {
  const seeds = new Map<Candidate, number>();
  for (const hit of hits) {
    const candidate = candidateOf(candidates, hit);
    if (!seeds.has(candidate)) seeds.set(candidate, Math.min(1, hit.score / hits[0]!.score) ** scorePower);
  }
  return seeds;
}

/**
 * A search spreads its results over files, and likes whatever is named for the query. A question about a flow is better
 * served by several functions of one file, by handlers, and by code that has more of its words.
 */
export function weighedForQuestion(
  candidates: Candidates,
  hits: readonly SearchCandidate[],
  words: QueryWords,
): Map<Candidate, number> {
  const counts = new Map<string, number>();
  const weighed = hits.map((hit) => {
    const betterInFile = counts.get(hit.file.path) ?? 0;
    counts.set(hit.file.path, betterInFile + 1);
    const candidate = candidateOf(candidates, hit);
    const routes = routesOf(candidates.graph, candidate.id).map(({ path }) => path);
    const share = words.shareIn([candidate.id, ...routes, candidate.source.textOf(candidate)].join(' '));
    const isOther = hit.sourceKind !== hits[0]!.sourceKind && hit.sourceKind !== 'production';
    const factor =
      (routes.length > 0 ? SEEDS.handler * (1 + SEEDS.route * words.shareIn(routes.join(' '))) : 1) *
      (hit.symbol
        ? hit.symbol.kind === 'class'
          ? SEEDS.class
          : isCallable(hit.symbol)
            ? 1
            : SEEDS.value
        : SEEDS.passage) *
      (isOther ? SEEDS.otherSource : 1) *
      (SEEDS.noWords + share) ** SEEDS.wordsPower;
    return {
      ...hit,
      score: (hit.score * factor) / PRIORS.sameFile ** (SEEDS.sameFile * Math.min(betterInFile, SEEDS.mostInFile)),
    };
  });
  const seeds = searchResults(
    candidates,
    weighed.sort((a, b) => b.score - a.score),
    QUESTION,
  );
  return diversified(seeds, words);
}

/**
 * Ten results that all have the same two words of the query are one guess at what it means. So a seed loses by each
 * better seed that has its words in its name, and gains from the words that those lack.
 */
function diversified(seeds: ReadonlyMap<Candidate, number>, words: QueryWords): Map<Candidate, number> {
  const waiting = new Map(Array.from(seeds.keys(), (seed) => [seed, [...words.matchesIn(seed.id)]]));
  const freshness = new Map<unknown, number>();
  const relevanceOf = (seed: Candidate): number => {
    const matches = waiting.get(seed)!;
    const fresh = sumOf(matches.map(([word, share]) => share * (freshness.get(word) ?? 1)));
    const all = sumOf(matches.map(([, share]) => share));
    const novelty = all > 0 ? fresh / all : SEEDS.unnamed;
    return seeds.get(seed)! ** (1 - SEEDS.novelty * novelty) * (1 - SEEDS.repeat * (1 - novelty));
  };
  const result = new Map<Candidate, number>();
  while (waiting.size > 0 && result.size < SEEDS.most) {
    const [best, relevance] = Array.from(waiting.keys(), (seed) => [seed, relevanceOf(seed)] as const).reduce((a, b) =>
      b[1] > a[1] ? b : a,
    );
    result.set(best, relevance);
    for (const [word] of waiting.get(best)!) freshness.set(word, (freshness.get(word) ?? 1) * SEEDS.fading);
    waiting.delete(best);
  }
  return result;
}

export function candidateOf(candidates: Candidates, { file, symbol, lineStart, lineEnd }: SearchCandidate): Candidate {
  return symbol ? candidates.ofSymbol(symbol) : candidates.ofPassage(file.path, { first: lineStart, last: lineEnd });
}

function named(candidates: Candidates, name: string): Candidate[] {
  const { graph } = candidates;
  if (graph.file(name)) return [candidates.at({ id: name, file: name })];
  const exact = graph.symbol(name);
  const all = exact ? [exact] : symbolsMatchingName(graph, name, () => true);
  const production = all.filter(({ file }) => isProduction(graph, file));
  const symbols = production.length > 0 ? production : all;
  return symbols.length > MOST_NAMESAKES ? [] : symbols.map((symbol) => candidates.ofSymbol(symbol));
}
