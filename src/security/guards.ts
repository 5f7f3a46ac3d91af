// Guards: what a condition proves about the data that it tests.
//
// In `if (ALLOWED.has(name)) run(name)`, `name` is safe in the first branch. For a condition and one of its outcomes,
// this file returns refinements: a variable or field, and a constraint that it meets. The interpreter applies them at
// the start of the branch. A branch that returns or throws is not merged back, so after `if (!ALLOWED.has(name)) return`
// the refinement holds for the rest of the function. A library's checks are recognised by method name, which is much
// the same in every language. A function of the workspace proves what its summary says.
import { describeTerm, type FlowCall, type FlowMember, type FlowTest, type Term } from '../syntax/flow';
import { calleeNameOf, receiverOf } from './callee';
import { DOUBTFUL, HARMLESS, UNCONSTRAINED, both, either, type Constraint } from './constraints';
import { definitionOf, isSamePlace, isUnresolvedPath, placesBehind, placesEqualTo, type Definitions } from './places';
import { kindsSafeIfMatching, kindsSafeWithout, kindsSafeWithoutText, type Anchoring } from './regular-expressions';
import { ALL_KINDS, FACTS, NEEDS_OBJECT, UNKNOWN_TEXT, allTaints, bitsOf, isTainted, type TaintValue } from './taint';

/** A variable or a field of one, and what a guard proves of it. */
export interface Refinement {
  place: Term;
  constraint: Constraint;
}

/** What the guards need from the interpreter. */
export interface GuardContext {
  readonly evaluate: (term: Term) => TaintValue;
  readonly definitions: Definitions;
  /** What the latest evaluation of a call of a workspace function has shown. */
  provenBy(call: FlowCall, outcome: boolean): Refinement[];
}

/** Methods that test whether their receiver contains their argument. */
const CONTAINS = /^(includes|has|contains|containsKey|hasOwnProperty)$/i;
const IS_EQUAL = /^equals(IgnoreCase)?$/i;
/** Tests of the receiver that pass only for letters and digits, or for nothing at all. */
const CHECKS_RECEIVER = /^(isdigit|isdecimal|isnumeric|isalnum|isalpha|isidentifier|isEmpty|isBlank)$/;
/** Tests of the same kind that check their first argument. */
const CHECKS_ARGUMENT =
  /^is(Integer|SafeInteger|Finite|Numeric|Alpha(numeric)?|UUID|Uuid|Int|IPv?[46]?|MongoId|Empty|Blank)$/;
/** How much of the text each function for regular expressions must match. */
const MATCHERS: Readonly<Record<string, Anchoring>> = {
  test: 'none',
  search: 'none',
  exec: 'none',
  find: 'none',
  match: 'start',
  fullmatch: 'whole',
  matches: 'whole',
};
const ANY_ITEM = /^(some|any|anyMatch|every|all|allMatch)$/i;
const HOSTS = /^(getHost|hostname|host|netloc|origin)$/i;
const STARTS_WITH = /^(startsWith|is_relative_to)$/i;
const FALSE_LITERAL = /^(false|null|nil|none|undefined|0|)$/;
/** A function with such a name is probably a check, even if its code shows nothing that is understood. */
const MAY_CHECK = /valid|allow|safe|trusted|whitelist|permitted/i;
const MAX_DEPTH = 50;
const PATH = bitsOf(['path']);
const DESTINATIONS = bitsOf(['request', 'redirect']);

/** Returns what is known in the branch where the condition has the given outcome. */
export function refinementsOf(condition: Term, outcome: boolean, context: GuardContext): Refinement[] {
  return new GuardReader(context).read(condition, outcome);
}

/** What holds for the items that a callback such as `(each) => ALLOWED.has(each)` accepts. */
export function provenOfItems(callback: Term, context: GuardContext): Constraint {
  const [returned, item] = returnedBy(callback);
  return returned && item ? provenOf(item, refinementsOf(returned, true, context)) : UNCONSTRAINED;
}

export function isFalseLiteral(term: Term): boolean {
  return (
    (term.kind === 'literal' || term.kind === 'name') &&
    FALSE_LITERAL.test(term.kind === 'name' ? term.name || '?' : term.text)
  );
}

class GuardReader {
  private steps = 0;

  constructor(private readonly context: GuardContext) {}

