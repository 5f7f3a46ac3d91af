// Finds the variables and fields that a tested term stands for, so that a check of the term holds for them too.
import { childrenOf, describeTerm, type FlowCall, type Term } from '../syntax/flow';
import { calleeNameOf, receiverOf } from './callee';

/** Gives the term that a variable was last assigned. */
export type Definitions = (variable: string) => Term | undefined;

/** How many assignments and calls are followed back from a term. */
const MAX_STEPS = 8;
const MAX_PLACES = 40;
/** These methods give their receiver in another spelling, which a check treats alike. */
const SAME_TEXT = /^(to(Lower|Upper)(Case|Invariant)?|lower|upper|casefold|trim|strip|toString)$/i;
/** Matches a regular expression for digits, letters or spaces. A text is no less safe with those than without. */
const PLAIN_CHARACTERS = /^\/\^?(\w|\\[dsw]|[+*])+\$?\/\w*$/;
/** These build or print a path without removing `..`, which the `join` of Node and of Go does. */
const JOINS_PATH = /^(os\.path\.join|File|Paths\.get|Path\.(of|Combine))$/;
const SPELLS_PATH = /^(str|toString|getPath|getAbsolutePath|toAbsolutePath)$/;
const CONVERTS = /^(str|String)$/;

/** The places that hold the same text as a term, as `name` does for `name.toLowerCase()`. */
export function placesEqualTo(term: Term, definitions: Definitions, steps = 0): Term[] {
  const place = asPlace(term);
  const next = term.kind === 'name' ? definitions(term.variable) : term.kind === 'call' && respelt(term);
  return [...(place ? [place] : []), ...(next && steps < MAX_STEPS ? placesEqualTo(next, definitions, steps + 1) : [])];
}

/** The places from which a term is computed, as `base` and `name` are for `resolve(base, name)`. */
export function placesBehind(term: Term, definitions: Definitions, seen = new Set<Term>()): Term[] {
  if (seen.has(term) || seen.add(term).size > MAX_PLACES) return [];
  const place = asPlace(term);
  const behind = (each: Term | undefined): Term[] => (each ? placesBehind(each, definitions, seen) : []);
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

/**
 * Whether a path was only put together, so that it may still hold `..`. `isRaw` says that it is no caller's argument,
 * which may have been resolved before.
 */
export function isUnresolvedPath(term: Term, definitions: Definitions, isRaw: boolean): boolean {
  let made = definitionOf(term, definitions);
  for (let steps = 0; made.kind === 'call' && SPELLS_PATH.test(calleeNameOf(made)) && steps < MAX_STEPS; steps++)
    made = definitionOf(made.args[0]?.value ?? receiverOf(made) ?? made, definitions);
  // A numbered member is one of a call's results.
  if (made.kind !== 'call') return made.kind === 'join' || (isRaw && made.kind === 'member' && !/^\d$/.test(made.name));
  const callee = describeTerm(made.callee);
  const isJavaResolve = made.args.length === 1 && /(?<!path)\.resolve$/.test(callee);
  return JOINS_PATH.test(callee) || isJavaResolve || (isRaw && isLookUp(made));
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

/** The last assignment of each variable in a run of a function. */
export class Assignments {
  private readonly latest = new Map<string, { term: Term; order: number }>();
  private count = 0;

  add(variable: string, term: Term): void {
    this.latest.set(variable, { term, order: this.count++ });
  }

  /** A term says nothing any more once one of its variables has been given another value. */
  readonly definitions: Definitions = (variable) => {
    const { term, order = 0 } = this.latest.get(variable) ?? {};
    const isOutdated = (each: Term): boolean =>
      each.kind === 'name' ? (this.latest.get(each.variable)?.order ?? 0) > order : childrenOf(each).some(isOutdated);
    return term && !isOutdated(term) ? term : undefined;
  };
}
