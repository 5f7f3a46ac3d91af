// The part of the taint analysis that looks beyond the function being interpreted: it checks sinks, and follows calls
// into the workspace by applying the callees' summaries. There is one tracer for each summary that is computed.
import type { GraphSymbol } from '../graph/model';
import type { FlowCall, FlowParameter, Routine } from '../syntax/flow';
import { calleeNameOf } from './callee';
import { constrain, type Constraint } from './constraints';
import type { DocumentSinks } from './document-sinks';
import { withObjectsBound } from './declared-types';
import type { FlowFile } from './flow-file';
import { resultSites, type Return } from './results';
import type { ScannedFile } from './scanned-file';
import {
  canHarm,
  patternsIn,
  rulesAt,
  sinksIn,
  takenBy,
  taintsReaching,
  type EvaluatedArgument,
  type Sink,
  type CallSite,
} from './sinks';
import { neverReturns } from './proofs';
import type { Sources } from './sources';
import { CallBinding, RECEIVER_POSITION, type CallShape, type FunctionSummary, type Outcome } from './summaries';
import {
  ANY_KEY,
  byStrength,
  CLEAN,
  fieldOf,
  isTainted,
  keyOf,
  mergeAll,
  NEEDS_OBJECT,
  scaleConfidence,
  withField,
  withStep,
  type FlowStep,
  type TaintValue,
} from './taint';
import type { ScanReport } from './vulnerabilities';

/** An interface's method may have hundreds of overrides, and each would be traced at each call. */
const MAX_OVERRIDES = 12;
/** The factor on confidence for data that is followed into an override, since the call may go to another one. */
const OVERRIDE_CONFIDENCE = 0.9;
/** The confidence that a handler's result is the response. A decorator or a later hook may change it. */
const RESPONSE_CONFIDENCE = 0.9;
/** The number of flows from parameters to sinks that a summary keeps. */
const MAX_REACHED_SINKS = 1000;

const THROWS = /abort|fail|raise|throw|deny|reject|refuse|forbid|bail|error|bad_?request|not_?found/i;

/** What a tracer needs from the analysis of the whole workspace. */
export interface AnalysisContext {
  readonly report: ScanReport;
  readonly sources: Sources;
  readonly documents: DocumentSinks;
  /** The summary of each symbol that yields untrusted data without being passed any, by the symbol's id. */
  readonly derivedSources: ReadonlyMap<string, FunctionSummary>;
  /** Throws `FileNeeded` if the file has not been read yet. */
  flowFileOf(file: string): FlowFile | undefined;
  /** The arguments to assume for a function when no particular call of it is being followed. */
  argumentsOfUnknownCaller(flowFile: FlowFile, routine: Routine): TaintValue[];
  /** A function, followed by its overrides outside tests. */
  implementationsOf(declared: GraphSymbol): GraphSymbol[];
  /** Summarises a function for all calls of one shape. */
  summaryOf(flowFile: FlowFile, routine: Routine, shape: CallShape, remainingDepth: number): FunctionSummary;
  /** Data that is less sure than the threshold is not followed out of its function. */
  isWorthFollowing(value: TaintValue): boolean;
  isInRecursion(): boolean;
  /** Records that the scan stopped short at an offset. */
  addCutoff(flowFile: ScannedFile, at: number, reason: string): void;
}

export interface CallOutcome {
  result: TaintValue;
  /** The taints that the call adds to each argument. Undefined in place of an argument stands for the receiver. */
  effects: [EvaluatedArgument | undefined, TaintValue][];
  /** What each outcome of the call proves about its arguments, which are given likewise. */
  proofs?: (outcome: Outcome) => [EvaluatedArgument | undefined, Constraint][];
}

export class FlowTracer {
  readonly reachedSinks: FunctionSummary['reachedSinks'] = new Map();
  readonly assumedClean = new Set<string>();
  depth: FunctionSummary['depth'] = 0;

