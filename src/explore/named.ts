// Finds the code that a query names outright: by a route, by a list of names, or by a name that is written as code.
import { isProduction } from '../graph/queries/file-selection';
import { symbolsMatchingName } from '../graph/queries/find-symbols';
import type { Route } from '../graph/wiring/routes';
import { routesAskedIn } from '../search/routes';
import { isSource, type Candidate, type Candidates } from './candidates';

export interface NamedCode {
  named: Candidate[];
  /** The query is a list of names or a route, and has nothing else to search for. */
  isWholeQuery: boolean;
  routes: Route[];
  /** The first request in the query that no route serves. */
  unserved: string | undefined;
}

/** A list with more entries is prose, and a name with more declarations means none of them in particular. */
const MOST_NAMES = 12;
const MOST_NAMESAKES = 4;
const LOOKS_LIKE_CODE = /\p{Ll}\p{Lu}|_|[\p{L}\p{N}](\.|::)\p{L}|\(\)$/u;

export function namedIn(candidates: Candidates, query: string): NamedCode {
  const asked = routesAskedIn(candidates.graph, query);
  const routes = asked.flatMap((each) => each.routes);
  const listed = listedIn(candidates, query);
  const all = [...listed, ...routes.map((route) => candidates.handlerOf(route)), ...mentionedIn(candidates, query)];
  const named = all.filter(({ file }) => candidates.accepts(file));
  // A path with no method may as well be a file's, or a string that the code has.
  const unserved = asked.find((each) => each.routes.length === 0 && each.hasMethod)?.text;
  const isWholeQuery = named.length > 0 ? listed.length > 0 || asked[0]?.text === query : unserved === query;
  return { named, isWholeQuery, routes, unserved };
}

/** The symbols and files of a query that is a list of names and nothing else. */
function listedIn(candidates: Candidates, query: string): Candidate[] {
  const names = query.split(/[\s,]+/).filter((name) => name !== '' && name !== 'and');
  if (names.length > MOST_NAMES) return [];
  const found = names.map((name) => named(candidates, name));
  // Two plain words may both be names by chance, as in "save user".
  const isList = query.includes(',') || names.length === 1 || names.some((name) => LOOKS_LIKE_CODE.test(name));
  return isList && found.every((each) => each.length > 0) ? found.flat() : [];
}

/** The symbols and files that a sentence names as code is written, such as `Cart.save` or `parse_headers`. */
function mentionedIn(candidates: Candidates, query: string): Candidate[] {
  return query
    .split(/[\s,;?!'"]+/)
    .filter((word) => word.startsWith('`') || LOOKS_LIKE_CODE.test(word))
    .slice(0, MOST_NAMES)
    .flatMap((word) => named(candidates, word.replaceAll('`', '').replace(/[.:]$/, '')));
}

function named(candidates: Candidates, name: string): Candidate[] {
  const { graph } = candidates;
  if (isSource(graph, name)) return [candidates.at({ id: name, file: name })];
  const exact = graph.symbol(name);
  const all = exact ? [exact] : symbolsMatchingName(graph, name, () => true);
  const production = all.filter(({ file }) => isProduction(graph, file));
  const symbols = production.length > 0 ? production : all;
  return symbols.length > MOST_NAMESAKES ? [] : symbols.map((symbol) => candidates.ofSymbol(symbol));
}
