// Chooses the code that answers a question, by letting relevance spread from the seeds along the graph.
//
// The most relevant candidate is taken, and passes a share of its relevance on to what it runs and to what runs it. Then
// the next is taken. A step passes on more if it leads to the query's words, to another seed or to a request, and less
// if it leads to what everything uses.
import { isCall } from '../graph/edge-types';
import { isProduction } from '../graph/queries/file-selection';
import { membersOf } from '../graph/queries/nesting';
import { isCallable, isType } from '../graph/symbol-kinds';
import { outerOf, type Candidate, type Candidates } from './candidates';
import { Leads } from './leads';
import type { QueryWords } from './query-words';
import { runsTarget, isTag, stepsFrom, stepsTo, userCountOf, type Step } from './steps';
import { FACTORS, STEPS } from './weights';

const MOST_CHOSEN = 30;
/** The words in so many lines above a step say whether it is on the branch that the query asks about. */
const LINES_OF_BRANCH = 8;
/** All the steps of a shorter candidate count as one branch. */
const LONGEST_WITHOUT_BRANCHES = 45;

/** Returns the chosen candidates, best first, and sets their `relevance`. */
export function spreadFrom(
  seeds: ReadonlyMap<Candidate, number>,
  candidates: Candidates,
  words: QueryWords,
): Candidate[] {
  return new Selection(seeds, candidates, words).run();
}

class Selection {
  private readonly taken = new Set<Candidate>();
  /** The relevance that has reached each waiting candidate, from each side. */
  private readonly waiting = new Map<Candidate, number[]>();
  /** The seeds and their callers. The other callers of what these call have nothing to do with the question. */
  private readonly upstream = new Map<Candidate, number>();
  private readonly leads: Leads;

  constructor(
    private readonly seeds: ReadonlyMap<Candidate, number>,
    private readonly candidates: Candidates,
    private readonly words: QueryWords,
  ) {
    this.leads = new Leads(candidates, seeds);
    for (const [seed, relevance] of seeds) this.raise(seed, relevance, true);
  }

  run(): Candidate[] {
    while (this.taken.size < MOST_CHOSEN && this.waiting.size > 0) {
      const best = [...this.waiting.keys()].reduce((a, b) => (b.relevance > a.relevance ? b : a));
      if (best.relevance < FACTORS.least) break;
      this.waiting.delete(best);
      this.taken.add(best);
      for (const [next, share] of this.forwardsFrom(best))
        this.raise(
          next,
          (this.upstream.get(best)! >= 0.8 * best.relevance
            ? best.relevance ** FACTORS.parent
            : best.relevance * FACTORS.unrelated ** +(this.gainOf(next) < 1.1)) * share,
          false,
        );
      const upstream = Math.min(best.relevance, FACTORS.upstream * (this.upstream.get(best) ?? 0));
      for (const [next, share] of upstream > 0 ? this.backwardsFrom(best) : [])
        this.raise(next, upstream * share, true);
    }
    return [...this.taken].sort((a, b) => b.relevance - a.relevance);
  }

  /** The two greatest shares count, so code that connects two seeds rises, and code that touches everything does not. */
  private raise(candidate: Candidate, relevance: number, isUpstream: boolean): void {
    if (this.taken.has(candidate) || !this.candidates.accepts(candidate.file)) return;
    const shares = [...(this.waiting.get(candidate) ?? []), relevance].sort((a, b) => b - a);
    this.waiting.set(candidate, shares);
    candidate.relevance = 1 - (1 - shares[0]!) * (1 - FACTORS.second * (shares[1] ?? 0));
    if (isUpstream) this.upstream.set(candidate, Math.max(relevance, this.upstream.get(candidate) ?? 0));
  }

  private forwardsFrom(candidate: Candidate): Map<Candidate, number> {
    const steps = stepsFrom(this.candidates, candidate).filter((step) => !isToRouter(step));
    const branches = Math.max(1, steps.filter(({ type }) => isCall(type)).length) ** FACTORS.branches;
    const methods = this.methodsOf(candidate);
    return greatestShares([
      ...withMainLine(
        steps.map((step): [Step, number] => {
          const choices = steps.filter(
            ({ line, confidence }) => line === step.line && confidence === 'possible',
          ).length;
          const doubt = doubtOf(step) / (step.confidence === 'possible' ? choices ** FACTORS.choices : 1);
          const branch = this.leadsToRequest(step) ? 1 : this.branchFactorOf(step);
          return [
            step,
            step.type === 'requests' ? this.shareOf(step) * doubt : (this.shareOf(step) * doubt * branch) / branches,
          ];
        }),
      ),
      ...methods.map((method): [Candidate, number] => [
        method,
        (STEPS.member * this.gainOf(method)) / methods.length ** FACTORS.members,
      ]),
    ]);
  }

