// The taint analysis of a workspace: it finds where untrusted data flows from a source, such as a request, to a sink,
// such as a query.
//
// It runs in rounds. The first interprets every function of the files that may have a source (interpreter.ts). When
// tainted data is passed to a function of the workspace, that function is interpreted once with placeholders for the
// tainted parameters. The result is a summary (summaries.ts), which is cached and applied at each such call. A function
// that returns untrusted data without being passed any, or a variable that holds some, is a derived source. The next
// round interprets the files that use the new derived sources. `maxDepth` limits both the number of further rounds and
// the depth of the calls that data is followed into.
import { groupBy } from '../base/collections';
import type { Graph } from '../graph/graph';
import type { GraphSymbol } from '../graph/model';
import { overridesOf } from '../graph/queries/dispatch';
import { isCallable } from '../graph/symbol-kinds';
import { RECEIVER, type Routine } from '../syntax/flow';
import type { Constraint } from './constraints';
import { DocumentSinks } from './document-sinks';
import type { FlowFile } from './flow-file';
import { FileNeeded, type FlowFiles } from './flow-files';
import { Interpreter, TooMuchWork } from './interpreter';
import type { ScannedFile } from './scanned-file';
import { proofsIn } from './proofs';
import { valueFromUnknownCaller, type Sources } from './sources';
import type { TaintState } from './state';
import { RECEIVER_POSITION, placeholderFor, type CallShape, type FunctionSummary } from './summaries';
import { ABSENT, CLEAN, allTaints, isTainted, type TaintValue } from './taint';
import { FlowTracer, type AnalysisContext } from './tracer';
import type { ScanReport } from './vulnerabilities';

/** A remaining depth at which code is only evaluated: no call is followed, and nothing is reported. */
const EVALUATE_ONLY = -1;

export class TaintAnalysis implements AnalysisContext {
  readonly documents: DocumentSinks;
  readonly derivedSources = new Map<string, FunctionSummary>();
  private readonly summaries = new Map<Routine, Map<string, FunctionSummary>>();
  private readonly globals = new Map<FlowFile, ReadonlyMap<string, TaintValue>>();
  /** The functions whose summaries are being computed, outermost first. */
  private readonly active: Routine[] = [];
  private readonly implementations = new Map<string, GraphSymbol[]>();

  constructor(
    private readonly graph: Graph,
    private readonly flowFiles: FlowFiles,
    readonly sources: Sources,
    readonly report: ScanReport,
    private readonly maxDepth: number,
    readonly threshold: number,
    /** In a scan of a single file, that file. Its callers are not looked at, so all parameters are untrusted. */
    private readonly singleFile: string | undefined,
  ) {
    this.documents = new DocumentSinks(graph);
  }

  /**
   * Starts in the files `start`, and goes on only in files that `isWanted` accepts. Awaits `shouldContinue` before each
   * function, and if that returns false, returns the files that were not finished.
   */
  async run(
    start: readonly string[],
    isWanted: (file: string) => boolean,
    shouldContinue: () => Promise<boolean>,
  ): Promise<string[]> {
    let files = start;
    let places: Map<string, { offset: number }[]> | undefined;
    for (let round = 0; files.length > 0; round++) {
      const found = new Map<GraphSymbol, FunctionSummary>();
      for (const [done, file] of files.entries()) {
        if (!(await this.runFile(file, places?.get(file), found, shouldContinue))) return files.slice(done);
      }
      const newSources = [...found].filter(([{ id }]) => !this.derivedSources.has(id));
      const users = newSources.flatMap(([symbol]) => this.usersOf(symbol)).filter(({ file }) => isWanted(file));
      if (round === this.maxDepth) {
        for (const { file, line } of users)
          this.report.addCutoff({
            file,
            line,
            reason: 'Data that this call returns was not followed, since it lies beyond max_depth.',
          });
        break;
      }
      for (const [{ id }, summary] of newSources) this.derivedSources.set(id, summary);
      this.forgetSummariesThatUse(newSources.map(([{ id }]) => id));
      places = groupBy(users, ({ file }) => file);
      files = [...places.keys()].sort();
    }
    return [];
  }

  flowFileOf(file: string): FlowFile | undefined {
    return this.flowFiles.get(file);
  }

  argumentsOfUnknownCaller(flowFile: FlowFile, { parameters }: Routine): TaintValue[] {
    return flowFile.file === this.singleFile ? parameters.map((each) => valueFromUnknownCaller(flowFile, each)) : [];
  }

