// What the evaluation of a call, a member or a store needs from the interpreter.
import type { FlowCall, FlowMember, FlowName, Routine, Term } from '../syntax/flow';
import type { FlowFile } from './flow-file';
import type { GuardContext, Refinement } from './guards';
import type { TaintState } from './state';
import type { TaintValue } from './taint';
import type { FlowTracer } from './tracer';

export interface CallInterpreter extends GuardContext {
  readonly flowFile: FlowFile;
  readonly tracer: FlowTracer;
  /** For each call of a workspace function, what a true and a false result prove. */
  readonly proofs: Map<FlowCall, (outcome: boolean) => Refinement[]>;
  state: TaintState;
  member(term: FlowMember, object: TaintValue): TaintValue;
  sourceValue(term: FlowMember | FlowName): TaintValue | undefined;
  enter(routine: Routine, args: readonly TaintValue[]): TaintValue;
  mutate(place: Term, change: (value: TaintValue) => TaintValue): void;
  refine(refinements: readonly Refinement[]): void;
}
