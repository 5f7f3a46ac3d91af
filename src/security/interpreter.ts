// An abstract interpreter for the flow form (syntax/flow.ts). It runs one function statement by statement, with taints
// in place of data.
//
// The state maps each variable to a value (taint.ts). An assignment replaces the value, so overwriting a variable makes
// it clean. Both branches of a condition are run, each with what the condition proves there (guards.ts), and their
// states are merged afterwards. A loop is repeated until it adds no taint, up to a limit. Nested functions are run
// inline, because they share the variables. Other calls go through calls.ts and the callees' summaries.
import {
  EMPTY,
  offsetOf,
  type FlowCall,
  type FlowMember,
  type FlowName,
  type Routine,
  type Term,
  type FlowTest,
} from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { evaluateCall } from './calls';
import { provenByConversion } from './checking-calls';
import { UNCONSTRAINED, constrain, type Constraint } from './constraints';
import type { FlowFile } from './flow-file';
import { refinementsOf, type Refinement } from './guards';
import { readMember, withDerivedSource } from './members';
import { Assignments } from './places';
import { outcomesOf } from './proofs';
import { checkTestForSecret } from './secrets';
import { EXITED, addsTaint, mergeStates, taintedVariables, type TaintState } from './state';
import { assign, evaluateRecord } from './stores';
import {
  ABSENT,
  ANY_KEY,
  CLEAN,
  mergeAll,
  asText,
  mergeValues,
  isTainted,
  concatenate,
  fieldOf,
  withBuilder,
  withStep,
  withField,
  type TaintValue,
} from './taint';
import type { FlowTracer } from './tracer';

/** The limit on terms evaluated plus variables copied, for one function. It takes thousands of lines to reach it. */
const MAX_WORK = 400_000;
/**
 * How often a loop's body is run at most. The second run sees what the first assigned, and the third lets that pass
 * through one more variable.
 */
const MAX_ROUNDS = 3;
/** How deeply nested functions are run inline. */
const MAX_CLOSURES = 8;

export class TooMuchWork extends Error {}

interface Frame {
  result: TaintValue | undefined;
  /** The merged state of all the function's `return` statements so far. */
  returnState: TaintState;
  /** The merged state of all `break` and `continue` statements of the innermost loop. */
  breakState: TaintState;
  onReturn?: ((value: TaintValue, at: number) => void) | undefined;
}

export class Interpreter implements CallInterpreter {
  state: TaintState = new Map();
  /** The variables that were assigned to, and those whose object was mutated. */
  readonly reassigned = new Set<string>();
  readonly mutated = new Set<string>();
  /** If set, it collects the states in which the function returns a true value and a false one. */
  exits: Map<boolean, TaintState> | undefined;
  readonly proofs: CallInterpreter['proofs'] = new Map();
  private readonly assignments = new Assignments();
  readonly definitions = this.assignments.definitions;
  /** What holds for the request of the handler that is being run. */
  private request: Constraint = UNCONSTRAINED;
  private frame: Frame = { result: undefined, returnState: undefined, breakState: undefined };
  private readonly entered = new Set<Routine>();
  /** The results of the closures that tainted no further variable, by what they were given. */
  private readonly idle = new Map<string, TaintValue>();
  private readonly active: Routine[] = [];
  private work = 0;

  constructor(
    readonly flowFile: FlowFile,
    readonly tracer: FlowTracer,
    /** The values of the file's top-level variables. */
    private readonly globals: ReadonlyMap<string, TaintValue>,
  ) {}

  /** Runs a function inline, so that it shares the current variables, and returns its result. */
  enter(routine: Routine, args: readonly TaintValue[]): TaintValue {
    if (!this.state || this.active.includes(routine) || this.active.length > MAX_CLOSURES) return CLEAN;
    if (this.active.length === 0 || args.some((each) => isTainted(each) || each.routine))
      return this.run(routine, args);
    // Closures that call each other would be run exponentially often. One that changed nothing is not run again.
    const key = `${routine.start} ${args.map(({ text }) => text).join()} ${taintedVariables(this.state)}`;
    const result = this.idle.get(key) ?? this.run(routine, args);
    if (key.endsWith(` ${taintedVariables(this.state)}`)) this.idle.set(key, result);
    return result;
  }

