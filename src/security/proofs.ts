// What a function proves about its arguments: by returning true, by returning false, or by returning at all.
import { childrenOf, type Routine, type Term } from '../syntax/flow';
import { calleeNameOf } from './callee';
import { UNCONSTRAINED, constraintShownBy, type Constraint } from './constraints';
import type { FlowFile } from './flow-file';
import { isFalseLiteral } from './guards';
import type { TaintState } from './state';
import { variableAt } from './summaries';
import { CLEAN, type TaintValue } from './taint';

/** The names of errors and of what makes them. A function that reports a failure by its result returns one of these. */
const ERROR = /^(err|Err[A-Z]\w*|New|Errorf|\w*(Error|Exception))$/;

/** Whether a returned term may count as true, as false, or as either. */
export function outcomesOf(term: Term, { text }: TaintValue): boolean[] {
  if (isFalseLiteral(term) || (term.kind === 'sequence' && term.steps.length === 0 && !term.result)) return [false];
  const name =
    term.kind === 'call' ? calleeNameOf(term) : term.kind === 'name' || term.kind === 'member' ? term.name : '';
  const isTrue =
    term.kind === 'literal' || term.kind === 'record' || (term.kind === 'join' && text) || ERROR.test(name);
  return isTrue ? [true] : [true, false];
}

/** The constraints on the untrusted arguments, by position, that the state at a function's end shows. */
export function proofsIn(
  state: TaintState,
  routine: Routine,
  positions: readonly number[],
  reassigned: ReadonlySet<string>,
): Map<number, Constraint> {
  const proofs = new Map<number, Constraint>();
  for (const position of state ? positions : []) {
    const variable = variableAt(routine, position);
    const constraint = reassigned.has(variable) ? UNCONSTRAINED : constraintShownBy(state!.get(variable) ?? CLEAN);
    if (constraint !== UNCONSTRAINED) proofs.set(position, constraint);
  }
  return proofs;
}

/** Whether a function ends by throwing, and has no `return` before that. */
export function neverReturns(flowFile: FlowFile, { body }: Routine): boolean {
  const returns = (term: Term): boolean =>
    (term.kind === 'leave' && term.how === 'return') || childrenOf(term).some(returns);
  let last: Term | undefined = body;
  while (last?.kind === 'sequence') last = last.steps.at(-1);
  const throws =
    last?.kind === 'call' ? flowFile.rulesFor(last).isExit : last?.kind === 'leave' && last.how === 'throw';
  return throws && !returns(body);
}
