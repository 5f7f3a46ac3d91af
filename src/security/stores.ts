// Evaluates what stores a value: an assignment, and the entries of an object or a list. A store may itself be a sink, or
// may put a secret under a telling name.
import { KEYS, describeTerm, type FlowEntry, type Term } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { sanitise } from './calls';
import { isSamePlace } from './places';
import { checkForSecret } from './secrets';
import type { CallSite } from './sinks';
import {
  ANY_KEY,
  CLEAN,
  asField,
  fieldOf,
  isTainted,
  mergeValues,
  withField,
  withStep,
  type TaintValue,
} from './taint';

/** An object or list literal with more entries than this keeps only the tainted ones. */
const MAX_ENTRIES = 32;

type Assignment = Term & { kind: 'assign' };

export function assign(interpreter: CallInterpreter, assignment: Assignment): TaintValue {
  const { flowFile } = interpreter;
  const { target, value: term, at } = assignment;
  const copied = copyByKey(interpreter, assignment);
  if (copied) return copied;
  const sanitisers = target.kind === 'member' ? flowFile.rulesFor(target).sanitisers : [];
  const given = interpreter.evaluate(term);
  const value = sanitisers.some(({ isAssignment }) => isAssignment) ? sanitise(given, sanitisers) : given;
  if (target.kind === 'name' || target.kind === 'member')
    checkStore(interpreter, target, { key: target.name, value: term, at }, value);
  const isNamed = target.kind !== 'name' || target.name !== '';
  interpreter.mutate(target, () =>
    isNamed ? withStep(value, () => flowFile.step(at, `assigned to ${describeTerm(target)}`)) : value,
  );
  return value;
}

export function evaluateRecord(
  interpreter: CallInterpreter,
  { entries, isList }: Term & { kind: 'record' },
): TaintValue {
  let rest: TaintValue = CLEAN;
  const fields = new Map<string, TaintValue>();
  for (const entry of entries) {
    const value = interpreter.evaluate(entry.value);
    if (!isList) checkStore(interpreter, undefined, entry, value);
    if (entry.isSpread && !isList) {
      rest = mergeValues(rest, { taints: value.taints });
      spreadOver(fields, value);
    } else if (entry.key === undefined) {
      const item = entry.isSpread ? mergeValues({ taints: value.taints }, fieldOf(value, ANY_KEY)) : value;
      rest = withField(rest, ANY_KEY, item);
    } else if (entries.length <= MAX_ENTRIES || isTainted(value)) fields.set(entry.key, asField(value));
  }
  return { taints: rest.taints, fields: new Map([...fields, ...(rest.fields ?? [])]), isList };
}

/** An untrusted object may have any key, and so may replace each field that comes before it. */
function spreadOver(fields: Map<string, TaintValue>, spread: TaintValue): void {
  for (const [key, old] of spread.taints.length > 0 ? fields : [])
    fields.set(key, mergeValues(old, fieldOf(spread, key)));
  for (const [key, part] of spread.fields ?? []) fields.set(key, part);
}

/** `picked[key] = all[key]` keeps each field under its own name. Undefined for any other assignment. */
function copyByKey(interpreter: CallInterpreter, { target, value, at }: Assignment): TaintValue | undefined {
  if (
    target.kind !== 'item' ||
    value.kind !== 'item' ||
    !target.key ||
    !value.key ||
    !isSamePlace(target.key, value.key)
  )
    return undefined;
  const all = withStep(interpreter.evaluate(value.object), () =>
    interpreter.flowFile.step(at, `copied to ${describeTerm(target)}`),
  );
  const copied = withField(all, KEYS, interpreter.evaluate(target.key));
  interpreter.mutate(target.object, (picked) => mergeValues(picked, copied));
  return fieldOf(all, ANY_KEY);
}

/** Checks a value that is stored in a variable, a member or an object's key, for secrets and for sinks. */
function checkStore(
  { tracer, flowFile }: CallInterpreter,
  target: Term | undefined,
  entry: FlowEntry,
  value: TaintValue,
): void {
  const { key: name, value: term, at } = entry;
  if (name === undefined) return;
  checkForSecret(tracer, flowFile, entry);
  if (target?.kind === 'name') return;
  const matches = target?.kind === 'member' ? flowFile.rulesFor(target) : flowFile.rulebook.matching([`?.${name}`]);
  const args = [{ key: 'value', term, value, at }];
  const site: CallSite = { at, name: target ? describeTerm(target) : name, matches, args, isAssignment: true };
  tracer.check(flowFile, site);
}
