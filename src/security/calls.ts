// What a call does with untrusted data: harms, clears, passes on, or hands it to a function of the workspace.
import { RECEIVER, spell, type Call, type Term } from '../syntax/flow';
import { nameOf, receiverOf } from './callee';
import type { Interpreter } from './interpreter';
import { noteSecret } from './secrets';
import type { Given, Use } from './sinks';
import { sourceValue } from './sources';
import { ALL_KINDS, ANY_KEY, CLEAN, anyOf, bitsOf, cleared, doubted, either, flattened, isTainted } from './taint';
import { joined, partOf, stepped, withPart, type Value } from './taint';

/** What an unknown function is given may come back, or may only have been a key. This is below the default threshold. */
const THROUGH_UNKNOWN = 0.6;

const words = (text: string): ReadonlySet<string> => new Set(text.split(' '));
/** Methods mean much the same in every language and library, so these go by name. */
const ADDS = words('append appendleft push unshift add addAll extend insert write update offer addElement');
const PUTS = words('put set setdefault putIfAbsent setProperty');
const GETS = words('get getOrDefault pop getProperty at');
const COMBINES = words(
  'format formatted format_map join concat replace replaceAll replaceFirst padStart padEnd resolve joinpath',
);
const TESTS = words(
  'includes contains containsKey has indexOf lastIndexOf startsWith endsWith startswith endswith equals equalsIgnoreCase ' +
    'isEmpty isBlank test matches hashCode compareTo count exists some every length size intValue longValue getTime toFixed',
);
/** They give some of the receiver's items, whatever their callback returns. */
const SELECTS = words('filter find findLast sort sorted peek');

export function evaluateCall(run: Interpreter, call: Call): Value {
  const { unit, tracing } = run;
  const { callee } = call;
  const receiver = callee.kind === 'member' ? run.evaluate(callee.object) : undefined;
  const named = callee.kind === 'member' ? run.member(callee, receiver!) : run.evaluate(callee);
  const target = (callee.kind === 'name' && sourceValue(unit, callee)) || named;
  const given = call.given.map((entry): Given => ({ ...entry, term: entry.value, value: run.evaluate(entry.value) }));
  if (!run.state) return CLEAN;
  for (const entry of call.given) noteSecret(tracing, unit, entry);

  const use: Use = { at: call.at, name: spell(callee), matches: unit.rulesFor(call), given, receiver };
  const isSink = tracing.check(unit, use);
  if (use.matches.isExit) run.state = undefined;
  if (use.matches.sanitisers.length > 0) return sanitised(use);
  if (target.routine && (target.routine.depth > 1 || unit.symbolsAt(call.at, 'calls').length === 0)) {
    return run.enter(
      target.routine,
      given.map(({ value }) => value),
    );
  }
  const inWorkspace = use.matches.sources.length > 0 ? undefined : callWorkspace(run, call, use);
  if (inWorkspace) return anyOf([inWorkspace, runCallbacks(run, use, CLEAN)].filter(isTainted));
  const result = callOutside(run, call, use, target);
  // What a sink gives back is the content of a file or a table, not the name that it was asked for.
  return isSink && !use.matches.isCarrier ? doubted(result, THROUGH_UNKNOWN) : result;
}

function sanitised({ matches, given, receiver = CLEAN }: Use): Value {
  const kinds = matches.sanitisers.reduce((bits, { clears }) => bits | (clears ? bitsOf(clears) : ALL_KINDS), 0);
  return cleared(joined([...given.map(({ value }) => value), ...(isTainted(receiver) ? [receiver] : [])]), kinds);
}

/** Undefined unless the workspace has the function's code. */
function callWorkspace(run: Interpreter, call: Call, use: Use): Value | undefined {
  const isOnSelf = call.callee.kind === 'name' && call.callee.variable === RECEIVER;
  const owner = isOnSelf ? call.callee : receiverOf(call);
  const outcomes = run.tracing.call(run.unit, isOnSelf ? { ...use, receiver: run.evaluate(call.callee) } : use);
  for (const { effects } of outcomes) {
    for (const [argument, value] of effects) {
      const place = argument?.term ?? owner;
      if (place) run.alter(place, (old) => either(old, value));
    }
  }
  return outcomes.length > 0 ? outcomes.map(({ result }) => result).reduce(either) : undefined;
}

function callOutside(run: Interpreter, call: Call, use: Use, target: Value): Value {
  const { given, matches, receiver = CLEAN } = use;
  const name = call.callee.kind === 'member' ? nameOf(call) : '';
  const values = given.map(({ value }) => value);
  const isSource = matches.sources.length > 0;
  const own = flattened(isSource || !name ? target : receiver);
  const fromCallbacks = runCallbacks(run, use, isSource ? own : partOf(receiver, ANY_KEY));
  if (isSource) return own;
  if (TESTS.has(name)) return CLEAN;
  if (SELECTS.has(name) && values[0]?.routine) return either(receiver, partOf(receiver, ANY_KEY));
  if (values.some(({ routine }) => routine) && !COMBINES.has(name)) return fromCallbacks;
  if (name === 'toString') return joined([receiver]);
  if (matches.isCarrier || COMBINES.has(name)) return carried(name, receiver, values);
  const key = values[0]?.text ?? ANY_KEY;
  if (GETS.has(name)) return partOf(receiver, name === 'pop' && receiver.isList ? ANY_KEY : key);
  if (ADDS.has(name))
    return alter(run, call, receiver, (old) => ({ ...old, ...joined([{ ...old, fields: undefined }, ...values]) }));
  if (PUTS.has(name) && values[1]) return alter(run, call, receiver, (old) => withPart(old, key, values[1]!));
  return either(own, doubted(flattened(anyOf(values)), THROUGH_UNKNOWN));
}

/** The receiver comes first, unless it is a module, a class or a separator that goes between the items. */
function carried(name: string, receiver: Value, values: Value[]): Value {
  const isPart = isTainted(receiver) || (receiver.text !== undefined && name !== 'join');
  // Parsing or copying one value may give an object, which text could not carry.
  const isConversion = !isPart && name !== 'join' && values.length === 1 && values[0]!.text === undefined;
  return isConversion ? flattened(values[0]!) : joined(isPart ? [receiver, ...values] : values);
}

/** Changes what a chain of calls such as `sql.append(a).append(b)` started from. */
function alter(run: Interpreter, call: Call, receiver: Value, change: (value: Value) => Value): Value {
  let place: Term = receiverOf(call)!;
  while (place.kind === 'call' && (ADDS.has(nameOf(place)) || PUTS.has(nameOf(place))) && receiverOf(place))
    place = receiverOf(place)!;
  let result: Value | undefined;
  run.alter(place, (old) => (result = stepped(change(old), () => run.unit.step(call.at, `added to ${spell(place)}`))));
  return result ?? change(receiver);
}

/** Runs the functions among the arguments, with `item` for the first parameter. Gives what they return. */
function runCallbacks(run: Interpreter, { given, name }: Use, item: Value): Value {
  const results = given.flatMap(({ value: { routine } }) => {
    // A function at the top of a file is run by itself anyway.
    if (!routine || (routine.depth === 1 && !isTainted(item))) return [];
    return run.enter(routine, name.endsWith('.reduce') ? [CLEAN, item] : [item]);
  });
  return anyOf(results);
}
