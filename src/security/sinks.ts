// Decides whether a call or an assignment is dangerous, from the rules that match it and from its arguments.
import type { CallRule, PatternRule, SinkRule } from '../languages/security-rules';
import { describeTerm, type FlowEntry, type Routine, type Term } from '../syntax/flow';
import { isDeclaredAsObject } from './declared-types';
import type { FlowFile } from './flow-file';
import { confidenceOfPattern } from './pattern-context';
import type { MatchedRules } from './rulebook';
import type { ScannedFile } from './scanned-file';
import { ANY_KEY, CLEAN, FACTS, UNKNOWN_TEXT, allTaints, bitsOf, fieldOf, type Taint, type TaintValue } from './taint';

/** An argument with its value. */
export interface EvaluatedArgument extends Omit<FlowEntry, 'value'> {
  term: Term;
  value: TaintValue;
}

/** A place where data can do harm. */
export interface Sink {
  rule: SinkRule;
  flowFile: ScannedFile;
  at: number;
  name: string;
}

export interface SinkWithValue {
  sink: Sink;
  value: TaintValue;
}

/** A call with its evaluated arguments. An assignment is treated as a call with one argument, whose key is `value`. */
export interface CallSite {
  at: number;
  name: string;
  matches: MatchedRules;
  args: readonly EvaluatedArgument[];
  receiver?: TaintValue | undefined;
  isAssignment?: boolean;
  /** The site is a `return`. See `SinkRule.isResult` for its arguments. */
  isResult?: boolean;
  /** Runs a function that is among the arguments, and returns its result. */
  run?: (routine: Routine) => TaintValue;
}