  constructor(
    readonly analysis: AnalysisContext,
    /** The call depth that is left for following data. Below 0 nothing is followed or reported. */
    readonly remainingDepth: number,
  ) {}

  /**
   * Returns the values of a function's parameters, given a caller's arguments. If the function is a request handler
   * whose result is a sink, `onReturn` checks each value that it returns.
   */
  parameterValues(
    flowFile: FlowFile,
    routine: Routine,
    args: readonly TaintValue[],
  ): { values: TaintValue[]; onReturn?: (value: TaintValue, at: number) => void } {
    const { sources } = this.analysis;
    const values = routine.parameters.map((parameter, i) => {
      if (parameter.isHarmless) return CLEAN;
      return (
        sources.valueOfParameter(flowFile, routine, parameter) ??
        this.injectedValue(flowFile, parameter) ??
        args[i] ??
        CLEAN
      );
    });
    const returns = sources.handlers.of(flowFile, routine).rules.find((each) => each.returns)?.returns;
    if (!returns) return { values };
    const onReturn = (value: TaintValue, at: number): void => {
      // In `return page, 404` the page comes first. Only text is a risk, since an object is sent as JSON.
      const { taints } = value.isList ? fieldOf(value, '0') : value;
      const texts = taints.filter(
        ({ clearedKinds, textBefore }) => clearedKinds & NEEDS_OBJECT && textBefore.startsWith(returns.prefix),
      );
      const rule = { match: '', kind: returns.kind, confidence: RESPONSE_CONFIDENCE };
      const unprefixed = texts.map((each) => ({ ...each, textBefore: each.textBefore.slice(returns.prefix.length) }));
      this.flowInto({ rule, flowFile, at, name: "the handler's response" }, { taints: unprefixed });
    };
    return { values, onReturn };
  }

  /** The result of a dependency that a parameter's declaration names, as in `path = Depends(chosen_path)`. */
  private injectedValue({ file }: FlowFile, { span, declared }: FlowParameter): TaintValue | undefined {
    const { sources } = this.analysis;
    if (!span || declared.trim() === '') return undefined;
    return sources.declarations
      .functionsNamedIn(file, span)
      .map(({ id }) => this.derivedSource(id)?.result)
      .find(Boolean);
  }

  /** The value of the variable or property that is used at an offset, if that symbol is a derived source. */
  derivedSourceAt(flowFile: FlowFile, at: number): TaintValue | undefined {
    if (this.remainingDepth < 0) return undefined;
    const symbols = flowFile.symbolsAt(at, 'uses').filter(({ kind }) => kind !== 'function' && kind !== 'constructor');
    return symbols.map(({ id }) => this.derivedSource(id)?.result).find(Boolean);
  }

  /** Reports the unsafe patterns at a call site and the flows into it. Returns whether it is a known sink. */
  check(flowFile: FlowFile, site: CallSite): boolean {
    if (this.remainingDepth < 0) return false;
    for (const { kind, confidence = 1 } of patternsIn(site, flowFile)) {
      this.analysis.report.addPattern({ flowFile, at: site.at, name: site.name, kind, confidence });
    }
    // A rule with `needsSqlText` only guesses by the method's name. It is dropped if the callee's code can be followed.
    const callsWorkspace = !site.isAssignment && flowFile.symbolsAt(site.at, 'calls').length > 0;
    const sinks = sinksIn(site, flowFile).filter(({ sink }) => !(callsWorkspace && sink.rule.needsSqlText));
    for (const { sink, value } of sinks) this.flowInto(sink, value);
    for (const { sink, value } of this.analysis.documents.behind(site, flowFile))
      this.flowInto(sink, value, flowFile.step(site.at, ''));
    return sinks.some(({ sink }) => !sink.rule.needsSqlText);
  }

