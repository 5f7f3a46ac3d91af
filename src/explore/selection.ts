// Chooses the code that answers a question, by letting relevance spread from the seeds along the graph.
//
// The most relevant candidate is taken, and passes a share of its relevance on to what it runs and to what runs it. Then
// the next is taken. shares.ts says how large each share is.
import type { Candidate, Candidates } from './candidates';
import type { QueryWords } from './query-words';
import { Shares } from './shares';
import { FACTORS } from './weights';

const MOST_CHOSEN = 30;
/** A candidate counts as upstream if at least this share of its relevance is a seed's, or has come backwards from one. */
const UPSTREAM_SHARE = 2 / 3;

/** Returns the chosen candidates, best first, and sets their `relevance`. */
export function spreadFrom(
  seeds: ReadonlyMap<Candidate, number>,
  candidates: Candidates,
  words: QueryWords,
): Candidate[] {
  const shares = new Shares(candidates, words, seeds);
  const frontier = new Frontier(candidates.accepts);
  for (const [seed, relevance] of seeds) frontier.raise(seed, relevance, true);
  for (let best = frontier.take(); best; best = frontier.take()) {
    // Only the seeds and their callers lead backwards. The other callers of a helper have nothing to do with the query.
    const upstream = Math.min(best.relevance, frontier.upstreamOf(best) / UPSTREAM_SHARE);
    for (const [next, share] of shares.forwardsFrom(best, upstream === best.relevance))
      frontier.raise(next, best.relevance * share, false);
    for (const [next, share] of upstream > 0 ? shares.backwardsFrom(best) : [])
      frontier.raise(next, upstream * share, true);
  }
  // What was found by its own words is surer than what was reached from it, however many steps lead there.
  for (const taken of frontier.taken) taken.relevance += FACTORS.found * (seeds.get(taken) ?? 0);
  return [...frontier.taken].sort((a, b) => b.relevance - a.relevance);
}

class Frontier {
  readonly taken = new Set<Candidate>();
  /** The relevance that has reached each waiting candidate from each side, the greatest first. */
  private readonly waiting = new Map<Candidate, number[]>();
  private readonly upstream = new Map<Candidate, number>();

  constructor(private readonly accepts: (file: string) => boolean) {}

  /** The two greatest shares count, so code that connects two seeds rises, and code that touches everything does not. */
  raise(candidate: Candidate, relevance: number, isUpstream: boolean): void {
    if (this.taken.has(candidate) || !this.accepts(candidate.file)) return;
    const shares = [...(this.waiting.get(candidate) ?? []), relevance].sort((a, b) => b - a);
    this.waiting.set(candidate, shares);
    candidate.relevance = 1 - (1 - shares[0]!) * (1 - FACTORS.second * (shares[1] ?? 0));
    if (isUpstream) this.upstream.set(candidate, Math.max(relevance, this.upstreamOf(candidate)));
  }

  upstreamOf(candidate: Candidate): number {
    return this.upstream.get(candidate) ?? 0;
  }

  take(): Candidate | undefined {
    if (this.taken.size >= MOST_CHOSEN || this.waiting.size === 0) return undefined;
    const best = [...this.waiting.keys()].reduce((a, b) => (b.relevance > a.relevance ? b : a));
    if (best.relevance < FACTORS.least) return undefined;
    this.waiting.delete(best);
    this.taken.add(best);
    return best;
  }
}
