// Uses the declared types of a language in which every value has one. A field that is a number cannot hold an
// injection, wherever its object was filled, and a struct that is passed for a condition is no text.
import type { GraphSymbol } from '../graph/model';
import type { FlowMember, Term } from '../syntax/flow';
import { HARMLESS, UNCONSTRAINED, type Constraint } from './constraints';
import type { Declarations } from './declarations';
import type { FlowFile } from './flow-file';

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

function fieldAt(flowFile: FlowFile, { at }: FlowMember): GraphSymbol | undefined {
  return flowFile.symbolsAt(at, 'uses').find(({ kind }) => kind === 'field');
}
