// Evaluates what a loop, a subscript, destructuring or `await` takes out of a value.
import type { Semantics } from '../../languages/semantics';
import { Protocol } from '../../syntax/expressions';
import type { Context } from './context';
import { withoutVariable } from './generics';
import { asProperty, contentOf, declaredMember } from './members';
import { libraryProtocolOf } from './orm/library-members';
import { isDescribed } from './orm/library-types';
import { resultOf, signaturesOf } from './signatures';
import { UNKNOWN, mapUnion, valueTakenFrom, unionOf, type Value } from './values';

/** How many steps are followed: an iterator may itself be only iterable, and a promise may resolve to a promise. */
const MAX_STEPS = 3;

/** The value of the variable in a loop over the collection. */
export function elementOf(context: Context, collection: Value, from: Semantics, steps = MAX_STEPS): Value {
  return takeOut(context, collection, Protocol.element, from, (each) => {
    if (each.kind === 'tuple') return unionOf(each.parts);
    const { iterators = [], nexts = [] } = from.iteration ?? {};
    // The iterator method is called only on the collection itself, since an iterator's usually returns that iterator.
    const own = steps === MAX_STEPS ? resultOfFirst(context, each, iterators, from) : undefined;
    const iterator = own ?? each;
    const element = declaredMember(context, iterator, Protocol.element, from);
    if (element) return element;
    const next = resultOfFirst(context, iterator, nexts, from);
    if (next) return awaitedOf(context, next, from);
    return own && steps > 0 ? elementOf(context, own, from, steps - 1) : undefined;
  });
}

/** The value that destructuring takes from one position. */
export function itemOf(context: Context, collection: Value, position: number, from: Semantics): Value {
  return takeOut(context, collection, Protocol.element, from, (each) => {
    return each.kind === 'tuple' ? (each.parts[position] ?? unionOf(each.parts)) : elementOf(context, each, from);
  });
}

/** The value of a subscript. `position` is -1 unless the subscript is a literal number. */
export function indexOf(context: Context, collection: Value, position: number, from: Semantics): Value {
  // A library's session or template context holds whatever the workspace has put into it under a key.
  const isStore = collection.kind === 'outside' && (collection.isInstance || collection.name === '');
  if (isStore && position < 0 && from.indexMethod)
    return libraryProtocolOf(context, collection, Protocol.index, from) ?? UNKNOWN;
  return takeOut(context, collection, Protocol.index, from, (each) => {
    if (each.kind === 'tuple') return each.parts[position] ?? unionOf(each.parts);
    // In Python `Box[int]` is still the class.
    if (each.kind === 'class') return each;
    return (
      resultOfFirst(context, each, from.indexMethod ? [from.indexMethod] : [], from) ??
      declaredMember(context, each, Protocol.index, from) ??
      declaredMember(context, each, Protocol.anyMember, from)
    );
  });
}

/** The value of `await`. Awaiting a value that is no promise gives that value. */
export function awaitedOf(context: Context, value: Value, from: Semantics, steps = MAX_STEPS): Value {
  return mapUnion(value, (whole) => {
    const each = (whole.kind === 'function' && asProperty(context, whole)) || whole;
    if (isDescribed(each)) return libraryProtocolOf(context, each, Protocol.awaited, from) ?? each;
    if (each.kind === 'outside') return valueTakenFrom(each);
    if (each.kind !== 'instance' && each.kind !== 'merged' && each.kind !== 'variable') return each;
    const awaitable = resultOfFirst(context, each, from.awaitMethod ? [from.awaitMethod] : [], from) ?? each;
    const awaited = declaredMember(context, awaitable, Protocol.awaited, from);
    if (!awaited) return awaitable === each ? each : UNKNOWN;
    // JavaScript's `await` unwraps nested promises. A language with an `awaitMethod` unwraps one level.
    return steps > 0 && !from.awaitMethod ? awaitedOf(context, awaited, from, steps - 1) : awaited;
  });
}

/** Applies `take` to each alternative. If that finds no declaration, a framework may describe the `protocol`. */
function takeOut(
  context: Context,
  container: Value,
  protocol: string,
  from: Semantics,
  take: (each: Value) => Value | undefined,
): Value {
  const unwrapped = (value: Value): Value =>
    value.kind === 'function'
      ? (asProperty(context, value) ?? UNKNOWN)
      : withoutVariable(context, contentOf(context, value) ?? value);
  return mapUnion(mapUnion(container, unwrapped), (each) => {
    if (each.kind === 'unknown' || each.kind === 'nothing') return UNKNOWN;
    return (
      (each.kind === 'outside' ? undefined : take(each)) ??
      libraryProtocolOf(context, each, protocol, from) ??
      valueTakenFrom(each)
    );
  });
}

/** The result type of the first of these methods that the object has. */
function resultOfFirst(
  context: Context,
  object: Value,
  methods: readonly string[],
  from: Semantics,
): Value | undefined {
  for (const name of methods) {
    const method = declaredMember(context, object, name, from);
    const [signature] = method ? signaturesOf(context, method, from) : [];
    if (signature) return resultOf(context, signature);
  }
  return undefined;
}
