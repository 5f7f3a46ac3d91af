// The entry point of exploration, which answers a query with the source of the code that matters, in a given size.
//
// 1. A search, and the routes and names in the query, give the seeds (seeds.ts, named.ts).
// 2. For a question, relevance spreads from them along calls, requests and templates (selection.ts, steps.ts). For a bug
//    report the search's ranking stands, since it has followed the calls already.
// 3. Each line of the chosen code gets a value (line-values.ts), and the best lines fill the room (packing.ts).
// 4. The flow, routes, tests and gaps of what is shown are added (compose.ts).
import { gapsOfUnreadRoutes } from '../graph/gaps/route-gaps';
import type { Graph } from '../graph/graph';
import type { CodeSearch } from '../search/code-search';
import type { SearchHit } from '../search/hit';
import { readQuery } from '../search/query';
import { isReport } from '../search/reports/report';
import type { Exploration } from './answer';
import { Candidates, focusOn, type Candidate } from './candidates';
import { compose, type Chosen, type ExploreOptions } from './compose';
import { seedExactMatches, withoutCredentials } from './documents';
import { stepsAmong } from './flow';
import { namedIn } from './named';
import { QueryWords } from './query-words';
import { topicOf } from './question';
import { seedsOf, seedsOfQuestion } from './seeds';
import { spreadFrom } from './selection';
import { holdsLine } from './source-file';
import { LINES, QUESTION, REPORT, type Profile } from './weights';

/** If none of the first results has this share of a question's words, the question is not about this workspace. */
const [LEAST_MATCH, RESULTS_COMPARED] = [0.25, 5];
/** The words that no code has are named if they are this share of the question. */
const NOTABLY_ABSENT = 0.45;
const MOST_ABSENT_WORDS = 5;
/** An answer that says so is a guess, and shows no more candidates than this. */
const MOST_GUESSED = 4;
const LONGEST_ROUTE = 200;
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
  const candidates = new Candidates(graph, options.accepts, isQuestion);
  const explorer = new Explorer(candidates, search, isQuestion ? topicOf(query) : query);
  const chosen = isQuestion ? explorer.forQuestion(query) : explorer.forReport();
  focusOnPlaces(query, chosen.candidates);
  const profile = isQuestion ? QUESTION : REPORT;
  return compose(chosen, { graph, words: explorer.words, profile, quoted: new Set(lines) }, options);
}

class Explorer {
  readonly words: QueryWords;

  constructor(
    private readonly candidates: Candidates,
    private readonly search: CodeSearch,
    private readonly query: string,
  ) {
    this.words = new QueryWords(search.clausesFor(query));
  }

  forReport(): Chosen {
    const seeds = seedsOf(this.candidates, withoutCredentials(this.hits(REPORT)).hits, REPORT);
    for (const [candidate, relevance] of seeds) candidate.relevance = relevance;
    return seeds.size > 0 ? this.withSteps([...seeds.keys()]) : this.nothing([]);
  }

  /** `written` is the question as it was asked, whose routes and names are still whole. */
  forQuestion(written: string): Chosen {
    const { candidates, words } = this;
    const { named, isWholeQuery, routes, unserved } = namedIn(candidates, written);
    const { hits, withheld } = withoutCredentials(isWholeQuery ? [] : this.hits(QUESTION));
    const seeds = seedsOfQuestion(candidates, hits, words);
    const missing = unserved !== undefined && {
      message: `No known route serves ${unserved.slice(0, LONGEST_ROUTE)}.`,
      gaps: gapsOfUnreadRoutes(candidates.graph, ''),
    };
    const isSure = seedExactMatches(candidates, hits, seeds) || named.length > 0;
    if (!isSure && this.isWeak([...seeds.keys()]))
      return { ...this.nothing([...seeds.keys()]), ...missing, ...withheld };

    if (routes.length > 0) for (const [seed, relevance] of seeds) seeds.set(seed, relevance * BESIDE_ROUTE);
    for (const candidate of named) seeds.set(candidate, 1);
    const chosen = spreadFrom(seeds, candidates, words);
    const absent = this.absentWords();
    if (isSure || absent.share < NOTABLY_ABSENT) return { ...this.withSteps(chosen), routes, ...missing, ...withheld };
    const message = `${absent.sentence}This is the best match for the rest.`;
    const guess = { ...this.withSteps(chosen.slice(0, MOST_GUESSED)), runnersUp: chosen.slice(MOST_GUESSED) };
    return { ...guess, message, ...missing, ...withheld };
  }

  private hits({ seeds }: Profile): SearchHit[] {
    return this.search.find(this.query, seeds, { acceptsFile: ({ path }) => this.candidates.accepts(path) });
  }

  private withSteps(chosen: Candidate[]): Chosen {
    return { candidates: chosen, steps: stepsAmong(this.candidates, chosen) };
  }

  private isWeak(results: readonly Candidate[]): boolean {
    const shareOf = (each: Candidate): number => this.words.shareIn(`${each.id} ${each.source.textOf(each)}`);
    return results.slice(0, RESULTS_COMPARED).every((each) => shareOf(each) < LEAST_MATCH);
  }

  private nothing(runnersUp: Candidate[]): Chosen {
    const verdict = runnersUp.length > 0 ? 'Nothing matches well.' : 'Nothing matches.';
    const message = `${verdict} ${this.absentWords().sentence}Try other words, or grep for an exact string.`;
    return { candidates: [], steps: [], message, runnersUp };
  }

  private absentWords(): { sentence: string; share: number } {
    const { documents } = this.search.documents.index;
    const { words, share } = this.words.absent((term) => documents.some((each) => each.passagesWith(term).length > 0));
    const quoted = words.slice(0, MOST_ABSENT_WORDS).map((word) => `"${word}"`);
    return { sentence: words.length > 0 ? `The index lacks ${quoted.join(', ')}. ` : '', share };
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
