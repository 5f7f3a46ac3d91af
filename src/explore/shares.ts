// Says what share of a candidate's relevance each of its neighbours gets. A step passes on more if it leads to the
// query's words, to another seed or to a request, and less if it leads to what everything uses.
import { groupBy } from '../base/collections';
import { isCall } from '../graph/edge-types';
import { isProduction } from '../graph/queries/file-selection';
import { symbolOnLine } from '../graph/queries/find-symbols';
import { routesOf } from '../graph/queries/routes';
import { membersOf } from '../graph/queries/nesting';
import { isCallable, isType } from '../graph/symbol-kinds';
import { outerOf, type Candidate, type Candidates } from './candidates';
import { Leads } from './leads';
import type { QueryWords } from './query-words';
import { lengthOf } from './source-file';
import { isTag, runsTarget, stepsFrom, stepsTo, userCountOf, type Step } from './steps';
import { FACTORS, MAIN_CALLS, POWERS, STEPS } from './weights';

type Share = [neighbour: Candidate, share: number];

/** The words in so many lines above a step say whether it is on the branch that the query asks about. */
const LINES_OF_BRANCH = 8;
/** All the steps of a candidate of up to so many lines count as one branch. */
const LONGEST_WITHOUT_BRANCHES = 45;
/** Code with less than this share of the query's words counts as having none. */
const LEAST_RELATED = 0.12;
const EXPORT = /^([\w$]+,?$|(module\.)?exports\b[^(]*$)/;
const REDIRECT = /redirect|navigate|\.push\(/i;

export class Shares {
  private readonly leads: Leads;
  private readonly matches = new Map<Candidate, number>();

  constructor(
    private readonly candidates: Candidates,
    private readonly words: QueryWords,
    seeds: ReadonlyMap<Candidate, number>,
  ) {
    this.leads = new Leads(candidates, seeds);
  }

  /** `isUpstream` says that the candidate is a seed, or leads to one. */
  forwardsFrom(candidate: Candidate, isUpstream: boolean): Map<Candidate, number> {
    const steps = stepsFrom(this.candidates, candidate).filter((step) => !isToRouter(step));
    const choices = groupBy(steps, choiceOf);
    const shares = steps.map((step): [Step, number] => {
      const choice = choiceOf(step);
      const alternatives = choice === '' ? 1 : choices.get(choice)!.length;
      return [
        step,
        (this.shareOf(step) * doubtOf(step) * this.branchFactorOf(step)) / alternatives ** POWERS.alternatives,
      ];
    });
    return greatestOf(
      [...withMainCalls(shares), ...this.sharesOfMethods(candidate)].map(([next, share]) => [
        next,
        isUpstream || this.matchOf(next) >= LEAST_RELATED ? share : share * FACTORS.unrelated,
      ]),
    );
  }

  backwardsFrom(candidate: Candidate): Map<Candidate, number> {
    const steps = stepsTo(this.candidates, candidate).filter((step) => !step.isDeferred && !isExport(step));
    const shares = steps.map((step): Share => {
      const share = isTag(step) ? STEPS.tag : runsTarget(step) ? STEPS.caller : STEPS.user;
      return [step.source, (share * doubtOf(step) * this.gainOf(step.source)) / steps.length ** POWERS.callers];
    });
    const outer = candidate.symbol && outerOf(this.candidates.graph, candidate.symbol);
    if (outer && isCallable(outer)) shares.push([this.candidates.ofSymbol(outer), STEPS.enclosing]);
    return greatestOf([...shares, ...this.registrationsOf(candidate).map((each): Share => [each, STEPS.registration])]);
  }

  /** The statement that registers a handler matters if it names middleware, such as a guard or a validator. */
  private registrationsOf({ id, symbol }: Candidate): Candidate[] {
    return (symbol ? routesOf(this.candidates.graph, id) : [])
      .filter(({ runs, file, line }) => runs.length > 0 && !symbolOnLine(this.candidates.graph, file, line))
      .slice(0, 1)
      .map((route) => this.candidates.registrationOf(route));
  }

  private shareOf(step: Step): number {
    const { source, target, line } = step;
    const { graph } = this.candidates;
    const users = isSent(step) ? 1 : Math.max(1, userCountOf(graph, target));
    const base = this.leads.toRequest(step)
      ? STEPS.sender / users ** POWERS.usersOfSender
      : (baseShareOf(step) * (isProduction(graph, target.file) ? 1 : FACTORS.otherSource)) / users ** POWERS.users;
    const site = 1 + (FACTORS.site - 1) * this.words.shareIn(source.source.line(line));
    const own = Math.min(FACTORS.most, base * site * this.gainOf(target));
    return own + ((FACTORS.most - own) * this.leads.toSeed(target)) / users ** POWERS.usersOfLead;
  }

  /** A long function does many things, of which the query asks about one. The words of its name tell none apart. */
  private branchFactorOf(step: Step): number {
    const { id, first, source } = step.source;
    if (lengthOf(step.source) <= LONGEST_WITHOUT_BRANCHES || isSent(step) || this.leads.toRequest(step)) return 1;
    const inName = this.words.shareIn(id);
    const inWhole = this.matchOf(step.source) - inName;
    const above = source.textOf({ first: Math.max(first, step.line - LINES_OF_BRANCH), last: step.line });
    const inBranch = this.words.shareIn(`${id} ${above}`) - inName;
    return inWhole > 0 ? FACTORS.otherBranch + (1 - FACTORS.otherBranch) * Math.min(1, inBranch / inWhole) : 1;
  }

  private sharesOfMethods({ symbol }: Candidate): Share[] {
    const members = symbol && isType(symbol) ? membersOf(this.candidates.graph, symbol) : [];
    const methods = members.filter(isCallable).map((member) => this.candidates.ofSymbol(member));
    return methods.map((method) => [method, (STEPS.member * this.gainOf(method)) / methods.length ** POWERS.members]);
  }

  /** A word in the name counts twice. */
  private gainOf(candidate: Candidate): number {
    const inName = this.words.shareIn(candidate.symbol?.name ?? candidate.file);
    return 1 + (FACTORS.words - 1) * Math.min(1, inName + this.matchOf(candidate));
  }

  private matchOf(candidate: Candidate): number {
    const match = this.matches.get(candidate) ?? this.words.shareIn(candidate.source.textOf(candidate));
    this.matches.set(candidate, match);
    return match;
  }
}

/** Every function does its work through some of its calls, so the best of them gain, however weak their signs are. */
function withMainCalls(shares: [Step, number][]): Share[] {
  const { gain, fading, leastShare, mostLines, linesPower } = MAIN_CALLS;
  const substanceOf = ([{ target }, share]: [Step, number]): number =>
    share * Math.min(lengthOf(target), mostLines) ** linesPower;
  const runsFunction = (step: Step): boolean =>
    runsTarget(step) && !isTag(step) && step.type !== 'renders' && step.target.symbol?.kind !== 'class';
  const calls = shares.filter(([step, share]) => share >= leastShare && runsFunction(step));
  const order = new Set(calls.sort((a, b) => substanceOf(b) - substanceOf(a)).map(([{ target }]) => target));
  const gains = new Map(Array.from(order, (target, rank) => [target, gain * fading ** rank]));
  return shares.map(([{ target }, share]) => [target, share + (1 - share) * (gains.get(target) ?? 0)]);
}

function greatestOf(shares: Share[]): Map<Candidate, number> {
  const greatest = new Map<Candidate, number>();
  for (const [candidate, share] of shares)
    greatest.set(candidate, Math.max(greatest.get(candidate) ?? 0, Math.min(FACTORS.most, share)));
  return greatest;
}

function baseShareOf(step: Step): number {
  const { symbol } = step.target;
  if (isTag(step)) return STEPS.tag;
  if (symbol?.kind === 'class') return STEPS.usesClass;
  if (isCall(step.type)) return STEPS[step.type];
  if (symbol?.kind === 'field') return STEPS.usesField;
  return symbol && isType(symbol) ? STEPS.usesType : STEPS.usesValue;
}

/** The `app` of `@app.get("/")` is the same for every handler. */
function isToRouter({ source, line, target: { symbol } }: Step): boolean {
  return symbol?.kind === 'variable' && source.source.line(line).trimStart().startsWith(`@${symbol.name}.`);
}

/** An entry of a list at the top of a file, as of `module.exports = { … }`, says nothing about its target. */
function isExport({ source, line }: Step): boolean {
  return !source.symbol && EXPORT.test(source.source.line(line).trim());
}

function isSent({ type, isDeferred }: Step): boolean {
  return type === 'requests' && !isDeferred;
}

/** Steps with the same key are alternatives, of which one is taken: a page's links, or the targets of one call. */
function choiceOf({ isDeferred, confidence, line }: Step): string {
  return isDeferred ? 'deferred' : confidence === 'possible' ? String(line) : '';
}

/** A link in a mail carries a flow on, while a redirect usually ends it. */
function doubtOf({ confidence, isDeferred, source, line }: Step): number {
  const later = REDIRECT.test(source.source.line(line)) ? FACTORS.redirect : FACTORS.deferred;
  return (confidence === 'possible' ? FACTORS.possible : 1) * (isDeferred ? later : 1);
}
