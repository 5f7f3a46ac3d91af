// Evaluates a call for the taint interpreter. A call may be a sink, a sanitiser, a function of the workspace, or an
// outside function, whose effect is guessed from the rules and from its name.
import type { SanitiserRule } from '../languages/security-rules';
import { RECEIVER, describeTerm, type FlowCall, type Term } from '../syntax/flow';
import { narrowAddress } from './addresses';
import { runCallbacks, runHandlers } from './callbacks';
import { calleeNameOf, receiverOf } from './callee';
import { checkedResult, parsedResult, replacedResult } from './checking-calls';
import type { CallInterpreter } from './call-interpreter';
import { fillArguments } from './fills';
import type { FlowFile } from './flow-file';
import { formatted } from './format-strings';
import type { Refinement } from './guards';
import { callIndirectly } from './indirect-calls';
import { fieldOfGetter, placesEqualTo } from './places';
import { checkCallForSecrets } from './secrets';
import type { EvaluatedArgument, CallSite } from './sinks';
import { EXITED } from './state';
import type { Outcome } from './summaries';
import {
  ALL_KINDS,
  ANY_KEY,
  bitsOf,
  CLEAN,
  concatenate,
  fieldOf,
  flatten,
  isTainted,
  mapTaints,
  mergeAll,
  mergeValues,
  scaleConfidence,
  UNKNOWN_TEXT,
  withBuilder,
  withField,
  withStep,
  type TaintValue,
} from './taint';

/**
 * The factor on confidence for data that passes through an unknown function. Its argument may come back in the result,
 * or may only have been a key. The factor is below the default threshold, so such flows are normally hidden.
 */
const UNKNOWN_CALL_CONFIDENCE = 0.6;

/** Stands for the path of any of the application's routes. */
const ANY_ROUTE = '/route\0';

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));
/** These methods mean much the same in every language and library, so they are recognised by name alone. */
const ADDS = words('append appendleft push unshift add addAll extend insert write update offer addElement');
const PUTS = words('put set setdefault putIfAbsent setProperty');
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

export function evaluateCall(interpreter: CallInterpreter, call: FlowCall): TaintValue {
  const { flowFile, tracer } = interpreter;
  const { callee } = call;
  const receiver = callee.kind === 'member' ? interpreter.evaluate(callee.object) : undefined;
  const named = callee.kind === 'member' ? interpreter.member(callee, receiver!) : interpreter.evaluate(callee);
  const target = (callee.kind === 'name' && interpreter.sourceValue(callee)) || named;
  const args = call.args.map((entry): EvaluatedArgument => ({
    ...entry,
    term: entry.value,
    value: interpreter.evaluate(entry.value),
  }));
  if (!interpreter.state) return CLEAN;

  const site: CallSite = { at: call.at, name: describeTerm(callee), matches: flowFile.rulesFor(call), args, receiver };
  checkCallForSecrets(tracer, flowFile, call, site);
  const isSink = tracer.check(flowFile, { ...site, run: (routine) => interpreter.enter(routine, []) });
  if (site.matches.isExit || tracer.alwaysThrows(flowFile, call)) interpreter.state?.set(EXITED, CLEAN);
  fillArguments(interpreter, call, site);
  if (site.matches.sanitisers.some(({ isAssignment }) => !isAssignment)) return sanitiserResult(site);
  if (runHandlers(interpreter, call, site)) return CLEAN;
  // A nested function shares our variables, and one that the graph does not resolve has no summary. Both run inline.
  if (target.routine && (target.routine.depth > 1 || flowFile.symbolsAt(call.at, 'calls').length === 0)) {
    return interpreter.enter(
      target.routine,
      args.map(({ value }) => value),
    );
  }
  const inWorkspace = site.matches.sources.length > 0 ? undefined : callWorkspace(interpreter, call, site);
  if (inWorkspace) {
    const fromCallbacks = runCallbacks(interpreter, site, CLEAN);
    return checkedResult(
      interpreter,
      call,
      isTainted(fromCallbacks) ? mergeValues(inWorkspace, fromCallbacks) : inWorkspace,
    );
  }
  const checked =
    parsedResult(interpreter, call, site) ??
    replacedResult(call, site) ??
    (isSink ? undefined : callIndirectly(interpreter, call, site));
  if (checked) return checked;
  const result = withBuilder(checkedResult(interpreter, call, callOutside(interpreter, call, site, target)), () =>
    flowFile.place(call.at),
  );
  // A sink returns the content of a file or a table, not the tainted name that it was asked for.
  return isSink && !site.matches.isCarrier ? scaleConfidence(result, UNKNOWN_CALL_CONFIDENCE) : result;
}

export function sanitise(value: TaintValue, rules: readonly SanitiserRule[]): TaintValue {
  return mapTaints(value, (taint) => {
    const applying = rules.filter(({ after }) => after?.test(taint.textBefore) ?? true);
    const kinds = applying.reduce((bits, { clears }) => bits | (clears ? bitsOf(clears) : ALL_KINDS), 0);
    return { ...taint, clearedKinds: taint.clearedKinds | kinds };
  });
}

