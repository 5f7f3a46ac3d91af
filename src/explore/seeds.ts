// Finds where an exploration starts: the code that the query names, by a route or by names, and what a search finds.
import type { Graph } from '../graph/graph';
import { isProduction } from '../graph/queries/file-selection';
import { symbolsMatchingName } from '../graph/queries/find-symbols';
import { isCatchAll, methodNamed, routesServing } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';
import type { SearchCandidate } from '../search/code-search';
import type { Candidate, Candidates } from './candidates';
import type { Profile } from './weights';

export interface AskedRoute {
  /** As the query has it. */
  text: string;
  hasMethod: boolean;
  routes: Route[];
}

const REQUEST =
  /(?<![^\s`'"(])(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY)\s{1,9}(?:to\s)?`?)?((?:\/|https?:\/\/)[^\s`'"),;]*)/gi;
const MOST_REQUESTS = 5;
/** A list with more entries is prose, and a name with more declarations means none of them in particular. */
const MOST_NAMES = 12;
const MOST_NAMESAKES = 4;
const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|_|[\p{L}\p{N}](\.|::)\p{L}|\(\)$/u;

/** Any path fits a catch-all route, so that needs a method. */
export function routesAskedIn(graph: Graph, query: string): AskedRoute[] {
  return [...query.matchAll(REQUEST)].slice(0, MOST_REQUESTS).flatMap(([text, method, written = '']) => {
    const path = written.replace(/(?<=.)[.?!:]$/, '');
    if (path === '/' && !method && query !== path) return [];
    const routes = routesServing(graph, path, methodNamed(method)).filter((route) => method ?? !isCatchAll(route));
    return { text, hasMethod: method !== undefined, routes };
  });
}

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
  for (const { file, symbol, lineStart: first, lineEnd: last, score } of hits) {
    const candidate = symbol ? candidates.ofSymbol(symbol) : candidates.ofPassage(file.path, { first, last });
    if (!seeds.has(candidate)) seeds.set(candidate, Math.min(1, score / hits[0]!.score) ** scorePower);
  }
  return seeds;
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