  read(condition: Term, outcome: boolean): Refinement[] {
    if (++this.steps > MAX_DEPTH) return [];
    switch (condition.kind) {
      case 'call':
        return [...this.readCall(condition, outcome), ...this.ifEmpty(condition, outcome)];
      case 'test':
        return this.readTest(condition, outcome);
      case 'assign':
        return this.read(condition.value, outcome);
      case 'sequence':
        return condition.result ? this.read(condition.result, outcome) : [];
      case 'name': {
        const defined = this.context.definitions(condition.variable);
        return [...(defined ? this.read(defined, outcome) : []), ...this.ifEmpty(condition, outcome)];
      }
      case 'item':
        return outcome ? this.readLookUp(condition.key, condition.object) : [];
      case 'member':
        return [...this.readVerdict(condition, outcome), ...this.ifEmpty(condition, outcome)];
      default:
        return this.ifEmpty(condition, outcome);
    }
  }

  /** A value that counts as false is empty, and an address without a host stays on the site. */
  private ifEmpty(term: Term, outcome: boolean): Refinement[] {
    return outcome ? [] : [...this.clearing(term, ALL_KINDS), ...this.hasKnownHost(term, bitsOf(['redirect']))];
  }

  private readTest({ operator, parts }: FlowTest, outcome: boolean): Refinement[] {
    const [left, right] = parts as [Term, Term];
    if (operator === 'not') return this.read(left, !outcome);
    if (operator === 'in') return this.readMembership(left, right, outcome);
    if (operator === 'equals')
      return [...this.readEquality(left, right, outcome), ...this.readEquality(right, left, outcome)];
    const [first = [], second = []] = parts.map((part) => this.read(part, outcome));
    // A true `and` or a false `or` fixes both operands. Otherwise either may have decided.
    if (outcome === (operator === 'and')) return [...first, ...second];
    return first.map(({ place }) => ({ place, constraint: either(provenOf(place, first), provenOf(place, second)) }));
  }

  private readEquality(tested: Term, other: Term, outcome: boolean): Refinement[] {
    // In the flow form, the `-1` of `list.indexOf(x) === -1` is a sequence (a negation), not a literal.
    if (tested.kind === 'call' && calleeNameOf(tested) === 'indexOf')
      return other.kind === 'sequence' ? this.readMembership(tested.args[0]?.value, receiverOf(tested), !outcome) : [];
    const typed = operandOfTypeOf(tested);
    if (typed)
      return outcome && !/object/.test(this.textOf(other) ?? 'object') ? this.clearing(typed, NEEDS_OBJECT) : [];
    if (isFalseLiteral(other)) return this.read(tested, !outcome);
    if (!outcome || tested.kind === 'literal') return [];
    const compared = this.context.evaluate(other);
    if (!isTrusted(compared)) return this.clearing(tested, clearedIn(compared) & ~NEEDS_OBJECT);
    const defined = definitionOf(tested, this.context.definitions);
    const isFolder = /^(commonpath|dirname|parent|getParent)$/.test(nameOf(defined));
    return [...this.isOneOfFew(tested), ...(isFolder ? this.clearingBehind(objectOf(defined), PATH) : [])];
  }

  private readCall(call: FlowCall, outcome: boolean): Refinement[] {
    const proven = this.context.provenBy(call, outcome);
    const known = [...proven, ...this.readLibraryCall(call, outcome)];
    if (known.length > 0 || !outcome || !MAY_CHECK.test(calleeNameOf(call))) return known;
    return call.args.map(({ value }) => ({ place: value, constraint: DOUBTFUL }));
  }

  private readLibraryCall(call: FlowCall, outcome: boolean): Refinement[] {
    const [name, receiver] = [calleeNameOf(call), receiverOf(call)];
    const [first, second] = call.args.map(({ value }) => value);
    if (CONTAINS.test(name)) return this.readMembership(first, receiver, outcome);
    if (Object.hasOwn(MATCHERS, name)) return this.readMatch(call, MATCHERS[name]!, outcome);
    if (STARTS_WITH.test(name) && receiver && first) return this.readPrefix(receiver, first, outcome);
    // `Number.isNaN` is false for every string, unless that was converted.
    if (name === 'isNaN' && first && !outcome) return this.isNumber(first, !receiver);
    if (!outcome) return [];
    if (name === 'get' && !second) return this.readLookUp(first, receiver);
    if (name === 'isLocalUrl' && receiver) return this.clearing(receiver, DESTINATIONS);
    if (name === 'isLocalPath' && receiver) return this.clearingBehind(receiver, PATH);
    if (name === 'hasOwn') return this.readMembership(second, first, outcome);
    if (IS_EQUAL.test(name) && receiver && first)
      return this.readTest(
        { kind: 'test', operator: 'equals', parts: second ? [first, second] : [receiver, first] },
        true,
      );
    if (CHECKS_RECEIVER.test(name) && receiver && !first) return this.clearing(receiver, ALL_KINDS);
    if (CHECKS_ARGUMENT.test(name) && first) return this.isNumber(first, true);
    if (name === 'isinstance' && first && second?.kind === 'name')
      return this.clearing(first, second.name === 'int' ? ALL_KINDS : second.name === 'str' ? NEEDS_OBJECT : 0);
    if (/^endsWith$/i.test(name) && receiver && first && isDomainSuffix(this.context.evaluate(first)))
      return this.hasKnownHost(receiver);
    return ANY_ITEM.test(name) && first ? this.readCallback(first, name === 'every' ? receiver : undefined) : [];
  }

