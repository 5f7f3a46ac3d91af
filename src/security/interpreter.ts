// Runs a function in the flow form, in the order of its statements, with taints in place of data.
import { spell, type Entry, type Member, type Name, type Routine, type Term, type Test } from '../syntax/flow';
import { evaluateCall } from './calls';
import type { Tracing } from './tracing';
import { proofsOf } from './guards';
import { noteSecret } from './secrets';
import type { Use } from './sinks';
import { sourceValue } from './sources';
import { addsTo, meeting, type State } from './state';
import {
  ANY_KEY,
  CLEAN,
  anyOf,
  asPart,
  either,
  isTainted,
  joined,
  partOf,
  stepped,
  withPart,
  type Value,
} from './taint';
import type { Unit } from './unit';

/** Terms evaluated and variables copied, for one function. It takes thousands of lines to get there. */
const MAX_WORK = 400_000;
/** A second round carries data from the end of a loop to its start, and a third from there to a further variable. */
const MAX_ROUNDS = 3;
const MAX_CLOSURES = 8;
/** Of a larger table, only the untrusted entries are kept. */
const MAX_ENTRIES = 32;
/** They tell something of data without holding any of it. */
const MEASURES = new Set(['length', 'size']);

export class TooMuchWork extends Error {}

interface Frame {
  result: Value | undefined;
  /** Where it returns, and where the innermost loop is left. */
  exit: State;
  broken: State;
  onReturn?: ((value: Value, at: number) => void) | undefined;
}

export class Interpreter {
  state: State = new Map();
  /** The variables that were given a new value, and those whose value was given a new part. */
  readonly reassigned = new Set<string>();
  readonly altered = new Set<string>();
  private frame: Frame = { result: undefined, exit: undefined, broken: undefined };
  private readonly entered = new Set<Routine>();
  private readonly active: Routine[] = [];
  private work = 0;

  constructor(
    readonly unit: Unit,
    readonly tracing: Tracing,
    /** The file's variables. */
    private readonly globals: ReadonlyMap<string, Value>,
  ) {}

  /** Runs a function here, where it shares the variables. Gives what it returns. */
  enter(routine: Routine, given: readonly Value[]): Value {
    if (!this.state || this.active.includes(routine) || this.active.length > MAX_CLOSURES) return CLEAN;
    const [outer, before] = [this.frame, this.active.length > 0 ? this.copy() : undefined];
    const { values, onReturn } = this.tracing.entering(this.unit, routine, given);
    const frame: Frame = (this.frame = { result: undefined, exit: undefined, broken: undefined, onReturn });
    this.entered.add(routine);
    this.active.push(routine);
    for (const [i, { name }] of routine.parameters.entries()) this.state.set(name.variable, values[i] ?? CLEAN);
    this.evaluate(routine.body);
    this.state = this.meet(this.state, frame.exit) ?? new Map();
    // A function that is only stored or returned will be called by someone.
    for (const inner of routine.depth > 0 ? routine.inner : []) {
      if (!this.entered.has(inner)) this.enter(inner, this.tracing.analysis.fromUnknownCaller(this.unit, inner));
    }
    this.state = this.meet(this.state, before);
    this.active.pop();
    this.frame = outer;
    return frame.result ?? CLEAN;
  }

  readonly evaluate = (term: Term): Value => {
    if (!this.state) return CLEAN;
    this.spend(1);
    switch (term.kind) {
      case 'literal':
        return { taints: [], text: term.text };
      case 'name':
        return this.withImported(term, this.state.get(term.variable) ?? this.globals.get(term.variable) ?? CLEAN);
      case 'member':
        return this.member(term, this.evaluate(term.object));
      case 'item':
        if (term.key) this.evaluate(term.key);
        return partOf(this.evaluate(term.object), ANY_KEY);
      case 'call':
        return evaluateCall(this, term);
      case 'join':
        return joined(term.parts.map(this.evaluate));
      case 'record':
        return this.record(term.entries, term.isList);
      case 'function':
        return { taints: [], routine: term.routine };
      case 'assign':
        return this.assign(term.target, term.value, term.at);
      case 'test':
        return this.test(term);
      case 'choice':
        this.evaluate(term.condition);
        return this.choose(term.condition, term.then, term.otherwise);
      case 'sequence':
        term.steps.forEach(this.evaluate);
        return term.result ? this.evaluate(term.result) : CLEAN;
      case 'loop':
        return this.loop(term.body, term.repeats);
      case 'try':
        return this.attempt(term);
      case 'leave':
        return this.leave(term);
    }
  };

  member(term: Member, object: Value): Value {
    if (MEASURES.has(term.name)) return CLEAN;
    const value = this.withImported(term, partOf(object, term.name));
    const source = sourceValue(this.unit, term);
    return source ? { ...value, taints: either({ taints: source.taints }, { taints: value.taints }).taints } : value;
  }

  /** Changes an object in a way that a caller who passed it would see. */
  alter(place: Term, change: (value: Value) => Value): void {
    let root = place;
    while (root.kind === 'member' || root.kind === 'item') root = root.object;
    if (root.kind === 'name') this.altered.add(root.variable);
    this.update(place, change);
  }

  /** Changes a variable or a part of one. Anything else has no place to keep the change. */
  private update(place: Term, change: (value: Value) => Value): void {
    if (place.kind === 'name') this.state?.set(place.variable, change(this.evaluate(place)));
    else if (place.kind === 'member') {
      this.update(place.object, (object) => withPart(object, place.name, change(this.member(place, object))));
    } else if (place.kind === 'item') this.update(place.object, (object) => withPart(object, ANY_KEY, change(CLEAN)));
  }