function sanitiserResult({ matches, args, receiver = CLEAN }: CallSite): TaintValue {
  const inputs = [...args.map(({ value }) => value), ...(isTainted(receiver) ? [receiver] : [])];
  const result = sanitise(concatenate(inputs), matches.sanitisers);
  return matches.sanitisers.some(({ givesRoute }) => givesRoute) ? { ...result, text: ANY_ROUTE } : result;
}

/** Applies the callee's effects and returns its result, or undefined if the workspace does not have its code. */
function callWorkspace(interpreter: CallInterpreter, call: FlowCall, site: CallSite): TaintValue | undefined {
  // In `super(...)` or `this(...)` the callee is the receiver itself.
  const isOnSelf = call.callee.kind === 'name' && call.callee.variable === RECEIVER;
  const owner = isOnSelf ? call.callee : receiverOf(call);
  const outcomes = interpreter.tracer.call(
    interpreter.flowFile,
    isOnSelf ? { ...site, receiver: interpreter.evaluate(call.callee) } : site,
  );
  const key = PUTS.has(calleeNameOf(call)) && site.args.length === 2 ? site.args[0]!.value.text : undefined;
  for (const { effects } of outcomes) {
    for (const [argument, value] of effects) {
      const place = argument?.term ?? startOfChain(interpreter.flowFile, call) ?? owner;
      if (place) interpreter.mutate(place, (old) => mergeValues(old, key === undefined ? value : underKey(value, key)));
    }
  }
  // Of several possible callees, one may check nothing.
  const proofs = outcomes.length === 1 ? outcomes[0]!.proofs : undefined;
  const proven = (outcome: Outcome): Refinement[] =>
    (proofs?.(outcome) ?? []).flatMap(([argument, constraint]) => {
      const passed = argument?.term ?? owner;
      return passed ? placesEqualTo(passed, interpreter.definitions).map((place) => ({ place, constraint })) : [];
    });
  interpreter.proofs.set(call, (outcome) => proven(`${outcome}`));
  interpreter.refine(proven('any'));
  return outcomes.length > 0 ? outcomes.map(({ result }) => result).reduce(mergeValues) : undefined;
}

/** A summary does not know the key that `set("name", value)` is given. This puts it in place of the unknown one. */
function underKey(value: TaintValue, key: string): TaintValue {
  const fields = [...(value.fields ?? [])].map(([name, part]): [string, TaintValue] =>
    name === ANY_KEY ? [key, part] : [name, underKey(part, key)],
  );
  return fields.length > 0 && !key.includes(UNKNOWN_TEXT) ? { ...value, fields: new Map(fields) } : value;
}

/** Returns the `query` of `query.where(a).orderBy(b)`. A method between two of one class is taken to return its receiver. */
function startOfChain(flowFile: FlowFile, call: FlowCall): Term | undefined {
  const classAt = (at: number): string | undefined =>
    flowFile
      .symbolsAt(at, 'calls')
      .find(({ kind }) => kind === 'method')
      ?.qualifiedName.replace(/[^.]*$/, '');
  let place = receiverOf(call);
  while (place?.kind === 'call' && classAt(call.at) && classAt(place.at) === classAt(call.at))
    place = receiverOf(place);
  return place;
}

/** Estimates the result of a call whose code is not in the workspace. The first case that applies decides. */
function callOutside(interpreter: CallInterpreter, call: FlowCall, site: CallSite, target: TaintValue): TaintValue {
  const { args, matches, receiver = CLEAN } = site;
  const name = call.callee.kind === 'member' ? calleeNameOf(call) : '';
  const values = args.map(({ value }) => value);
  const isSource = matches.sources.length > 0;
  const calleeTaint = flatten(isSource || !name ? target : receiver);
  const fromCallbacks = runCallbacks(interpreter, site, isSource ? calleeTaint : fieldOf(receiver, ANY_KEY));
  if (isSource)
    return values[0]?.text === undefined ? (target.fields ? target : calleeTaint) : fieldOf(target, values[0].text);
  // A method that reads a part of its receiver, as `json()` and `getName()` do, gives only that part.
  const part = [name, fieldOfGetter(name)].find((each) => each !== undefined && receiver.fields?.has(each));
  if (part && isTainted(receiver)) return fieldOf(receiver, part);
  if (COPIES.has(name) && isTainted(receiver)) return receiver;
  if (TESTS.has(name)) return CLEAN;
  if (SELECTS.has(name) && values[0]?.routine) return mergeValues(receiver, fieldOf(receiver, ANY_KEY));
  if (values.some(({ routine }) => routine) && !COMBINES.has(name)) return fromCallbacks;
  if (name === 'toString') return concatenate([receiver]);
  // An absolute address replaces the one that it is joined to.
  if (calleeNameOf(call) === 'urljoin') return concatenate(values.toReversed());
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