  /** Checks what a function returns, if a framework sends it, or gives it to a template or a component. */
  checkResult(flowFile: FlowFile, result: Return): void {
    if (this.remainingDepth < 0 || (result.routine.decorators.length === 0 && !isTainted(result.value))) return;
    for (const site of resultSites(flowFile, result)) {
      this.check(flowFile, site);
      for (const rule of rulesAt(site)) {
        const { file, prop = '' } = rule.template?.component ?? {};
        const component = file && flowFile.graph.symbolsIn(file(flowFile.file))[0];
        const props = {
          ...site.args[0]!,
          key: undefined,
          value: withField(CLEAN, prop, mergeAll(takenBy(rule, site))),
        };
        if (component) this.callFunction(flowFile, { ...site, args: [props] }, component);
      }
    }
  }

  /** Returns one outcome for each function of the workspace that the site may call. */
  call(flowFile: FlowFile, site: CallSite, callees = flowFile.symbolsAt(site.at, 'calls')): CallOutcome[] {
    if (this.remainingDepth < 0) return [];
    return callees.flatMap((declared) => {
      if (declared.kind === 'class' || declared.kind === 'enum')
        return [{ result: this.instanceOf(declared, site), effects: [] }];
      return this.implementationsToFollow(flowFile, site, declared).flatMap((symbol) => {
        const args = site.args.map((each) => ({ ...each, value: scaleConfidence(each.value, OVERRIDE_CONFIDENCE) }));
        return this.callFunction(flowFile, symbol === declared ? site : { ...site, args }, symbol) ?? [];
      });
    });
  }

  /** Whether a call is to a function of the workspace that only throws. Only functions with a telling name are read. */
  alwaysThrows(flowFile: FlowFile, call: FlowCall): boolean {
    const isLikely = this.remainingDepth >= 0 && THROWS.test(calleeNameOf(call));
    const [symbol, other] = isLikely ? flowFile.symbolsAt(call.at, 'calls') : [];
    const callee = symbol && !other ? this.analysis.flowFileOf(symbol.file) : undefined;
    const routine = callee?.routineOf(symbol!);
    return routine !== undefined && neverReturns(callee!, routine);
  }

  /** A model checks what it is made from, and an enumeration gives one of its own members. */
  private instanceOf(type: GraphSymbol, { args }: CallSite): TaintValue {
    const record = recordOf(args);
    const isChecked = isTainted(record) && args.every(({ key, isSpread }) => key !== undefined || isSpread);
    const declared = isTainted(record) && this.analysis.sources.declarations.of(type);
    return declared && (isChecked || !declared.fields) ? constrain(record, declared) : record;
  }

  /** Returns a method and as many of its overrides as the limit allows. */
  private implementationsToFollow(flowFile: FlowFile, site: CallSite, declared: GraphSymbol): GraphSymbol[] {
    const all = this.analysis.implementationsOf(declared);
    if (all.length > MAX_OVERRIDES + 1 && inputsOf(site).some(isTainted))
      this.analysis.addCutoff(
        flowFile,
        site.at,
        `Data was followed into ${MAX_OVERRIDES} of this method's ${all.length - 1} overrides.`,
      );
    return all.slice(0, MAX_OVERRIDES + 1);
  }

