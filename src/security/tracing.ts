// Follows data through one function, and through the summaries of those that it calls.
import type { GraphSymbol } from '../graph/model';
import type { Routine } from '../syntax/flow';
import type { Analysis } from './analysis';
import { canHarm, patternsIn, sinksIn, taintsReaching, type Given, type Sink, type Use } from './sinks';
import { handlerRulesOf, requestValue } from './sources';
import { Binding, RECEIVER_POSITION, type Summary } from './summaries';
import {
  ANY_KEY,
  CLEAN,
  NEEDS_OBJECT,
  byStrength,
  doubted,
  isTainted,
  keyOf,
  partOf,
  stepped,
  withPart,
} from './taint';
import type { Value } from './taint';
import type { Unit } from './unit';

/** An interface may have hundreds, and each would be traced at each call. */
const MAX_OVERRIDES = 12;
/** The call may go to another implementation. */
const THROUGH_OVERRIDE = 0.9;
/** A decorator or a later hook may change what a handler returns. */
const AS_RESPONSE = 0.9;
/** A function that reaches more sinks than this from its parameters is reported at the first. */
const MAX_REACHED = 64;

export interface Outcome {
  result: Value;
  /** What is added to each argument, or with none to the receiver. */
  effects: [Given | undefined, Value][];
}

export class Tracing {
  readonly reached: Summary['reached'] = new Map();

  constructor(
    readonly analysis: Analysis,
    /** How many more calls data may be followed into. Below 0 nothing is followed or reported. */
    readonly remaining: number,
  ) {}

  /** The parameters' values, given those that a caller passes. */
  entering(
    unit: Unit,
    routine: Routine,
    given: readonly Value[],
  ): { values: Value[]; onReturn?: (value: Value, at: number) => void } {
    const handlers = handlerRulesOf(unit, routine);
    const values = routine.parameters.map((parameter, i) => {
      return parameter.isHarmless ? CLEAN : (requestValue(unit, routine, parameter, handlers) ?? given[i] ?? CLEAN);
    });
    const returns = handlers.find((each) => each.returns)?.returns;
    if (!returns) return { values };
    const onReturn = (value: Value, at: number): void => {
      // A status may follow the page, and an object is sent as JSON.
      const { taints } = value.isList ? partOf(value, '0') : value;
      const texts = taints.filter(({ cleared, before }) => cleared & NEEDS_OBJECT && before.startsWith(returns.prefix));
      const rule = { match: '', kind: returns.kind, confidence: AS_RESPONSE };
      const unprefixed = texts.map((each) => ({ ...each, before: each.before.slice(returns.prefix.length) }));
      this.reach({ rule, unit, at, name: "the handler's response" }, { taints: unprefixed });
    };
    return { values, onReturn };
  }

  /** The untrusted value of a variable or a property that is declared elsewhere. */
  sharedValueAt(unit: Unit, at: number): Value | undefined {
    if (this.analysis.yielding.size === 0 || this.remaining < 0) return undefined;
    const symbols = unit.symbolsAt(at, 'uses').filter(({ kind }) => kind !== 'function' && kind !== 'constructor');
    return symbols.map(({ id }) => this.analysis.yielding.get(id)?.result).find(Boolean);
  }

  /** Reports what is wrong with a use, and tells whether it is a sink. */
  check(unit: Unit, use: Use): boolean {
    if (this.remaining < 0) return false;
    for (const { kind, confidence = 1 } of patternsIn(use, unit)) {
      this.analysis.report.addPattern({ unit, at: use.at, name: use.name, kind, confidence });
    }
    const isOwn = !use.isAssignment && unit.symbolsAt(use.at, 'calls').length > 0;
    const sinks = sinksIn(use, unit).filter(({ sink }) => !(isOwn && sink.rule.needsSqlText));
    for (const { sink, value } of sinks) this.reach(sink, value);
    return sinks.some(({ sink }) => !sink.rule.needsSqlText);
  }