  private run(routine: Routine, args: readonly TaintValue[]): TaintValue {
    if (!this.state) return CLEAN;
    const [outer, before] = [this.frame, this.active.length > 0 ? this.copyState() : undefined];
    const { values, onReturn } = this.tracer.parameterValues(this.flowFile, routine, args);
    const frame: Frame = (this.frame = { result: undefined, returnState: undefined, breakState: undefined, onReturn });
    const outerRequest = this.request;
    const request = this.tracer.analysis.sources.requestOf(this.flowFile, routine);
    if (request !== UNCONSTRAINED) this.request = request;
    this.entered.add(routine);
    this.active.push(routine);
    for (const [i, { name }] of routine.parameters.entries()) this.state.set(name.variable, values[i] ?? CLEAN);
    this.evaluate(routine.body);
    this.recordExit(EMPTY, CLEAN);
    this.state = this.merge(this.state, frame.returnState) ?? new Map();
    // A nested function that was only stored or returned will be called by someone, so it is run too.
    for (const inner of routine.depth > 0 ? routine.inner : []) {
      if (!this.entered.has(inner))
        this.enter(inner, this.tracer.analysis.argumentsOfUnknownCaller(this.flowFile, inner));
    }
    // A nested function may not run at this point, so the state from before it remains possible.
    this.state = this.merge(this.state, before);
    this.active.pop();
    this.frame = outer;
    this.request = outerRequest;
    return frame.result ?? CLEAN;
  }

  readonly evaluate = (term: Term): TaintValue => {
    if (!this.state) return CLEAN;
    this.spend(1);
    switch (term.kind) {
      case 'literal':
        return { taints: [], text: term.text };
      case 'name':
        return withDerivedSource(this, term, this.state.get(term.variable) ?? this.globals.get(term.variable) ?? CLEAN);
      case 'member':
        return this.member(term, this.evaluate(term.object));
      case 'item':
        if (term.key) this.evaluate(term.key);
        return fieldOf(this.evaluate(term.object), ANY_KEY);
      case 'call':
        return evaluateCall(this, term);
      case 'join':
        return this.join(term);
      case 'record':
        return evaluateRecord(this, term);
      case 'function':
        return { taints: [], routine: term.routine };
      case 'assign':
        return this.assign(term);
      case 'test':
        checkTestForSecret(this.tracer, this.flowFile, term);
        return this.test(term);
      case 'choice':
        this.evaluate(term.condition);
        return this.runBranches(term.condition, term.then, term.otherwise);
      case 'sequence':
        return this.sequence(term);
      case 'loop':
        return this.loop(term.body, term.repeats);
      case 'try':
        return this.runTry(term);
      case 'leave':
        return this.leave(term);
    }
  };

  member(term: FlowMember, object: TaintValue): TaintValue {
    return readMember(this, term, object);
  }

  sourceValue(term: FlowMember | FlowName): TaintValue | undefined {
    return this.tracer.analysis.sources.valueOf(this.flowFile, term, this.request);
  }

  provenBy(call: FlowCall, outcome: boolean): Refinement[] {
    return this.proofs.get(call)?.(outcome) ?? [];
  }

  refine(refinements: readonly Refinement[]): void {
    for (const { place, constraint } of refinements) {
      if (isTainted(this.evaluate(place))) this.update(place, (value) => constrain(value, constraint));
    }
  }

  /** Changes an object, and records that a caller who passed it would see the change. */
  mutate(place: Term, change: (value: TaintValue) => TaintValue): void {
    let root = place;
    while (root.kind === 'member' || root.kind === 'item') root = root.object;
    if (root.kind === 'name') this.mutated.add(root.variable);
    this.update(place, change);
  }

  private sequence({ steps, result }: Term & { kind: 'sequence' }): TaintValue {
    const [only] = steps;
    steps.forEach(this.evaluate);
    if (steps.length === 1 && only?.kind === 'call') this.refine(provenByConversion(only, this.definitions));
    return result ? this.evaluate(result) : CLEAN;
  }

  private join(term: Term & { kind: 'join' }): TaintValue {
    const text = withBuilder(concatenate(term.parts.map(this.evaluate)), () => this.flowFile.place(offsetOf(term)));
    // Without a literal, Python's `+` may join two lists.
    return !term.isPath && term.parts.some(({ kind }) => kind === 'literal') ? asText(text) : text;
  }

  /** Changes a variable or a field of one. For any other term, such as a call's result, the change is lost. */
  private update(place: Term, change: (value: TaintValue) => TaintValue): void {
    if (place.kind === 'name') this.state?.set(place.variable, change(this.evaluate(place)));
    else if (place.kind === 'member') {
      this.update(place.object, (object) => withField(object, place.name, change(this.member(place, object))));
    } else if (place.kind === 'item') this.update(place.object, (object) => withField(object, ANY_KEY, change(CLEAN)));
  }

  private assign(term: Term & { kind: 'assign' }): TaintValue {
    const value = assign(this, term);
    if (term.target.kind === 'name') {
      this.reassigned.add(term.target.variable);
      this.assignments.add(term.target.variable, term.value);
    }
    return value;
  }