  private withImported({ at }: Name | Member, value: Value): Value {
    const shared = this.tracing.sharedValueAt(this.unit, at);
    return shared && !isTainted(value) ? either(value, shared) : value;
  }

  private assign(target: Term, term: Term, at: number): Value {
    const value = this.evaluate(term);
    if (target.kind === 'name' || target.kind === 'member')
      this.store(target, { key: target.name, value: term, at }, value);
    if (target.kind === 'name') this.reassigned.add(target.variable);
    const isNamed = target.kind !== 'name' || target.name !== '';
    this.alter(target, () =>
      isNamed ? stepped(value, () => this.unit.step(at, `assigned to ${spell(target)}`)) : value,
    );
    return value;
  }

  /** Checks what is put under a name, be it a variable, a member or an object's key. */
  private store(target: Term | undefined, entry: Entry, value: Value): void {
    const { key: name, value: term, at } = entry;
    if (name === undefined) return;
    noteSecret(this.tracing, this.unit, entry);
    if (target?.kind === 'name') return;
    const matches = target?.kind === 'member' ? this.unit.rulesFor(target) : this.unit.rulebook.matching([`?.${name}`]);
    const given = [{ key: 'value', term, value, at }];
    const use: Use = { at, name: target ? spell(target) : name, matches, given, isAssignment: true };
    this.tracing.check(this.unit, use);
  }

  private record(entries: readonly Entry[], isList: boolean): Value {
    let rest: Value = CLEAN;
    const fields = new Map<string, Value>();
    for (const entry of entries) {
      const value = this.evaluate(entry.value);
      if (!isList) this.store(undefined, entry, value);
      if (entry.isSpread && !isList) {
        rest = either(rest, { taints: value.taints });
        for (const [key, part] of value.fields ?? []) fields.set(key, part);
      } else if (entry.key === undefined)
        rest = withPart(
          rest,
          ANY_KEY,
          entry.isSpread ? either({ taints: value.taints }, partOf(value, ANY_KEY)) : value,
        );
      else if (entries.length <= MAX_ENTRIES || isTainted(value)) fields.set(entry.key, asPart(value));
    }
    return { taints: rest.taints, fields: new Map([...fields, ...(rest.fields ?? [])]), isList };
  }

  private test({ operator, parts }: Test): Value {
    const [left, right] = parts as [Term, Term | undefined];
    const first = this.evaluate(left);
    if (operator !== 'and' && operator !== 'or') return this.evaluate({ kind: 'sequence', steps: parts.slice(1) });
    const second = operator === 'and' ? this.choose(left, right, undefined) : this.choose(left, undefined, right);
    return operator === 'and' ? second : either(first, second);
  }

  /** The condition has been evaluated. */
  private choose(condition: Term, then: Term | undefined, otherwise: Term | undefined): Value {
    const starts = [this.copy(), this.state];
    const ends = [then, otherwise].map((branch, i) => {
      this.state = starts[i];
      for (const { place, change } of this.state ? proofsOf(condition, i === 0, this.evaluate) : [])
        this.update(place, change);
      const value = branch && this.evaluate(branch);
      return { value: this.state && value, state: this.state };
    });
    this.state = this.meet(ends[0]!.state, ends[1]!.state);
    return anyOf(ends.flatMap(({ value }) => value ?? []));
  }

  private loop(body: Term, repeats: boolean): Value {
    const outer = this.frame.broken;
    for (let round = 1; ; round++) {
      const before = repeats ? this.copy() : undefined;
      this.frame.broken = undefined;
      this.evaluate(body);
      this.state = this.meet(this.state, this.frame.broken);
      if (!repeats || round === MAX_ROUNDS || !addsTo(before, this.state)) break;
    }
    this.frame.broken = outer;
    return CLEAN;
  }

  /** A handler may start before the body has done anything, or after it has done all. */
  private attempt({ body, handlers, last }: Term & { kind: 'try' }): Value {
    const before = this.copy();
    this.evaluate(body);
    const failed = this.meet(before, this.copy());
    let after = this.state;
    for (const handler of handlers) {
      this.state = this.copy(failed);
      this.evaluate(handler);
      after = this.meet(after, this.state);
    }
    this.state = after ?? failed;
    this.evaluate(last);
    if (!after) this.state = undefined;
    return CLEAN;
  }

  private leave({ how, value: term, at }: Term & { kind: 'leave' }): Value {
    const { frame } = this;
    const value = this.evaluate(term);
    if (how === 'return' || how === 'yield') {
      if (how === 'return') frame.onReturn?.(value, at);
      const result = stepped(value, () => this.unit.step(at, 'returned'));
      frame.result = frame.result ? either(frame.result, result) : result;
    }
    if (how === 'return') frame.exit = this.meet(frame.exit, this.state);
    if (how === 'break') frame.broken = this.meet(frame.broken, this.state);
    if (how !== 'yield') this.state = undefined;
    return CLEAN;
  }

  private copy(state = this.state): State {
    this.spend(state?.size ?? 0);
    return state && new Map(state);
  }

  private meet(a: State, b: State): State {
    return meeting(a, b, this.globals);
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work > MAX_WORK) throw new TooMuchWork();
  }
}