  /** In `HOSTS.some((each) => host === each)`, what the function's result proves holds for the variables around it. */
  private readCallback(callback: Term, list: Term | undefined): Refinement[] {
    const [returned, item] = returnedBy(callback);
    const proven = returned ? this.read(returned, true) : [];
    // What holds for every item holds for the list.
    return list && item ? [...proven, { place: list, constraint: provenOf(item, proven) }] : proven;
  }

  /** Either side of a call such as `pattern.test(text)`, `text.match(pattern)` or `re.match(pattern, text)` may be the text. */
  private readMatch(call: FlowCall, anchoring: Anchoring, outcome: boolean): Refinement[] {
    const receiver = receiverOf(call);
    const made = receiver && definitionOf(receiver, this.context.definitions);
    const source = made?.kind === 'call' && calleeNameOf(made) === 'matcher' ? made : call;
    const sides = [receiverOf(source), ...source.args.map(({ value }) => value)].filter((each) => each !== undefined);
    const text = sides.find((each) => isTainted(this.context.evaluate(each)));
    const pattern = sides.map((each) => (each === text ? undefined : this.textOf(each))).find(Boolean);
    if (!text) return [];
    if (pattern === undefined)
      return outcome && calleeNameOf(call) !== 'find' ? [{ place: text, constraint: DOUBTFUL }] : [];
    // JavaScript's `match`, whose pattern is a literal in slashes, is not anchored.
    const anchored = anchoring === 'start' && pattern.startsWith('/') && text === receiver ? 'none' : anchoring;
    if (outcome) return this.clearing(text, kindsSafeIfMatching(pattern, anchored));
    return anchored === 'none'
      ? this.clearing(text, kindsSafeWithout(pattern) | (/\\\.\\\./.test(pattern) ? PATH : 0))
      : [];
  }

  /** The result of parsing with a schema says by `success` or `error` whether the input has passed. */
  private readVerdict({ name, object }: FlowMember, outcome: boolean): Refinement[] {
    const parsing = definitionOf(object, this.context.definitions);
    if (
      parsing.kind !== 'call' ||
      !/^(success|error)$/.test(name) ||
      !/^(safeParse|validate)/.test(calleeNameOf(parsing))
    )
      return [];
    return this.context.provenBy(parsing, outcome === (name === 'success'));
  }

  /** A key is one of a few only in a table that is a constant. Any other may have been filled from requests. */
  private readLookUp(key: Term | undefined, table: Term | undefined): Refinement[] {
    const isConstant =
      table &&
      (/^[A-Z][A-Z\d_]+$/.test(nameOf(table) || describeTerm(table)) || this.context.evaluate(table).fields?.size);
    return isConstant ? this.readMembership(key, table, true) : [];
  }

  /** A test of `Number(text)` holds for the text too. */
  private isNumber(term: Term, isSelf: boolean): Refinement[] {
    const made = definitionOf(term, this.context.definitions);
    const converted = made.kind === 'call' && calleeNameOf(made) === 'Number' ? made.args[0]?.value : undefined;
    return [...(isSelf ? [term] : []), ...(converted ? [converted] : [])].flatMap((each) =>
      this.clearing(each, ALL_KINDS),
    );
  }

  /** An item that is in a trusted list is safe. A text that lacks `..` or a slash is safe as a path. */
  private readMembership(item: Term | undefined, list: Term | undefined, outcome: boolean): Refinement[] {
    if (!item || !list) return [];
    const text = this.textOf(item);
    if (!outcome)
      return text === undefined ? [] : this.clearing(list, text.startsWith('..') ? PATH : kindsSafeWithoutText(text));
    if (nameOf(list) === 'parents') return this.clearingBehind(objectOf(list), PATH);
    return isTrusted(this.context.evaluate(list)) ? this.isOneOfFew(item) : [];
  }

