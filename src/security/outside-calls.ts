// Estimates what a library's function does with untrusted data, from the rules and from its name.
import { describeTerm, type FlowCall, type Term } from '../syntax/flow';
import { narrowAddress } from './addresses';
import type { CallInterpreter } from './call-interpreter';
import { runCallbacks } from './callbacks';
import { calleeNameOf, receiverOf } from './callee';
import { collectionResult } from './collections';
import { UNCONSTRAINED, constrain } from './constraints';
import { formatted } from './format-strings';
import { provenOfItems } from './guards';
import { fieldOfGetter } from './places';
import type { CallSite, EvaluatedArgument } from './sinks';
import {
  ANY_KEY,
  CLEAN,
  concatenate,
  fieldOf,
  flatten,
  isTainted,
  listOf,
  mergeAll,
  mergeValues,
  scaleConfidence,
  withBuilder,
  withField,
  withItem,
  withStep,
  type TaintValue,
} from './taint';

/**
 * The factor on confidence for data that passes through an unknown function. Its argument may come back in the result,
 * or may only have been a key. The factor is below the default threshold, so such flows are normally hidden.
 */
export const UNKNOWN_CALL_CONFIDENCE = 0.6;

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));
/** These methods mean much the same in every language and library, so they are recognised by name alone. */
const ADDS = words('append appendleft push unshift add addAll extend insert write update offer addElement');
export const PUTS = words('put set setdefault putIfAbsent setProperty');
const GETS = words('get getOrDefault pop getProperty at');
const COMBINES = words(
  'format formatted format_map join concat replace replaceAll replaceFirst padStart padEnd resolve joinpath',
);
/** These methods return a boolean or a number, or its digits, so their result is clean. */
const TESTS = words(
  'includes contains containsKey has indexOf lastIndexOf startsWith endsWith startswith endswith equals equalsIgnoreCase ' +
    'isEmpty isBlank test matches hashCode compareTo count exists some every length size intValue longValue getTime toFixed',
);
/** These methods return their receiver with the same fields. */
const COPIES = words('clone copy model_copy model_dump dict to_dict');
/** These methods return some of the receiver's items, whatever their callback returns. */
const SELECTS = words('filter find findLast sort sorted peek');

