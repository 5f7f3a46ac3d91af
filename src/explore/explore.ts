// The entry point of exploration, which answers a query with the source of the code that matters, in a given size.
//
// 1. A search, and the routes and names in the query, give the seeds (seeds.ts).
// 2. For a question, relevance spreads from them along calls, requests and templates (selection.ts, steps.ts). For a bug
//    report the search's ranking stands, since it has followed the calls already.
// 3. Each line of the chosen code gets a value (line-values.ts), and the best lines fill the room (packing.ts).
// 4. The flow, routes, tests and gaps of what is shown are added (compose.ts).
import { gapsOfUnreadRoutes } from '../graph/gaps/route-gaps';
import type { Graph } from '../graph/graph';
import type { FileRecord } from '../graph/model';
import type { CodeSearch, SearchCandidate } from '../search/code-search';
import { readQuery } from '../search/query';
import { isReport } from '../search/reports/report';
import { routesAskedIn } from '../search/routes';
import type { Exploration } from './answer';
import { Candidates, focusOn, holdsLine, type Candidate } from './candidates';
import { compose, type Chosen, type ExploreOptions } from './compose';
import { seedExactMatches, withoutCredentials } from './documents';
import { stepsAmong } from './flow';
import { QueryWords } from './query-words';
import { topicOf } from './question';
import { listedIn, mentionedIn, searchResults, weighedForQuestion } from './seeds';
import { spreadFrom } from './selection';
import { LINES, QUESTION, REPORT, type Profile } from './weights';

/** If none of the first results has this share of a question's words, the question is not about this workspace. */
const [LEAST_MATCH, RESULTS_COMPARED] = [0.25, 5];
/** The words that no code has are named if they are this share of the question. */
const NOTABLY_ABSENT = 0.45;
const MOST_ABSENT_WORDS = 5;
/** What the results of the search count beside a route that the query names. */
const BESIDE_ROUTE = 0.4;

export function explore<Memory = never>(
  graph: Graph,
  search: CodeSearch,
  query: string,
  options: ExploreOptions<Memory>,
): Exploration<Memory> {
  const lines = query.split(/[\r\n]+/).map((line) => line.trim());
  const isQuestion = !isReport(query);
  const explorer = new Explorer(graph, search, isQuestion ? topicOf(query) : query, options.accepts ?? (() => true));
  const chosen = isQuestion ? explorer.forQuestion() : explorer.forReport();
  focusOnPlaces(query, chosen.candidates);
  const profile = isQuestion ? QUESTION : REPORT;
  return compose(chosen, { graph, words: explorer.words, profile, quoted: new Set(lines) }, options);
}

class Explorer {
  readonly words: QueryWords;
  private readonly candidates: Candidates;

  constructor(
    private readonly graph: Graph,
    private readonly search: CodeSearch,
    private readonly query: string,
    private readonly accepts: (file: string) => boolean,
  ) {
    this.words = new QueryWords(search.clausesFor(query));
    this.candidates = new Candidates(graph, accepts, true);
  }

  forReport(): Chosen {
    const all = new Candidates(this.graph, this.accepts);
    const seeds = searchResults(all, this.hits(REPORT), REPORT);
    for (const [candidate, relevance] of seeds) candidate.relevance = relevance;
    const candidates = [...seeds.keys()];
    if (candidates.length === 0) return this.nothing([]);
    return { candidates, steps: stepsAmong(all, candidates) };
  }

  forQuestion(): Chosen {
    const { graph, query, words } = this;
    const asked = routesAskedIn(graph, query);
    const routes = asked.flatMap((each) => each.routes);
    const unserved = asked.find((each) => each.routes.length === 0 && (each.hasMethod || each.text === query));
    const missing = unserved && {
      message: `No known route serves ${unserved.text.slice(0, 200)}.`,
      gaps: gapsOfUnreadRoutes(graph, ''),
    };
    const listed = listedIn(this.candidates, query).filter(({ file }) => this.accepts(file));
    const handlers = routes.map((route) => this.candidates.handlerOf(route));
    const named = [...listed, ...handlers, ...mentionedIn(this.candidates, query)];
    const isOnlyNames = listed.length > 0 || (routes.length > 0 && asked[0]!.text === query);
    const filter = { acceptsFile: ({ path }: FileRecord) => this.accepts(path) };
    const { hits, withheld } = withoutCredentials(isOnlyNames ? [] : this.search.find(query, QUESTION.seeds, filter));
    const seeds = weighedForQuestion(this.candidates, hits, words);
    const isQuoted = seedExactMatches(this.candidates, hits, seeds);
    if (named.length === 0 && (unserved?.text === query || (!isQuoted && this.isWeak([...seeds.keys()]))))
      return { ...this.nothing([...seeds.keys()]), ...missing, ...withheld };
    if (handlers.length > 0) for (const [seed, relevance] of seeds) seeds.set(seed, relevance * BESIDE_ROUTE);
    for (const candidate of named) seeds.set(candidate, 1);

    const candidates = spreadFrom(seeds, this.candidates, words);
    const absent = named.length === 0 && !hits[0]?.fromDocument && words.absent().share >= NOTABLY_ABSENT;
    const message = absent ? `${this.absentWords()}This is the best match for the rest.` : undefined;
    return { candidates, steps: stepsAmong(this.candidates, candidates), routes, message, ...missing, ...withheld };
  }

  private hits({ seeds }: Profile): SearchCandidate[] {
    return this.search.rank(this.query, seeds, { acceptsFile: ({ path }) => this.accepts(path) });
  }

  private isWeak(results: readonly Candidate[]): boolean {
    const shareOf = (each: Candidate): number => this.words.shareIn(`${each.id} ${each.source.textOf(each)}`);
    return results.slice(0, RESULTS_COMPARED).every((each) => shareOf(each) < LEAST_MATCH);
  }

  private nothing(runnersUp: Candidate[]): Chosen {
    const verdict = runnersUp.length > 0 ? 'Nothing matches well.' : 'Nothing matches.';
    const message = `${verdict} ${this.absentWords()}Try other words, or grep for an exact string.`;
    return { candidates: [], steps: [], message, runnersUp };
  }

  private absentWords(): string {
    const words = this.words.absent().words.slice(0, MOST_ABSENT_WORDS);
    return words.length > 0 ? `The index lacks ${words.map((word) => `"${word}"`).join(', ')}. ` : '';
  }
}

/** A trace may come from another machine or omit the folders, so the ends of the paths are compared. */
function focusOnPlaces(query: string, candidates: readonly Candidate[]): void {
  for (const { path, line } of readQuery(query).places) {
    for (const candidate of candidates) {
      const isSameFile = `/${path}`.endsWith(`/${candidate.file}`) || candidate.file.endsWith(`/${path}`);
      if (isSameFile && holdsLine(candidate, line)) focusOn(candidate, line, LINES.named);
    }
  }
}