  implementationsOf(declared: GraphSymbol): GraphSymbol[] {
    if (!isCallable(declared)) return [];
    if (!this.implementations.has(declared.id)) {
      const overrides = overridesOf(this.graph, declared).map(({ symbol }) => symbol);
      const outsideTests = overrides.filter(({ file }) => this.graph.file(file)?.sourceKind !== 'test');
      this.implementations.set(declared.id, [declared, ...outsideTests]);
    }
    return this.implementations.get(declared.id)!;
  }

  /**
   * A summary that was not cut short serves every call that has as much depth left. For any other the remaining depth is
   * part of the cache key. That ends recursion, and no result depends on the order of calls.
   */
  summaryOf(
    flowFile: FlowFile,
    routine: Routine,
    { tainted, absent }: CallShape,
    remainingDepth: number,
  ): FunctionSummary {
    const known = this.summaries.get(routine) ?? new Map<string, FunctionSummary>();
    this.summaries.set(routine, known);
    const key = `${tainted.join()}/${absent.join()}`;
    const keyIfCut = `${remainingDepth} ${key}`;
    const whole = known.get(key);
    const cached = whole && whole.depth <= remainingDepth ? whole : known.get(keyIfCut);
    if (cached) return cached;
    const valueAt = (position: number): TaintValue =>
      tainted.includes(position)
        ? placeholderFor(position, routine.parameters[position])
        : absent.includes(position)
          ? ABSENT
          : CLEAN;
    const args = routine.parameters.map((_, position) => valueAt(position));
    const summary = this.whileIn(routine, () =>
      this.summarise(flowFile, routine, remainingDepth, args, valueAt(RECEIVER_POSITION), tainted),
    );
    known.set(summary.depth <= remainingDepth ? key : keyIfCut, summary);
    return summary;
  }

  isWorthFollowing(value: TaintValue): boolean {
    return isTainted(value) && allTaints(value).some(({ confidence }) => confidence >= this.threshold);
  }

  isInRecursion(): boolean {
    return new Set(this.active).size < this.active.length;
  }

  addCutoff(flowFile: ScannedFile, at: number, reason: string): void {
    this.report.addCutoff({ file: flowFile.file, line: flowFile.step(at, '').line, reason });
  }

  /**
   * Interprets a file's top-level code and its outermost functions, and adds the derived sources among them to `found`.
   * If `places` are given, only the functions around them are run. Returns false if it was stopped.
   */
  private async runFile(
    file: string,
    places: readonly { offset: number }[] | undefined,
    found: Map<GraphSymbol, FunctionSummary>,
    shouldContinue: () => Promise<boolean>,
  ): Promise<boolean> {
    const flowFile = await this.flowFiles.read(file);
    const [top] = flowFile?.program.routines ?? [];
    if (!flowFile || !top) return true;
    // Only the first such place in a file is reported.
    for (const at of flowFile.program.skipped.slice(0, 1))
      this.addCutoff(flowFile, at, 'Code that is nested too deeply was left out.');
    const isAround = ({ start, end }: Routine, offset: number): boolean => start <= offset && offset < end;
    // Any function may read what the top-level code stores.
    const isInFunctions = places?.every(({ offset }) => top.inner.some((each) => isAround(each, offset)));
    const chosen = top.inner.filter((each) => places?.some(({ offset }) => isAround(each, offset)));
    for (const routine of isInFunctions ? chosen : [top, ...top.inner]) {
      if (!(await shouldContinue())) return false;
      const args = this.argumentsOfUnknownCaller(flowFile, routine);
      const summary = await this.withNeededFiles(() => this.summarise(flowFile, routine, this.maxDepth, args, CLEAN));
      for (const [symbol, sourceSummary] of this.derivedSourcesIn(flowFile, summary, args.length > 0))
        found.set(symbol, sourceSummary);
    }
    return true;
  }

  /**
   * Returns the derived sources that a summary shows: the tainted variables of top-level code, or the function itself.
   * A function whose parameters were assumed to be untrusted is none, since it may only return what it was passed.
   */
  private derivedSourcesIn(
    flowFile: FlowFile,
    summary: FunctionSummary,
    hadParameters: boolean,
  ): [GraphSymbol, FunctionSummary][] {
    const { routine, result, effects, variables } = summary;
    if (routine.depth === 0) {
      return this.graph.symbolsIn(flowFile.file).flatMap((symbol): [GraphSymbol, FunctionSummary][] => {
        const value = symbol.kind === 'variable' ? variables.get(symbol.name) : undefined;
        return value && this.isWorthFollowing(value) ? [[symbol, { ...summary, result: value }]] : [];
      });
    }
    const symbol =
      !hadParameters &&
      [result, ...effects.values()].some((each) => this.isWorthFollowing(each)) &&
      flowFile.functionAt(routine.start);
    return symbol && flowFile.routineOf(symbol) === routine ? [[symbol, summary]] : [];
  }