  /** A trusted prefix makes a path safe, unless it is `/` or the path may still hold `..`. It makes a URL safe only if it fixes the host. */
  private readPrefix(tested: Term, prefix: Term, outcome: boolean): Refinement[] {
    const value = this.context.evaluate(prefix);
    const { text } = value;
    const { definitions } = this.context;
    if (text === (outcome ? '/' : '//'))
      return this.clearing(tested, outcome ? FACTS.startsWithSlash : FACTS.noSecondSlash);
    const isResolved = !isUnresolvedPath(tested, definitions, isRaw(this.context.evaluate(tested)));
    if (!outcome) return text?.startsWith('..') && isResolved ? this.clearingBehind(tested, PATH) : [];
    if (!isTrusted(value) || /^(\/+|\.\..*|https?(:\/*)?)$/.test(text ?? '')) return [];
    const fixesHost = text === undefined || text.startsWith(UNKNOWN_TEXT) || /^(\w+:\/\/[^/]+\/|\/\w)/.test(text);
    return [
      ...(isResolved ? this.clearingBehind(tested, PATH) : []),
      ...this.clearing(tested, fixesHost ? DESTINATIONS : 0),
    ];
  }

  /** The term has one of a few values that the application has chosen. */
  private isOneOfFew(term: Term): Refinement[] {
    return [...this.clearing(term, ALL_KINDS), ...this.hasKnownHost(term)];
  }

  /** A check of `url.hostname` or `parse(url).getHost()` fixes where the URL leads. */
  private hasKnownHost(term: Term, clears = DESTINATIONS): Refinement[] {
    const hosts = [term, ...placesEqualTo(term, this.context.definitions)].filter((each) => HOSTS.test(nameOf(each)));
    const urls = hosts.flatMap((each) => (each.kind === 'name' ? [] : objectOf(each)));
    return urls.flatMap((url) => this.clearingBehind(url, clears));
  }

  private clearing(term: Term, clears: number): Refinement[] {
    const constraint = clears === ALL_KINDS ? HARMLESS : { clears };
    return clears ? placesEqualTo(term, this.context.definitions).map((place) => ({ place, constraint })) : [];
  }

  private clearingBehind(term: Term, clears: number): Refinement[] {
    return placesBehind(term, this.context.definitions).map((place) => ({ place, constraint: { clears } }));
  }

  private textOf(term: Term): string | undefined {
    const { text } = this.context.evaluate(term);
    return text?.includes(UNKNOWN_TEXT) ? undefined : text;
  }
}

/** What a callback returns at its end, and its first parameter. */
function returnedBy(callback: Term): [Term?, Term?] {
  if (callback.kind !== 'function') return [];
  const { body, parameters } = callback.routine;
  const last = body.kind === 'sequence' ? body.steps.at(-1) : body;
  return last?.kind === 'leave' && parameters[0] ? [last.value, parameters[0].name] : [];
}

function provenOf(place: Term, refinements: Refinement[]): Constraint {
  const same = refinements.filter((each) => isSamePlace(each.place, place));
  return same.map(({ constraint }) => constraint).reduce(both, UNCONSTRAINED);
}

function nameOf(term: Term): string {
  return term.kind === 'call' ? calleeNameOf(term) : term.kind === 'member' ? term.name : '';
}

/** What a member or a call is about: its object, or the call itself if that has arguments. */
function objectOf(term: Term): Term {
  if (term.kind === 'call' && term.args.length === 0) return objectOf(term.callee);
  return term.kind === 'member' ? term.object : term;
}

function operandOfTypeOf(term: Term): Term | undefined {
  const [call] = term.kind === 'sequence' ? term.steps : [];
  return call?.kind === 'call' && calleeNameOf(call) === 'typeof' ? receiverOf(call) : undefined;
}

/** Whether a value is free of taint. A field of the receiver counts as trusted, since it is usually configuration. */
function isTrusted(value: TaintValue): boolean {
  return allTaints(value).every(({ origin }) => typeof origin !== 'string' && origin.parameter < 0);
}

/** Without its dot, `example.com` also ends `evilexample.com`. */
function isDomainSuffix(value: TaintValue): boolean {
  return isTrusted(value) && !/^\w/.test(value.text ?? '');
}

/** Whether a value comes from a source within this function, so that no caller can have resolved it. */
function isRaw({ taints }: TaintValue): boolean {
  return taints.some(({ origin }) => typeof origin === 'string');
}

/** A text that equals its own base name, or the like, is as safe as that. */
function clearedIn(value: TaintValue): number {
  return allTaints(value).reduce((bits, { clearedKinds }) => bits & clearedKinds, ALL_KINDS);
}
