// Looks a few steps ahead: says which code leads to a seed. Such code connects the seeds, though it may have none of
// the query's words, as a hook between a form and its request has not.
import { ancestorsOf } from '../graph/queries/nesting';
import { isCallable } from '../graph/symbol-kinds';
import type { Candidate, Candidates } from './candidates';
import { isTag, runsTarget, stepsFrom, stepsTo } from './steps';
import { LEADS } from './weights';

const REQUEST_DEPTH = 2;

export class Leads {
  private readonly strengths = new Map<Candidate, number>();

  constructor(
    private readonly candidates: Candidates,
    seeds: ReadonlyMap<Candidate, number>,
  ) {
    for (const [seed, relevance] of seeds) this.mark(seed, Math.min(1, LEADS.seed * relevance ** LEADS.power));
  }

  /** From 0 to 1. */
  from(candidate: Candidate): number {
    return this.strengths.get(candidate) ?? 0;
  }

  /** Whether the candidate sends a request, itself or through the functions that it calls. */
  sendsRequest(candidate: Candidate, depth = REQUEST_DEPTH): boolean {
    return stepsFrom(this.candidates, candidate).some(
      (step) =>
        runsTarget(step) &&
        (step.type === 'requests' ||
          (depth > 1 && !isTag(step) && step.confidence === 'resolved' && this.sendsRequest(step.target, depth - 1))),
    );
  }

  private mark(candidate: Candidate, strength: number): void {
    if (strength < LEADS.least || strength <= this.from(candidate)) return;
    this.strengths.set(candidate, strength);
    if (!candidate.symbol || !isCallable(candidate.symbol)) return;
    const steps = stepsTo(this.candidates, candidate).filter(({ isDeferred }) => !isDeferred);
    for (const step of steps) {
      const share = step.type === 'requests' ? 1 : LEADS.step / Math.sqrt(steps.length);
      this.mark(step.source, strength * share);
    }
    const outer = ancestorsOf(this.candidates.graph, candidate.symbol).find(isCallable);
    if (outer) this.mark(this.candidates.ofSymbol(outer), strength * LEADS.step);
  }
}