  /** One outcome for each function of the workspace that may be called. */
  call(unit: Unit, use: Use): Outcome[] {
    if (this.remaining < 0) return [];
    return unit.symbolsAt(use.at, 'calls').flatMap((declared) => {
      if (declared.kind === 'class') return [{ result: recordOf(use.given), effects: [] }];
      return this.followed(unit, use, declared).flatMap((symbol) => {
        const given = use.given.map((each) => ({ ...each, value: doubted(each.value, THROUGH_OVERRIDE) }));
        return this.callFunction(unit, symbol === declared ? use : { ...use, given }, symbol) ?? [];
      });
    });
  }

  /** A method and its first overrides. */
  private followed(unit: Unit, use: Use, declared: GraphSymbol): GraphSymbol[] {
    const all = this.analysis.implementationsOf(declared);
    if (all.length > MAX_OVERRIDES + 1 && carriesData(use))
      this.analysis.cut(
        unit,
        use.at,
        `Data was followed into ${MAX_OVERRIDES} of this method's ${all.length - 1} overrides.`,
      );
    return all.slice(0, MAX_OVERRIDES + 1);
  }

  private callFunction(unit: Unit, use: Use, symbol: GraphSymbol): Outcome | undefined {
    const { analysis } = this;
    const nothing: Outcome = { result: CLEAN, effects: [] };
    const hasData = carriesData(use);
    if (!hasData && !analysis.yielding.has(symbol.id)) return nothing;
    if (hasData && this.remaining === 0) {
      analysis.cut(unit, use.at, 'Data was not followed into this call, which lies beyond max_depth.');
      return nothing;
    }
    const callee = analysis.unitOf(symbol.file);
    const routine = callee?.routineOf(symbol);
    if (!callee || !routine) return undefined;

    const binding = new Binding(routine.parameters, use, unit.step(use.at, `passed to ${symbol.qualifiedName}`));
    const tainted = [...binding.values].flatMap(([position, value]) => (isTainted(value) ? position : []));
    const summary =
      tainted.length > 0
        ? analysis.summaryOf(callee, routine, tainted, this.remaining - 1)
        : analysis.yielding.get(symbol.id);
    if (!summary) return nothing;
    for (const { sink, taint } of summary.reached.values()) this.reach(sink, binding.passedFor(taint));
    const applied = (value: Value): Value =>
      stepped(binding.apply(value), () => unit.step(use.at, `comes back from ${symbol.qualifiedName}`));
    const made = symbol.kind === 'constructor' || !use.receiver ? summary.effects.get(RECEIVER_POSITION) : undefined;
    const effects = [...summary.effects].filter(
      ([position]) => position === RECEIVER_POSITION || binding.arguments.has(position),
    );
    return {
      result: applied(made && !isTainted(summary.result) ? made : summary.result),
      effects: effects.map(([position, value]) => [binding.arguments.get(position), applied(value)]),
    };
  }

  private reach(sink: Sink, value: Value): void {
    for (const taint of taintsReaching(sink, value)) {
      if (typeof taint.origin === 'string') {
        if (canHarm(sink, taint)) this.analysis.report.addFlow(sink, taint);
        continue;
      }
      const key = `${sink.unit.file} ${sink.at} ${sink.rule.kind} ${sink.rule.needsSqlText} ${keyOf(taint)}`;
      const known = this.reached.get(key);
      if (known ? byStrength(taint, known.taint) < 0 : this.reached.size < MAX_REACHED)
        this.reached.set(key, { sink, taint });
    }
  }
}

/** A class without a constructor of its own, such as a record, keeps what it is given. */
function recordOf(given: readonly Given[]): Value {
  return given.reduce((record: Value, { key, value }) => withPart(record, key ?? ANY_KEY, value), CLEAN);
}

function carriesData({ receiver = CLEAN, given }: Use): boolean {
  return isTainted(receiver) || given.some(({ value }) => isTainted(value));
}
