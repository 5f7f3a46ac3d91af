// What a condition proves of the data that it tests.
import type { Call, Term } from '../syntax/flow';
import { nameOf, receiverOf } from './callee';
import { ALL_KINDS, allTaints, bitsOf, cleared, doubted, type Value } from './taint';

/** A variable or a part of one, and what becomes of its value. */
export interface Proof {
  place: Term;
  change: (value: Value) => Value;
}

/** Methods that say whether their receiver holds their argument. */
const HOLDS = new Set(['includes', 'has', 'contains', 'containsKey', 'hasOwnProperty']);
const IS_EQUAL = new Set(['equals', 'equalsIgnoreCase']);
/** Tests of the receiver, and of the last argument, that leave it only letters and digits, or a whole pattern. */
const CHECKS_RECEIVER = new Set(['isdigit', 'isdecimal', 'isnumeric', 'isalnum', 'isalpha', 'isidentifier', 'matches']);
const CHECKS_ARGUMENT = new Set([
  'fullmatch',
  'isInteger',
  'isSafeInteger',
  'isFinite',
  'isNumeric',
  'isAlphanumeric',
  'isUUID',
  'isInt',
]);
const HOSTS = new Set(['getHost', 'hostname', 'host', 'netloc', 'origin']);
const STARTS_WITH = new Set(['startsWith', 'startswith', 'is_relative_to']);
/** An anchored pattern that admits no arbitrary character. */
const STRICT_PATTERN = /^\/?\^(?:\\[^SWD]|\[(?!\^)[^\]]*\]|[^.\\[])*(\$|\\Z)(\/\w*)?$/;
/** A function of such a name may well be a check. What passes it falls below the default threshold. */
const MAY_CHECK = /valid|allow|safe|trusted|whitelist|permitted/i;
const AFTER_POSSIBLE_CHECK = 0.6;

/** What holds where the condition has the given outcome. */
export function proofsOf(condition: Term, outcome: boolean, evaluate: (term: Term) => Value): Proof[] {
  if (condition.kind === 'call') return proofsOfCall(condition, outcome, evaluate);
  if (condition.kind !== 'test') return [];
  const [left, right] = condition.parts as [Term, Term];
  switch (condition.operator) {
    case 'not':
      return proofsOf(left, !outcome, evaluate);
    case 'and':
    case 'or': {
      const [first = [], second = []] = condition.parts.map((part) => proofsOf(part, outcome, evaluate));
      if (outcome === (condition.operator === 'and')) return [...first, ...second];
      return first.filter(({ place }) => second.some((other) => isSamePlace(place, other.place)));
    }
    case 'in':
      return membership(left, right, outcome, evaluate);
    case 'equals':
      // The other side of `list.indexOf(x) === -1` is not a literal but an operation on one.
      if (left.kind === 'call' && nameOf(left) === 'indexOf' && right.kind === 'sequence') {
        return membership(left.given[0]?.value, receiverOf(left), !outcome, evaluate);
      }
      return outcome ? equality(left, right, evaluate) : [];
  }
}

function proofsOfCall(call: Call, outcome: boolean, evaluate: (term: Term) => Value): Proof[] {
  const [name, receiver] = [nameOf(call), receiverOf(call)];
  const [first, last] = [call.given[0]?.value, call.given.at(-1)?.value];
  if (HOLDS.has(name)) return membership(first, receiver, outcome, evaluate);
  if (!outcome) return [];
  if (name === 'hasOwn') return membership(last, first, outcome, evaluate);
  if (IS_EQUAL.has(name)) return equality(receiver, first, evaluate);
  if (CHECKS_RECEIVER.has(name) && receiver) {
    // Java also has `Pattern.matches(pattern, text)` and `pattern.matcher(text).matches()`.
    const matched = receiver.kind === 'call' && nameOf(receiver) === 'matcher' ? receiver.given[0]?.value : undefined;
    return [clearing(matched ?? (call.given.length > 1 ? last! : receiver), ALL_KINDS)];
  }
  if (CHECKS_ARGUMENT.has(name) && last) return [clearing(last, ALL_KINDS)];
  if (STARTS_WITH.has(name) && receiver && first) return prefixCheck(receiver, evaluate(first));
  const isStrict = (pattern: Term | undefined): boolean =>
    !!pattern && STRICT_PATTERN.test(evaluate(pattern).text ?? '');
  if (name === 'match' && isStrict(first)) return [clearing(call.given.length > 1 ? last! : receiver!, ALL_KINDS)];
  if ((name === 'test' || name === 'match') && last && isStrict(receiver)) return [clearing(last, ALL_KINDS)];
  if (!MAY_CHECK.test(name)) return [];
  return call.given.map(({ value }) => ({ place: value, change: (each) => doubted(each, AFTER_POSSIBLE_CHECK) }));
}

function membership(
  item: Term | undefined,
  list: Term | undefined,
  outcome: boolean,
  evaluate: (term: Term) => Value,
): Proof[] {
  if (!item || !list) return [];
  if (!outcome) return item.kind === 'literal' && item.text.startsWith('..') ? [clearing(list, bitsOf(['path']))] : [];
  if (!isFixed(evaluate(list))) return [];
  const address = addressWithHost(item);
  return [clearing(item, ALL_KINDS), ...(address ? [clearing(address, bitsOf(['request', 'redirect']))] : [])];
}

/** The `url` of `url.hostname` and of `parse(url).getHost()`. A check of its host settles where it leads. */
function addressWithHost(term: Term): Term | undefined {
  const host = term.kind === 'call' ? term.callee : term;
  if (host.kind !== 'member' || !HOSTS.has(host.name)) return undefined;
  return host.object.kind === 'call' ? host.object.given[0]?.value : host.object;
}

function equality(left: Term | undefined, right: Term | undefined, evaluate: (term: Term) => Value): Proof[] {
  return [...membership(left, right, true, evaluate), ...membership(right, left, true, evaluate)];
}

/** A start of `/` or `http` leaves the host open. */
function prefixCheck(place: Term, prefix: Value): Proof[] {
  if (!isFixed(prefix)) return [];
  const fixesHost = prefix.text === undefined || /^(\w+:\/\/[^/]+\/|\/\w)/.test(prefix.text);
  return [clearing(place, bitsOf(fixesHost ? ['path', 'request', 'redirect'] : prefix.text === '/' ? [] : ['path']))];
}

/** A list in a field of the receiver is taken to be its configuration. */
function isFixed(value: Value): boolean {
  return allTaints(value).every(({ origin }) => typeof origin !== 'string' && origin.parameter < 0);
}

function clearing(place: Term, kinds: number): Proof {
  return { place, change: (value) => cleared(value, kinds) };
}

function isSamePlace(a: Term, b: Term): boolean {
  if (a.kind === 'name' && b.kind === 'name') return a.variable === b.variable;
  return a.kind === 'member' && b.kind === 'member' && a.name === b.name && isSamePlace(a.object, b.object);
}