  /** The function around a nested one counts as its caller. */
  private backwardsFrom(candidate: Candidate): Map<Candidate, number> {
    const { symbol } = candidate;
    const steps = stepsTo(this.candidates, candidate).filter(({ isDeferred }) => !isDeferred);
    const outer = symbol && outerOf(this.candidates.graph, symbol);
    return greatestShares([
      ...steps.map((step): [Candidate, number] => {
        const share = isTag(step) ? STEPS.component : runsTarget(step) ? STEPS.caller : STEPS.user;
        return [step.source, (share * doubtOf(step) * this.gainOf(step.source)) / steps.length ** FACTORS.callers];
      }),
      ...(outer && isCallable(outer)
        ? [[this.candidates.ofSymbol(outer), STEPS.enclosing] as [Candidate, number]]
        : []),
    ]);
  }

  private shareOf(step: Step): number {
    const users = Math.max(1, userCountOf(this.candidates.graph, step.target)) ** FACTORS.users;
    const { source, target, line } = step;
    const { graph } = this.candidates;
    const isSender = this.leadsToRequest(step);
    const kind = isSender || isProduction(graph, target.file) ? 1 : FACTORS.generated;
    const site = 1 + FACTORS.site * this.words.shareIn(source.source.line(line));
    const base = isSender ? STEPS.sender : baseShareOf(step);
    const own = Math.min(
      FACTORS.most,
      (base * kind * site * this.gainOf(target)) /
        (step.type === 'requests' ? 1 : isSender ? users ** FACTORS.senderUsers : users),
    );
    return own + (FACTORS.most - own) * this.leads.from(step.target);
  }

  private leadsToRequest(step: Step): boolean {
    return runsTarget(step) && !isTag(step) && this.leads.sendsRequest(step.target);
  }

  /** A long function does many things, of which the query asks about one. */
  private branchFactorOf({ source, line }: Step): number {
    if (source.last - source.first < LONGEST_WITHOUT_BRANCHES) return 1;
    const inWhole = this.words.shareIn(source.source.textOf(source)) - this.words.shareIn(source.id);
    if (inWhole <= 0) return 1;
    const above = source.source.textOf({ first: Math.max(source.first, line - LINES_OF_BRANCH), last: line });
    const inBranch = this.words.shareIn(`${source.id} ${above}`) - this.words.shareIn(source.id);
    return FACTORS.otherBranch + (1 - FACTORS.otherBranch) * Math.min(1, inBranch / inWhole);
  }

  private methodsOf({ symbol }: Candidate): Candidate[] {
    const members = symbol && isType(symbol) ? membersOf(this.candidates.graph, symbol) : [];
    return members.filter(isCallable).map((member) => this.candidates.ofSymbol(member));
  }

  /** A word in the name counts twice. */
  private gainOf(candidate: Candidate): number {
    const inName = this.words.shareIn(candidate.symbol?.name ?? candidate.file);
    const inBody = this.words.shareIn(candidate.source.textOf(candidate));
    return 1 + (FACTORS.words - 1) * Math.min(1, inName + inBody);
  }
}

/** Every function does its work through some of its calls, so the best of them gain, however weak their signs are. */
function withMainLine(shares: [Step, number][]): [Candidate, number][] {
  const substanceOf = ([{ target }, share]: [Step, number]): number =>
    share * Math.min(target.last - target.first + 1, FACTORS.mostLines) ** FACTORS.substance;
  const calls = shares
    .filter(
      ([step, share]) =>
        runsTarget(step) &&
        !isTag(step) &&
        step.type !== 'renders' &&
        step.target.symbol?.kind !== 'class' &&
        share >= FACTORS.mainLeast,
    )
    .sort((a, b) => substanceOf(b) - substanceOf(a))
    .map(([{ target }]) => target);
  const order = [...new Set(calls)];
  return shares.map(([{ target }, share]) => {
    const rank = order.indexOf(target);
    return [target, rank < 0 ? share : share + (1 - share) * FACTORS.main * FACTORS.mainFading ** rank];
  });
}

function greatestShares(shares: [Candidate, number][]): Map<Candidate, number> {
  const greatest = new Map<Candidate, number>();
  for (const [candidate, share] of shares)
    greatest.set(candidate, Math.max(greatest.get(candidate) ?? 0, Math.min(FACTORS.most, share)));
  return greatest;
}

function baseShareOf(step: Step): number {
  const {
    type,
    target: { symbol },
  } = step;
  if (isTag(step)) return STEPS.component;
  if (symbol?.kind === 'class') return STEPS.usesClass;
  if (isCall(type)) return STEPS[type];
  if (symbol?.kind === 'field') return STEPS.usesField;
  return symbol && isType(symbol) ? STEPS.usesType : STEPS.usesValue;
}

/** The `app` of `@app.get("/")` is the same for every handler. */
function isToRouter({ source, line, target: { symbol } }: Step): boolean {
  return symbol?.kind === 'variable' && source.source.line(line).trimStart().startsWith(`@${symbol.name}.`);
}

function doubtOf({ confidence, isDeferred }: Step): number {
  return (confidence === 'possible' ? FACTORS.possible : 1) * (isDeferred ? FACTORS.deferred : 1);
}