  private callFunction(flowFile: FlowFile, site: CallSite, symbol: GraphSymbol): CallOutcome | undefined {
    const { analysis } = this;
    const nothing: CallOutcome = { result: CLEAN, effects: [] };
    const hasTaint = inputsOf(site).some((each) => analysis.isWorthFollowing(each));
    if (!hasTaint && !this.derivedSource(symbol.id)) return nothing;
    if (hasTaint && this.remainingDepth === 0) {
      // A recursion always uses up the depth, by which time its code has been followed.
      if (!analysis.isInRecursion())
        analysis.addCutoff(flowFile, site.at, 'Data was not followed into this call, which lies beyond max_depth.');
      this.depth = Infinity;
      return nothing;
    }
    const callee = analysis.flowFileOf(symbol.file);
    const routine = callee?.routineOf(symbol);
    if (!callee || !routine) return undefined;

    const entering = flowFile.step(site.at, `passed to ${symbol.qualifiedName}`);
    const args = withObjectsBound(flowFile, site.args, routine);
    const binding = new CallBinding(routine.parameters, { ...site, args }, entering);
    const tainted = [...binding.values].flatMap(([position, value]) =>
      analysis.isWorthFollowing(value) ? position : [],
    );
    // A function that calls itself over a tree multiplies the paths in its summary at each level, so one level is followed.
    const isRecursive = flowFile.functionAt(site.at)?.id === symbol.id;
    const remainingDepth = isRecursive ? 0 : this.remainingDepth - 1;
    const summary =
      tainted.length > 0
        ? analysis.summaryOf(callee, routine, { tainted, absent: binding.absent() }, remainingDepth)
        : this.derivedSource(symbol.id);
    if (!summary) return nothing;
    if (tainted.length > 0) this.includeCallee(summary);
    for (const { sink, taint } of summary.reachedSinks.values())
      this.flowInto(sink, binding.passedFor(taint), entering);
    const atCallSite = (value: TaintValue): TaintValue =>
      withStep(binding.apply(value), () => flowFile.step(site.at, `comes back from ${symbol.qualifiedName}`));
    // A constructor returns nothing, so the result of its call is what it stored in the receiver.
    const constructed =
      symbol.kind === 'constructor' || !site.receiver ? summary.effects.get(RECEIVER_POSITION) : undefined;
    const isPassed = ([position]: [number, unknown]): boolean =>
      position === RECEIVER_POSITION || binding.arguments.has(position);
    const effects = [...summary.effects].filter(isPassed);
    return {
      result: atCallSite(constructed && !isTainted(summary.result) ? constructed : summary.result),
      effects: effects.map(([position, value]) => [binding.arguments.get(position), atCallSite(value)]),
      proofs: (outcome) =>
        [...summary.proofs[outcome]]
          .filter(isPassed)
          .map(([position, proof]) => [binding.arguments.get(position), proof]),
    };
  }

  private includeCallee({ depth, assumedClean }: FunctionSummary): void {
    this.depth = Math.max(this.depth, depth + 1);
    for (const id of assumedClean) this.assumedClean.add(id);
  }

  private derivedSource(id: string): FunctionSummary | undefined {
    const summary = this.analysis.derivedSources.get(id);
    if (!summary) this.assumedClean.add(id);
    return summary;
  }

  /** Reports a taint from a real source. A placeholder goes into the summary, for each caller to check. */
  private flowInto(sink: Sink, value: TaintValue, entry?: FlowStep): void {
    for (const taint of taintsReaching(sink, value)) {
      if (typeof taint.origin === 'string') {
        if (canHarm(sink, taint)) this.analysis.report.addFlow(sink, taint, entry ?? sink.flowFile.step(sink.at, ''));
        continue;
      }
      const key = `${sink.flowFile.file} ${sink.at} ${sink.rule.kind} ${sink.rule.needsSqlText} ${sink.rule.after} ${keyOf(taint)}`;
      const known = this.reachedSinks.get(key);
      if (!known && this.reachedSinks.size >= MAX_REACHED_SINKS)
        this.analysis.addCutoff(sink.flowFile, sink.at, 'Data reaches this place in too many ways to follow them all.');
      else if (!known || byStrength(taint, known.taint) < 0) this.reachedSinks.set(key, { sink, taint });
    }
  }
}

/** An instance of a class without its own constructor, such as a record, is taken to store its arguments. */
function recordOf(args: readonly EvaluatedArgument[]): TaintValue {
  return args.reduce((record: TaintValue, { key, value }) => withField(record, key ?? ANY_KEY, value), CLEAN);
}

function inputsOf({ receiver = CLEAN, args }: CallSite): TaintValue[] {
  return [receiver, ...args.map(({ value }) => value)];
}
