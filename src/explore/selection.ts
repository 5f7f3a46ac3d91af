// Chooses the code that answers a question, by letting relevance spread from the seeds along the graph.
//
// The most relevant candidate is taken, and passes a share of its relevance on to what it runs and to what runs it. The
// shares that reach one candidate add up as independent chances do, so code that connects two seeds rises. Then the
// next is taken. A step passes on more if it leads to the query's words, and less if it leads to what everything uses.
import { isCall } from '../graph/edge-types';
import { membersOf } from '../graph/queries/nesting';
import { isCallable, isType } from '../graph/symbol-kinds';
import type { Candidate, Candidates } from './candidates';
import type { QueryWords } from './query-words';
import { stepsFrom, stepsTo, userCountOf, type Step } from './steps';
import { FACTORS, LEAST_RELEVANCE, STEPS } from './weights';

const MOST_CHOSEN = 30;

export class Selection {
  private readonly waiting = new Set<Candidate>();
  private readonly taken = new Set<Candidate>();
  /** The candidates that only a step forwards has reached. Their other users have nothing to do with the question. */
  private readonly mayLeadBack = new Set<Candidate>();

  constructor(
    private readonly candidates: Candidates,
    private readonly words: QueryWords,
    private readonly accepts: (file: string) => boolean,
  ) {}

  /** Returns the chosen candidates, best first, and sets their `relevance`. */
  spreadFrom(seeds: ReadonlyMap<Candidate, number>): Candidate[] {
    for (const [seed, relevance] of seeds) {
      this.raise(seed, relevance);
      this.mayLeadBack.add(seed);
    }
    while (this.taken.size < MOST_CHOSEN && this.waiting.size > 0) {
      const best = [...this.waiting].reduce((a, b) => (b.relevance > a.relevance ? b : a));
      if (best.relevance < LEAST_RELEVANCE) break;
      this.waiting.delete(best);
      this.taken.add(best);
      for (const [next, share] of this.neighboursOf(best)) this.raise(next, best.relevance * share);
    }
    return [...this.taken].sort((a, b) => b.relevance - a.relevance);
  }

  private raise(candidate: Candidate, relevance: number): void {
    if (this.taken.has(candidate) || !this.accepts(candidate.file)) return;
    candidate.relevance = 1 - (1 - candidate.relevance) * (1 - relevance);
    this.waiting.add(candidate);
  }

  /** Each neighbour, with the share of the candidate's relevance that it gets. */
  private neighboursOf(candidate: Candidate): Map<Candidate, number> {
    const shares = new Map<Candidate, number>();
    const add = (next: Candidate, share: number): void =>
      void shares.set(next, Math.max(shares.get(next) ?? 0, Math.min(FACTORS.most, share * this.gainOf(next))));
    const forwards = stepsFrom(this.candidates, candidate);
    const branches = Math.max(1, forwards.filter(({ type }) => isCall(type)).length) ** FACTORS.branches;
    for (const step of forwards) {
      const users = Math.max(1, userCountOf(this.candidates.graph, step.target)) ** FACTORS.users;
      add(step.target, (shareOf(step) * doubtOf(step)) / users / branches);
    }
    const backwards = this.mayLeadBack.has(candidate) ? stepsTo(this.candidates, candidate) : [];
    for (const step of backwards) {
      add(step.source, (STEPS.backwards * doubtOf(step)) / Math.sqrt(backwards.length));
      this.mayLeadBack.add(step.source);
    }
    const methods = this.methodsOf(candidate);
    for (const method of methods) add(method, STEPS.member / methods.length ** FACTORS.users);
    return shares;
  }

  private methodsOf({ symbol }: Candidate): Candidate[] {
    const members = symbol && isType(symbol) ? membersOf(this.candidates.graph, symbol) : [];
    return members.filter(isCallable).map((member) => this.candidates.ofSymbol(member));
  }

  /** A word in the name says more than one in the body. */
  private gainOf(candidate: Candidate): number {
    const inName = this.words.shareIn(candidate.symbol?.qualifiedName ?? candidate.file);
    const inBody = this.words.shareIn(candidate.source.textOf(candidate));
    return 1 + (FACTORS.words - 1) * Math.min(1, inName + inBody);
  }
}

function shareOf({ type, target: { symbol } }: Step): number {
  if (symbol?.kind === 'class') return STEPS.usesClass;
  if (isCall(type)) return STEPS[type];
  if (symbol?.kind === 'field') return STEPS.usesField;
  return symbol && isType(symbol) ? STEPS.usesType : STEPS.usesValue;
}

function doubtOf({ confidence, isDeferred }: Step): number {
  return (confidence === 'possible' ? FACTORS.possible : 1) * (isDeferred ? FACTORS.deferred : 1);
}
