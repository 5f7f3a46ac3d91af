// Finds the variables and fields that a tested term stands for, so that a check of the term holds for them too.
import { childrenOf, type FlowCall, type Term } from '../syntax/flow';
import { calleeNameOf, receiverOf } from './callee';

/** Gives the term that a variable was last assigned. */
export type Definitions = (variable: string) => Term | undefined;

/** How many assignments and calls are followed back from a term. */
const MAX_STEPS = 8;
/** These methods give their receiver in another spelling, which a check treats alike. */
const SAME_TEXT = /^(to(Lower|Upper)(Case|Invariant)?|lower|upper|casefold|trim|strip|toString)$/i;
/** Matches a regular expression for digits, letters or spaces. A text is no less safe with those than without. */
const PLAIN_CHARACTERS = /^\/\^?(\w|\\[dsw]|[+*])+\$?\/\w*$/;
const CONVERTS = /^(str|String)$/;

/** The places that hold the same text as a term, as `name` does for `name.toLowerCase()`. */
export function placesEqualTo(term: Term, definitions: Definitions, steps = 0): Term[] {
  const place = asPlace(term);
  const next = term.kind === 'name' ? definitions(term.variable) : term.kind === 'call' && respelt(term);
  return [...(place ? [place] : []), ...(next && steps < MAX_STEPS ? placesEqualTo(next, definitions, steps + 1) : [])];
}

/** The places from which a term is computed, as `base` and `name` are for `resolve(base, name)`. */
export function placesBehind(term: Term, definitions: Definitions, steps = 0): Term[] {
  if (steps > MAX_STEPS) return [];
  const place = asPlace(term);
  const behind = (each: Term | undefined): Term[] => (each ? placesBehind(each, definitions, steps + 1) : []);
  if (term.kind === 'name') return [term, ...behind(definitions(term.variable))];
  // A numbered member is one of several results.
  if (term.kind === 'member' && /^\d$/.test(term.name)) return [term, ...behind(term.object)];
  if (term.kind === 'call' && !isLookUp(term))
    return [...(place ? [place] : []), ...[receiverOf(term), ...term.args.map(({ value }) => value)].flatMap(behind)];
  return place ? [place] : term.kind === 'join' ? childrenOf(term).flatMap(behind) : [];
}

/** The term itself, or what the variable that it names was assigned. */
export function definitionOf(term: Term, definitions: Definitions, steps = 0): Term {
  const defined = term.kind === 'name' && steps < MAX_STEPS ? definitions(term.variable) : undefined;
  return defined ? definitionOf(defined, definitions, steps + 1) : term;
}

/** The field that a getter such as `getName` reads. */
export function fieldOfGetter(name: string): string | undefined {
  return /^(?:get|is)[A-Z]/.test(name)
    ? name.replace(/^(?:get|is)(.)/, (_, first: string) => first.toLowerCase())
    : undefined;
}

export function isSamePlace(a: Term, b: Term): boolean {
  if (a.kind === 'name' && b.kind === 'name') return a.variable === b.variable;
  return a.kind === 'member' && b.kind === 'member' && a.name === b.name && isSamePlace(a.object, b.object);
}

/** `form.get("name")` and `form.getName()` are the place `form.name`. */
function asPlace(term: Term): Term | undefined {
  if (term.kind === 'name' || term.kind === 'member') return term;
  const object = term.kind === 'call' && receiverOf(term);
  if (!object) return undefined;
  const key = term.args[0]?.value;
  const name = key ? isLookUp(term) && key.kind === 'literal' && key.text : fieldOfGetter(calleeNameOf(term));
  return name ? { kind: 'member', object, name, at: -1 } : undefined;
}

function isLookUp(call: FlowCall): boolean {
  return /^get(OrDefault|list|All)?$/i.test(calleeNameOf(call)) && call.args.length > 0 && !isPathsGet(call);
}

function isPathsGet(call: FlowCall): boolean {
  const receiver = receiverOf(call);
  return receiver?.kind === 'name' && receiver.name === 'Paths';
}

function respelt(call: FlowCall): Term | undefined {
  const name = calleeNameOf(call);
  const [removed, inserted] = call.args.map(({ value }) => (value.kind === 'literal' ? value.text : undefined));
  if (name === 'replace' && inserted === '' && PLAIN_CHARACTERS.test(removed ?? '')) return receiverOf(call);
  if (CONVERTS.test(name)) return call.args[0]?.value;
  return SAME_TEXT.test(name) ? (call.args[0]?.value ?? receiverOf(call)) : undefined;
}
