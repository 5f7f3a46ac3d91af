// Function summaries: what a function does with untrusted arguments, and how that is applied at a call.
//
// A summary is computed by interpreting the function with a placeholder taint for each untrusted parameter. Like any
// taint, the placeholder gathers sanitisers, preceding text and steps on its way, and it ends up in the result, in a
// mutated argument or at a sink. At a call, `CallBinding` replaces each placeholder with the taints of the real
// argument, so one summary serves every caller.
import { RECEIVER, type FlowParameter, type Routine } from '../syntax/flow';
import type { Constraint } from './constraints';
import type { EvaluatedArgument, Sink, CallSite } from './sinks';
import {
  ANY_KEY,
  CLEAN,
  continueThroughCall,
  fieldOf,
  flatten,
  mapTaints,
  mergeAll,
  mergeValues,
  withField,
  type FlowStep,
  type ParameterOrigin,
  type Taint,
  type TaintValue,
} from './taint';

/** Each taint in a summary either comes from a source in the function, or is a placeholder for an argument. */
export interface FunctionSummary {
  routine: Routine;
  result: TaintValue;
  /** The taints that the function adds to the objects that it is passed, by the parameter's position. */
  effects: Map<number, TaintValue>;
  /** The sinks that the function's parameters flow into. */
  reachedSinks: Map<string, { sink: Sink; taint: Taint }>;
  /** How many calls deep data was followed for it. It is infinite if that was cut short. */
  depth: number;
  /** The ids of the symbols that it uses, by itself or through a call, and that were no derived sources. */
  assumedClean: ReadonlySet<string>;
  /** What holds for the arguments, by position, if the function returns a true value, a false one, or any. */
  proofs: Record<Outcome, Map<number, Constraint>>;
  /** For a file's top-level code, its variables at the end. */
  variables: ReadonlyMap<string, TaintValue>;
}

export type Outcome = 'true' | 'false' | 'any';

/** What a summary is computed for: the positions of the untrusted arguments, and of those that are left out. */
export interface CallShape {
  tainted: readonly number[];
  absent: readonly number[];
}

export const RECEIVER_POSITION = -1;

export function variableAt({ parameters }: Routine, position: number): string {
  return parameters[position]?.name.variable ?? RECEIVER;
}

/** A rest parameter is a list or a map, which decides how it is spread into a further call. */
export function placeholderFor(parameter: number, declared?: FlowParameter): TaintValue {
  const origin = { parameter, path: [], isWhole: false };
  const taints = [{ origin, clearedKinds: 0, confidence: 1, textBefore: '', steps: [], isOwnAddress: true }];
  if (!declared?.isRest) return { taints };
  return declared.isRestByName ? { taints, fields: new Map() } : { taints, isList: true };
}

/** Matches the arguments of one call with the callee's parameters. Both maps are keyed by the parameter's position. */
export class CallBinding {
  readonly values = new Map<number, TaintValue>();
  /** Only the arguments that are a parameter's whole value, so not those that are spread or go to a rest parameter. */
  readonly arguments = new Map<number, EvaluatedArgument>();
  private readonly given = new Set<number>();

  constructor(
    private readonly parameters: readonly FlowParameter[],
    { args, receiver = CLEAN }: CallSite,
    /** The step at which data enters the function. */
    private readonly entering: FlowStep,
  ) {
    this.values.set(RECEIVER_POSITION, receiver);
    for (const [position, argument] of args.entries()) {
      if (argument.isSpread) this.spread(argument.value, position);
      else this.pass(argument, position);
    }
  }

  /** The positions of the parameters that count as false, because the call gives them nothing. */
  absent(): number[] {
    return this.parameters.flatMap(({ isEmptyByDefault }, position) =>
      isEmptyByDefault && !this.given.has(position) && !this.values.has(position) ? position : [],
    );
  }

  /** Returns a value of the summary with the caller's arguments in place of the placeholders. */
  apply(value: TaintValue): TaintValue {
    const passed = mergeAll(value.taints.filter(isPlaceholder).map((taint) => this.passedFor(taint)));
    const own = [...(value.fields ?? [])].map(([key, part]) => [key, this.apply(part)] as const);
    const fields = [...(passed.fields ?? []), ...own];
    return {
      taints: mergeValues({ taints: value.taints.filter((taint) => !isPlaceholder(taint)) }, { taints: passed.taints })
        .taints,
      fields: fields.length > 0 ? new Map(fields) : undefined,
      isList: value.isList ?? passed.isList,
      text: value.text,
    };
  }

  /** Returns the part of the caller's arguments that a placeholder stands for, continued through the callee. */
  passedFor(inner: Taint): TaintValue {
    const { parameter, path, isWhole } = inner.origin as ParameterOrigin;
    const part = path.reduce(fieldOf, this.values.get(parameter) ?? CLEAN);
    return mapTaints(isWhole ? flatten(part) : part, (taint) => continueThroughCall(taint, this.entering, inner));
  }

  private pass(argument: EvaluatedArgument, position: number): void {
    const { key, value } = argument;
    const index = key === undefined ? this.indexAt(position) : this.indexOf(key);
    const parameter = this.parameters[index];
    this.given.add(index);
    if (!parameter || parameter.isHarmless) return;
    if (parameter.isRest) {
      const collected = this.values.get(index) ?? { ...CLEAN, isList: key === undefined };
      this.values.set(index, withField(collected, key ?? String(position - index), value));
    } else {
      this.arguments.set(index, argument);
      this.values.set(index, value);
    }
  }

  /** A list is spread by position, and a mapping by name. */
  private spread(value: TaintValue, position: number): void {
    for (const [index, { name, isRest }] of this.parameters.entries()) {
      if (index < position || this.arguments.has(index)) continue;
      const key = value.isList ? String(index - position) : value.fields ? name.name : ANY_KEY;
      this.values.set(index, mergeValues(this.values.get(index) ?? CLEAN, isRest ? value : fieldOf(value, key)));
    }
  }

  private indexAt(position: number): number {
    const rest = this.parameters.findIndex(({ isRest }) => isRest);
    return rest < 0 ? position : Math.min(position, rest);
  }

  private indexOf(key: string): number {
    const index = this.parameters.findIndex(({ name }) => name.name === key);
    return index < 0 ? this.parameters.findLastIndex(({ isRest }) => isRest) : index;
  }
}

function isPlaceholder({ origin }: Taint): boolean {
  return typeof origin !== 'string';
}
