// Uses the declared types of a language in which every value has one. A field that is a number cannot hold an
// injection, wherever its object was filled, and a struct that is passed for a condition is no text.
import type { GraphSymbol } from '../graph/model';
import type { FlowMember, Routine, Term } from '../syntax/flow';
import { HARMLESS, UNCONSTRAINED, type Constraint } from './constraints';
import type { Declarations } from './declarations';
import type { FlowFile } from './flow-file';
import { bitsOf, clearKinds, type TaintValue } from './taint';

const ANY_TYPE = /^(any|interface\{\})$/;

/** What the type and the validators of the field that a term reads let through. */
export function constraintOfField(flowFile: FlowFile, term: FlowMember, declarations: Declarations): Constraint {
  if (!flowFile.rulebook.rules.types || term.at < 0) return UNCONSTRAINED;
  if (flowFile.rulesFor(term).type === 'harmless') return HARMLESS;
  const field = fieldAt(flowFile, term);
  if (field) return declarations.of(field);
  // The fields of an anonymous struct are no symbols. Each has a line in the declaration of the field that holds it.
  let holder = term.object;
  while (holder.kind === 'item' || (holder.kind === 'member' && !fieldAt(flowFile, holder))) holder = holder.object;
  const outer = holder.kind === 'member' && fieldAt(flowFile, holder);
  return outer ? declarations.ofLine(outer, term.name) : UNCONSTRAINED;
}

/** Whether a variable or a field is declared as something other than a string, such as a struct or a list. */
export function isDeclaredAsObject(flowFile: FlowFile, term: Term): boolean {
  if (term.kind === 'record') return true;
  if (term.kind !== 'name' && term.kind !== 'member') return false;
  const { type } = flowFile.rulesFor(term);
  return type ? type === 'object' : flowFile.pathsOf(term).some((path) => /::[\w.]+\(\)$/.test(path));
}

/**
 * A callee that takes a value of any type cannot tell a struct from a string, and nor can its summary. So a struct is
 * made safe for SQL where it is passed, as it would be if it went straight to the query.
 */
export function withObjectsBound<Argument extends { term: Term; value: TaintValue }>(
  flowFile: FlowFile,
  args: readonly Argument[],
  { parameters }: Routine,
): Argument[] {
  return args.map((each, position) => {
    const { value, term } = each;
    const isBound = value.taints.length > 0 && ANY_TYPE.test(parameters[position]?.declared ?? '');
    if (!isBound || !flowFile.rulebook.rules.types || !isDeclaredAsObject(flowFile, term)) return each;
    return { ...each, value: { ...value, taints: clearKinds({ taints: value.taints }, bitsOf(['sql'])).taints } };
  });
}

function fieldAt(flowFile: FlowFile, { at }: FlowMember): GraphSymbol | undefined {
  return flowFile.symbolsAt(at, 'uses').find(({ kind }) => kind === 'field');
}