/** Estimates the result of a call whose code is not in the workspace. The first case that applies decides. */
export function callOutside(
  interpreter: CallInterpreter,
  call: FlowCall,
  site: CallSite,
  target: TaintValue,
): TaintValue {
  const { args, matches, receiver = CLEAN } = site;
  const name = call.callee.kind === 'member' ? calleeNameOf(call) : '';
  const values = args.map(({ value }) => value);
  const isSource = matches.sources.length > 0;
  const calleeTaint = flatten(isSource || !name ? target : receiver);
  const fromCallbacks = runCallbacks(interpreter, site, isSource ? calleeTaint : fieldOf(receiver, ANY_KEY));
  if (isSource) return target.fields || values[0]?.text === undefined ? target : fieldOf(target, values[0].text);
  const collection = collectionResult(interpreter, call, site);
  if (collection) return collection;
  // A method that reads a part of its receiver, as `json()` and `getName()` do, gives only that part.
  const part = [name, fieldOfGetter(name)].find((each) => each !== undefined && receiver.fields?.has(each));
  if (part && isTainted(receiver)) return fieldOf(receiver, part);
  if (COPIES.has(name) && isTainted(receiver)) return receiver;
  if (TESTS.has(name)) return CLEAN;
  if (SELECTS.has(name) && values[0]?.routine) {
    const accepted = /^(filter|find)/.test(name) ? provenOfItems(args[0]!.term, interpreter) : UNCONSTRAINED;
    return constrain(mergeValues(receiver, fieldOf(receiver, ANY_KEY)), { clears: accepted.clears });
  }
  if (name === 'map' && values[0]?.routine && !fromCallbacks.isList) return listOf(fromCallbacks);
  if (values.some(({ routine }) => routine) && !COMBINES.has(name)) return fromCallbacks;
  if (name === 'toString') return concatenate([receiver]);
  // An absolute address replaces the one that it is joined to, and any other keeps its host, so either may come first.
  if (calleeNameOf(call) === 'urljoin')
    return { ...concatenate(values), taints: values.flatMap((each) => concatenate([each]).taints) };
  if (matches.isCarrier || COMBINES.has(name)) return carrierResult(name, receiver, values);
  const key = values[0]?.text ?? ANY_KEY;
  if (GETS.has(name)) return fieldOf(receiver, name === 'pop' && receiver.isList ? ANY_KEY : key);
  // A parameter of a URL is encoded, and cannot change where the URL leads.
  if (/^(set|append)$/.test(name) && describeTerm(call.callee).includes('searchParams.')) return CLEAN;
  const entries = name === 'update' ? entriesOfUpdate(args) : undefined;
  if (entries)
    return mutateReceiver(interpreter, call, receiver, (old) =>
      entries.reduce((all, [field, value]) => withField(all, field, value), old),
    );
  if (ADDS.has(name) && values.length === 1 && values[0]!.fields && !values[0]!.isList && receiver.isList)
    return mutateReceiver(interpreter, call, receiver, (old) => withItem(old, values[0]!));
  if (ADDS.has(name))
    return mutateReceiver(interpreter, call, receiver, (old) => ({
      ...old,
      ...concatenate([{ ...old, fields: undefined }, ...values]),
    }));
  if (PUTS.has(name) && values[1])
    return mutateReceiver(interpreter, call, receiver, (old) => withField(old, key, values[1]!));
  const taints = calleeTaint.taints.flatMap((each) => (name ? (narrowAddress(each, name) ?? []) : each));
  return mergeValues({ taints }, scaleConfidence(flatten(mergeAll(values)), UNKNOWN_CALL_CONFIDENCE));
}

/**
 * Evaluates a carrier: a call that builds its result from its inputs. The receiver is the first input, unless it is a
 * module, a class, or the separator in `", ".join(items)`.
 */
function carrierResult(name: string, receiver: TaintValue, values: TaintValue[]): TaintValue {
  const includesReceiver = isTainted(receiver) || (receiver.text !== undefined && name !== 'join');
  // Parsing or copying a single value may give an object, so the result must not be treated as text.
  const isConversion = !includesReceiver && name !== 'join' && values.length === 1 && values[0]!.text === undefined;
  const combine = name === 'format' || name === 'formatted' ? formatted : concatenate;
  return isConversion ? flatten(values[0]!) : combine(includesReceiver ? [receiver, ...values] : values);
}

/** What `update` of a dictionary sets, if it is given only keywords and dictionaries whose keys are known. */
function entriesOfUpdate(args: readonly EvaluatedArgument[]): [string, TaintValue][] | undefined {
  const isKnown = args.every(({ key, value }) => key ?? (value.isList === false && value.taints.length === 0));
  if (!isKnown) return undefined;
  return args.flatMap(({ key, value }): [string, TaintValue][] => (key ? [[key, value]] : [...(value.fields ?? [])]));
}

/** Changes the object at the start of a chain of calls, such as `sql` in `sql.append(a).append(b)`. */
function mutateReceiver(
  interpreter: CallInterpreter,
  call: FlowCall,
  receiver: TaintValue,
  change: (value: TaintValue) => TaintValue,
): TaintValue {
  let place: Term = receiverOf(call)!;
  while (place.kind === 'call' && (ADDS.has(calleeNameOf(place)) || PUTS.has(calleeNameOf(place))) && receiverOf(place))
    place = receiverOf(place)!;
  let result: TaintValue | undefined;
  interpreter.mutate(
    place,
    (old) =>
      (result = withStep(
        withBuilder(change(old), () => interpreter.flowFile.place(call.at)),
        () => interpreter.flowFile.step(call.at, `added to ${describeTerm(place)}`),
      )),
  );
  return result ?? change(receiver);
}