  /** Returns the places that call or read a symbol, including the calls of a method that it overrides. */
  private usersOf(symbol: GraphSymbol): { file: string; line: number; offset: number }[] {
    const overridden = this.graph.referencesFrom(symbol.id).filter(({ type }) => type === 'overrides');
    const references = [symbol.id, ...overridden.map(({ target }) => target)].flatMap((id) =>
      this.graph.referencesTo(id),
    );
    // A function that is only named may be a dependency, whose result a framework passes to a handler.
    return references.filter(({ type }) => type === 'calls' || type === 'uses');
  }

  /** A cached summary has taken a symbol to be clean if that was no derived source yet. */
  private forgetSummariesThatUse(ids: string[]): void {
    for (const known of this.summaries.values()) {
      for (const [key, { assumedClean }] of known) if (ids.some((id) => assumedClean.has(id))) known.delete(key);
    }
  }

  private whileIn<T>(routine: Routine, compute: () => T): T {
    this.active.push(routine);
    try {
      return compute();
    } finally {
      this.active.pop();
    }
  }

  /** Parsing is asynchronous and the interpreter is not, so it is restarted whenever it needs a file that is unread. */
  private async withNeededFiles<T>(compute: () => T): Promise<T> {
    for (;;) {
      try {
        return compute();
      } catch (error) {
        if (!(error instanceof FileNeeded)) throw error;
        await this.flowFiles.read(error.file);
      }
    }
  }

  private summarise(
    flowFile: FlowFile,
    routine: Routine,
    remainingDepth: number,
    args: readonly TaintValue[],
    receiver: TaintValue,
    placeholders: readonly number[] = [],
  ): FunctionSummary {
    const tracer = new FlowTracer(this, remainingDepth);
    const interpreter = new Interpreter(flowFile, tracer, routine.depth === 0 ? new Map() : this.globalsOf(flowFile));
    interpreter.state?.set(RECEIVER, receiver);
    if (placeholders.length > 0) interpreter.exits = new Map();
    let result = CLEAN;
    try {
      result = interpreter.enter(routine, args);
    } catch (error) {
      // A `RangeError` is a stack overflow.
      if (!(error instanceof TooMuchWork) && !(error instanceof RangeError)) throw error;
      interpreter.exits = undefined;
      this.addCutoff(flowFile, routine.start, 'The code that starts here is too large to follow to its end.');
    }
    const variables = interpreter.state ?? new Map<string, TaintValue>();
    const effects = new Map<number, TaintValue>();
    for (const [i, variable] of [RECEIVER, ...routine.parameters.map(({ name }) => name.variable)].entries()) {
      const value = variables.get(variable) ?? CLEAN;
      // A parameter that was reassigned may no longer be the caller's object. `i - 1` gives the receiver position -1.
      if (interpreter.mutated.has(variable) && !interpreter.reassigned.has(variable) && isTainted(value))
        effects.set(i - 1, value);
    }
    const proven = (state: TaintState): Map<number, Constraint> =>
      proofsIn(state, routine, placeholders, interpreter.reassigned);
    const [ifTrue, ifFalse] = [true, false].map((outcome) => interpreter.exits?.get(outcome));
    return {
      routine,
      depth: tracer.depth,
      assumedClean: tracer.assumedClean,
      proofs: { true: proven(ifTrue), false: proven(ifFalse), any: proven(interpreter.exits && interpreter.state) },
      result,
      effects,
      reachedSinks: tracer.reachedSinks,
      variables: routine.depth === 0 ? variables : new Map(),
    };
  }

  /** The values of a file's top-level variables: its constants, and what it reads directly from sources. */
  private globalsOf(flowFile: FlowFile): ReadonlyMap<string, TaintValue> {
    if (!this.globals.has(flowFile))
      this.globals.set(
        flowFile,
        this.summarise(flowFile, flowFile.program.routines[0]!, EVALUATE_ONLY, [], CLEAN).variables,
      );
    return this.globals.get(flowFile)!;
  }
}