/** Matches text that starts like an SQL statement, or has a `WHERE` or `ORDER BY` clause. `\0` is an unknown part. */
const SQL_TEXT =
  /^[\s(\0]*(select\b|insert\s+into\b|update\s.*\bset\b|update\s+\0*$|delete\s+from\b|(drop|alter|create|truncate)\s+\w|with\s+\w+\s+as\b|(replace|merge)\s+into\b|call\s+\w+\()|\b(where\s.*[=<>]|order\s+by\s)|\bwhere\s.*\b(like|in)\b/is;
/** Matches the start of a URL that has fixed its host or begun its path, so that no later text can change the host. */
const FIXED_DESTINATION =
  /^(?:[a-z][\w+.-]*:\/\/[^/?#]+[/?#]|\/[^/\\\0]|[?#]|\0+(?:\/[^/]|\/$|[?#])|[\w.-]+(?:\/|\?))/i;

/** MongoDB compares what is under these with the field, and reads no operator in it. */
const COMPARISON = /^\$(eq|ne|gte?|lte?|n?in|all)$/;

/** Returns the rules whose pattern is at the site, each with the confidence that the code around it gives. */
const IN_ATTRIBUTE = /<[^<>]*="[^"]*$/;

export function patternsIn(site: CallSite, flowFile: FlowFile): PatternRule[] {
  const isExempt = ({ unlessFrom }: PatternRule): boolean | undefined =>
    unlessFrom && site.args.some(({ term }) => isMadeFrom(term, unlessFrom));
  return site.matches.patterns
    .filter((rule) => !rule.secretAt && applies(rule, site) && !isExempt(rule))
    .map((rule) => ({ ...rule, confidence: confidenceOfPattern(rule, flowFile, site.at) }))
    .filter(({ confidence }) => confidence > 0);
}

/** Returns each sink that lies at the site itself, once for each value that it takes. */
export function sinksIn(site: CallSite, flowFile: FlowFile): SinkWithValue[] {
  return rulesAt(site)
    .filter((rule) => !rule.template && !rule.mapper && fitsSurroundings(rule, flowFile, site.at))
    .flatMap((rule) => {
      const args = site.args.map((each) =>
        rule.needsString && isDeclaredAsObject(flowFile, each.term) ? { ...each, value: CLEAN } : each,
      );
      const sink = { rule, flowFile, at: site.at, name: site.name };
      return takenBy(rule, { ...site, args }).map((value) => ({ sink, value }));
    });
}

export function rulesAt(site: CallSite): SinkRule[] {
  return site.matches.sinks.filter((rule) => Boolean(rule.isResult) === Boolean(site.isResult) && applies(rule, site));
}

export function takenBy({ takes }: SinkRule, site: CallSite): TaintValue[] {
  return (takes ?? (site.isAssignment ? 'value' : '0')).split(' ').flatMap((each) => valuesAt(each, site));
}

/**
 * Returns the taints that are not cleared for the sink. The fields of an object are options or bound values, and do not
 * count, except for a NoSQL query, which interprets them.
 */
export function taintsReaching({ rule }: Sink, value: TaintValue): readonly Taint[] {
  const taints = rule.kind === 'nosql' ? taintsInFilter(value) : value.isList ? allTaints(value) : value.taints;
  // An object literal is sent as JSON, whatever was spread into it.
  const isJson = rule.kind === 'xss' && value.isList === false;
  return taints.filter(
    ({ clearedKinds, textBefore }) => !(clearedKinds & bitsOf([rule.kind])) && !(isJson && !textBefore),
  );
}

/**
 * Whether the text before the data lets it do harm. This is only asked of a taint from a real source, not of a
 * placeholder, since a caller may supply part of the text.
 */
export function canHarm({ rule }: Sink, taint: Taint): boolean {
  const { textBefore, isOwnAddress } = taint;
  if (isSafeWhereItStands(rule.kind, taint)) return false;
  if (rule.after) return rule.after.test(textBefore);
  if (rule.needsSqlText) return SQL_TEXT.test(textBefore);
  return (rule.kind !== 'request' && rule.kind !== 'redirect') || !(isOwnAddress || FIXED_DESTINATION.test(textBefore));
}

/** Escaped quotes help only inside a string, and escaped tags only outside an attribute. */
function isSafeWhereItStands(kind: SinkRule['kind'], { clearedKinds, textBefore }: Taint): boolean {
  const has = (fact: number): boolean => (clearedKinds & fact) !== 0;
  if (kind === 'xss') return has(IN_ATTRIBUTE.test(textBefore) ? FACTS.noHtmlQuote : FACTS.noTag);
  if (kind === 'sql')
    return has(FACTS.noSqlQuote) && (textBefore.endsWith(UNKNOWN_TEXT) || textBefore.split("'").length % 2 === 0);
  return (kind === 'redirect' || kind === 'request') && has(FACTS.startsWithSlash) && has(FACTS.noSecondSlash);
}

function taintsInFilter({ taints, fields = new Map<string, TaintValue>() }: TaintValue): Taint[] {
  return [...taints, ...[...fields].flatMap(([key, part]) => (COMPARISON.test(key) ? [] : taintsInFilter(part)))];
}

function applies({ when, unless, isAssignment = false }: CallRule, site: CallSite): boolean {
  if (isAssignment !== (site.isAssignment ?? false)) return false;
  const settings = when || unless ? settingsOf(site.args) : '';
  return (when?.test(settings) ?? true) && !unless?.test(settings);
}

function fitsSurroundings(
  { inFunction, unlessFunction, unlessFile }: SinkRule,
  source: ScannedFile,
  at: number,
): boolean {
  if (!inFunction && !unlessFunction) return !unlessFile || !source.matches(unlessFile);
  const around = source.functionAt(at);
  return (
    (!inFunction || source.matches(inFunction, around)) && !(unlessFunction && source.matches(unlessFunction, around))
  );
}

/** Whether the term is, or contains, a call of a function whose name matches `callee`. */
function isMadeFrom(term: Term, callee: RegExp): boolean {
  if (term.kind === 'call' && callee.test(describeTerm(term.callee))) return true;
  const entries = term.kind === 'call' ? term.args : term.kind === 'record' ? term.entries : [];
  const parts = term.kind === 'join' ? term.parts : entries.map(({ value }) => value);
  return parts.some((part) => isMadeFrom(part, callee));
}

/** Writes the arguments as lines of `key=value`, which a rule's `when` and `unless` are matched against. */
function settingsOf(args: readonly EvaluatedArgument[]): string {
  const lines = args.flatMap(({ key, term, value }, position) => {
    const parts = settingsWithin(value, value.isList ? `${key ?? position}.` : '');
    return [`${key ?? position}=${textOf(value) ?? constantResultOf(term) ?? describeTerm(term)}`, ...parts];
  });
  return lines.join('\n');
}

function settingsWithin({ fields = new Map<string, TaintValue>() }: TaintValue, prefix: string): string[] {
  return [...fields].flatMap(([name, part]) => [
    `${prefix}${name}=${textOf(part) ?? ''}`,
    ...settingsWithin(part, `${prefix}${name}.`),
  ]);
}

/** Returns the text `() => true` or the like for a function that only returns a literal. */
function constantResultOf(term: Term): string | undefined {
  let body = term.kind === 'function' ? term.routine.body : undefined;
  while (body?.kind === 'sequence' && body.steps.length === 1) body = body.steps[0];
  return body?.kind === 'leave' && body.value.kind === 'literal' ? `() => ${body.value.text}` : undefined;
}

function textOf({ text }: TaintValue): string | undefined {
  return text?.includes(UNKNOWN_TEXT) ? undefined : text?.replaceAll('\n', ' ');
}

/** Returns the values that one entry of a rule's `takes` selects, such as `0`, `0.url`, `this` or `*`. */
export function valuesAt(taken: string, { args, receiver = CLEAN, run }: CallSite): TaintValue[] {
  const [head, ...path] = taken.split('.');
  const whole = args.filter(
    ({ key, isSpread }, position) =>
      head === '*' || head === (key ?? String(position)) || (isSpread && head === '0' && position === 0),
  );
  const values =
    head === 'this'
      ? [receiver]
      : whole.map(({ value, isSpread }) => (isSpread ? fieldOf(value, head === '*' ? ANY_KEY : '0') : value));
  const partOf = (value: TaintValue, key: string): TaintValue =>
    key === '()' ? ((value.routine && run?.(value.routine)) ?? CLEAN) : fieldOf(value, key);
  return values.map((value) => path.reduce(partOf, value));
}
