// Evaluates the reading of a variable or a member, which may be a source, or may have a type that makes it harmless.
import type { FlowMember, FlowName } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { sanitise } from './calls';
import { constrain } from './constraints';
import { constraintOfField } from './declared-types';
import { CLEAN, fieldOf, isTainted, mergeValues, type TaintValue } from './taint';

export function readMember(interpreter: CallInterpreter, term: FlowMember, object: TaintValue): TaintValue {
  if (isLength(interpreter, term, object)) return CLEAN;
  const value = withDerivedSource(interpreter, term, asDeclared(interpreter, term, fieldOf(object, term.name)));
  const source = interpreter.sourceValue(term);
  if (!source) return isTainted(value) ? sanitised(interpreter, term, value) : value;
  // A field that is listed already has been checked or assigned since it was read from the source.
  const fields =
    source.fields || value.fields ? new Map([...(source.fields ?? []), ...(value.fields ?? [])]) : undefined;
  return { ...value, fields, taints: mergeValues({ taints: source.taints }, { taints: value.taints }).taints };
}

/** Adds what another function or file has stored in the variable or the property. */
export function withDerivedSource(
  { tracer, flowFile }: CallInterpreter,
  { at }: FlowName | FlowMember,
  value: TaintValue,
): TaintValue {
  const shared = tracer.derivedSourceAt(flowFile, at);
  return shared && !isTainted(value) ? mergeValues(value, shared) : value;
}

/** The length of a text says nothing of its content. A request may have a field of that name, though. */
function isLength(interpreter: CallInterpreter, { name, at, object }: FlowMember, { fields }: TaintValue): boolean {
  if (name !== 'length' || at < 0 || fields?.has(name)) return false;
  return object.kind !== 'member' || !interpreter.sourceValue(object);
}

function asDeclared({ tracer, flowFile }: CallInterpreter, term: FlowMember, value: TaintValue): TaintValue {
  const { declarations } = tracer.analysis.sources;
  return isTainted(value) ? constrain(value, constraintOfField(flowFile, term, declarations)) : value;
}

function sanitised({ flowFile }: CallInterpreter, term: FlowMember, value: TaintValue): TaintValue {
  const sanitisers = flowFile.rulesFor(term).sanitisers.filter(({ isProperty }) => isProperty);
  return sanitisers.length > 0 ? sanitise(value, sanitisers) : value;
}