  private test({ operator, parts }: FlowTest): TaintValue {
    const [left, right] = parts as [Term, Term | undefined];
    const first = this.evaluate(left);
    if (operator !== 'and' && operator !== 'or') return this.evaluate({ kind: 'sequence', steps: parts.slice(1) });
    const second =
      operator === 'and' ? this.runBranches(left, right, undefined) : this.runBranches(left, undefined, right);
    return operator === 'and' ? second : mergeValues(first, second);
  }

  /** Runs both branches and merges their states. The caller has already evaluated the condition. */
  private runBranches(condition: Term, then: Term | undefined, otherwise: Term | undefined): TaintValue {
    const known = this.knownOutcome(condition);
    const starts = [known === false ? undefined : this.copyState(), known === true ? undefined : this.state];
    const ends = [then, otherwise].map((branch, i) => {
      this.state = starts[i];
      if (this.state) this.refine(refinementsOf(condition, i === 0, this));
      const value = branch && this.evaluate(branch);
      return { value: this.state && value, state: this.state };
    });
    this.state = this.merge(ends[0]!.state, ends[1]!.state);
    return mergeAll(ends.flatMap(({ value }) => value ?? []));
  }

  /** A test of a parameter that the call has left out can only go one way. */
  private knownOutcome(condition: Term): boolean | undefined {
    if (condition.kind === 'name')
      return this.state?.get(condition.variable) === ABSENT && this.active.length === 1 ? false : undefined;
    const negated =
      condition.kind === 'test' && condition.operator === 'not' ? this.knownOutcome(condition.parts[0]!) : undefined;
    return negated === undefined ? undefined : !negated;
  }

  private loop(body: Term, repeats: boolean): TaintValue {
    const outer = this.frame.breakState;
    for (let round = 1; ; round++) {
      const before = repeats ? this.copyState() : undefined;
      this.frame.breakState = undefined;
      this.evaluate(body);
      this.state = this.merge(this.state, this.frame.breakState);
      if (!repeats || round === MAX_ROUNDS || !addsTaint(before, this.state)) break;
    }
    this.frame.breakState = outer;
    return CLEAN;
  }

  /** An exception may come anywhere in the body, so handlers start from the states before and after it, merged. */
  private runTry({ body, handlers, last }: Term & { kind: 'try' }): TaintValue {
    const before = this.copyState();
    this.evaluate(body);
    const failed = this.merge(before, this.copyState());
    let after = this.state;
    for (const handler of handlers) {
      this.state = this.copyState(failed);
      this.evaluate(handler);
      after = this.merge(after, this.state);
    }
    // The `finally` block runs even if no path gets past the `try`. The code after it is then unreachable.
    this.state = after ?? failed;
    this.evaluate(last);
    if (!after) this.state = undefined;
    return CLEAN;
  }

  private leave({ how, value: term, outcome = term, at }: Term & { kind: 'leave' }): TaintValue {
    const { frame } = this;
    const value = this.evaluate(term);
    if (how === 'return' || how === 'yield') {
      if (how === 'return') frame.onReturn?.(value, at);
      if (how === 'return')
        this.tracer.checkResult(this.flowFile, { routine: this.active.at(-1)!, value, at, evaluate: this.evaluate });
      const result = withStep(value, () => this.flowFile.step(at, 'returned'));
      frame.result = frame.result ? mergeValues(frame.result, result) : result;
    }
    if (how === 'return') this.recordExit(outcome, value);
    if (how === 'return') frame.returnState = this.merge(frame.returnState, this.state);
    if (how === 'break') frame.breakState = this.merge(frame.breakState, this.state);
    if (how !== 'yield') this.state = undefined;
    return CLEAN;
  }

  /** Keeps the state for each outcome that the outermost function's result may have, with what that outcome proves. */
  private recordExit(term: Term, value: TaintValue): void {
    const { exits, state } = this;
    if (!exits || !state || state.has(EXITED) || this.active.length > 1) return;
    for (const outcome of outcomesOf(term, value)) {
      this.state = this.copyState(state);
      this.refine(refinementsOf(term, outcome, this));
      exits.set(outcome, this.merge(exits.get(outcome), this.state));
    }
    this.state = state;
  }

  private copyState(state = this.state): TaintState {
    this.spend(state?.size ?? 0);
    return state && new Map(state);
  }

  private merge(a: TaintState, b: TaintState): TaintState {
    return mergeStates(a, b, this.globals);
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work > MAX_WORK) throw new TooMuchWork();
  }
}
