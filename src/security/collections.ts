// Evaluates the calls that rearrange a list or a map, so that its keys, its items and their fields stay apart.
import { KEYS, describeTerm, type FlowCall } from '../syntax/flow';
import type { CallInterpreter } from './call-interpreter';
import { calleeNameOf } from './callee';
import type { CallSite } from './sinks';
import {
  ANY_KEY,
  CLEAN,
  LATER_ITEM,
  fieldOf,
  flatten,
  mapTaints,
  isTainted,
  listOf,
  mergeAll,
  withField,
  withItem,
  type TaintValue,
} from './taint';

/** Undefined if the call is none of those. */
export function collectionResult(interpreter: CallInterpreter, call: FlowCall, site: CallSite): TaintValue | undefined {
  const { args, receiver = CLEAN } = site;
  const values = args.map(({ value }) => value);
  const name = calleeNameOf(call);
  const isOfObject = describeTerm(call.callee) === `Object.${name}`;
  const subject = isOfObject ? (values[0] ?? CLEAN) : receiver;
  if (isOfObject && name === 'assign') {
    const merged = { ...mergeAll(values), isList: false };
    if (args[0]) interpreter.mutate(args[0].term, () => merged);
    return merged;
  }
  if (name === 'concat' && (receiver.isList || values.some(({ fields }) => fields)))
    return values.map((each) => (each.isList ? fieldOf(each, ANY_KEY) : each)).reduce(withItem, receiver);
  if (!isTainted(subject) || (!isOfObject && values.length > 0)) return undefined;
  if (name === 'keys' || name === 'keySet') return listOf(fieldOf(subject, KEYS));
  if (name === 'values') return listOf(fieldOf(subject, ANY_KEY));
  if (name === 'entries' || name === 'items') return listOf(pairOf(fieldOf(subject, KEYS), fieldOf(subject, ANY_KEY)));
  if (!isOfObject || name !== 'fromEntries') return undefined;
  const isOfTexts = /params|form/i.test(describeTerm(args[0]!.term));
  return isOfTexts ? mapTaints(flatten(subject), (each) => ({ ...each, hasTextFields: true })) : fromPairs(subject);
}

function pairOf(key: TaintValue, value: TaintValue): TaintValue {
  return { ...withField(withField(CLEAN, '0', key), '1', value), isList: true };
}

/** What is not known to be a list of pairs is taken for the map itself. */
function fromPairs(pairs: TaintValue): TaintValue {
  const pair = pairs.fields?.get(LATER_ITEM);
  return pair?.fields ? withField(withField(CLEAN, KEYS, fieldOf(pair, '0')), ANY_KEY, fieldOf(pair, '1')) : pairs;
}
