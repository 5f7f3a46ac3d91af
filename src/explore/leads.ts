// Looks a few steps ahead, and says which code leads to a seed or to a request. Such code carries the flow, though it
// may have none of the query's words, as a hook between a form and its request has not.
import { isCallable } from '../graph/symbol-kinds';
import { outerOf, type Candidate, type Candidates } from './candidates';
import { isTag, runsTarget, stepsFrom, stepsTo, type Step } from './steps';
import { LEADS } from './weights';

/** A hook calls a client's function, which sends the request. */
const CALLS_TO_REQUEST = 2;

export class Leads {
  private readonly strengths = new Map<Candidate, number>();

  constructor(
    private readonly candidates: Candidates,
    seeds: ReadonlyMap<Candidate, number>,
  ) {
    for (const [seed, relevance] of seeds) this.mark(seed, relevance ** LEADS.power);
  }

  /** From 0 to 1. */
  toSeed(candidate: Candidate): number {
    return this.strengths.get(candidate) ?? 0;
  }

  /** Whether the step is a call of code that sends a request, itself or through a further call. */
  toRequest(step: Step, calls = CALLS_TO_REQUEST): boolean {
    if (calls === 0 || step.type !== 'calls' || step.confidence === 'possible' || isTag(step)) return false;
    return stepsFrom(this.candidates, step.target).some((next) =>
      next.type === 'requests' ? runsTarget(next) : this.toRequest(next, calls - 1),
    );
  }

  private mark(candidate: Candidate, strength: number): void {
    if (strength < LEADS.least || strength <= this.toSeed(candidate)) return;
    this.strengths.set(candidate, strength);
    if (!candidate.symbol || !isCallable(candidate.symbol)) return;
    const steps = stepsTo(this.candidates, candidate).filter(({ isDeferred }) => !isDeferred);
    for (const { source, type } of steps)
      this.mark(source, type === 'requests' ? strength : (strength * LEADS.step) / Math.sqrt(steps.length));
    const outer = outerOf(this.candidates.graph, candidate.symbol);
    if (outer && isCallable(outer)) this.mark(this.candidates.ofSymbol(outer), strength * LEADS.step);
  }
}
