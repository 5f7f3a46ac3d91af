// The abstract values of the taint analysis, and the operations on them. A value says which untrusted data may be in it
// and in which of its fields, and what is known of its text. Values are immutable.
import { FLOW_KINDS, type FlowKind } from '../base/finding-terms';
import { KEYS, type Routine } from '../syntax/flow';
import { narrowAddress } from './addresses';

/** One step of the path from a source to a sink, as a report shows it. */
export interface FlowStep {
  file: string;
  line: number;
  description: string;
}

/** A place in a function. */
export interface CodePlace {
  file: string;
  line: number;
  /** The same for all places in one function, even if it has no name. */
  scope: string;
  /** The id and the qualified name of the function, if it has a name. */
  symbol: { id: string; qualifiedName: string } | undefined;
}

/** The origin of a placeholder taint in a summary: whatever a caller passes for a parameter, or a field of that. */
export interface ParameterOrigin {
  /** The parameter's position, or -1 for the receiver. */
  parameter: number;
  /** The fields that lead from the parameter to the data: `['user', 'name']` for `parameter.user.name`. */
  path: readonly string[];
  /** The data was converted as a whole, as by `JSON.stringify`, so the taints of all its fields count. */
  isWhole: boolean;
}

export interface Taint {
  /** The name of a source, such as `req.query`, or a parameter if the taint is a placeholder. */
  origin: string | ParameterOrigin;
  /** The kinds of flow for which the data has been made safe, as bits. */
  clearedKinds: number;
  confidence: number;
  /** The start of the text that precedes the data, such as `SELECT * FROM `. Some sinks depend on it. */
  textBefore: string;
  steps: readonly FlowStep[];
  /** Where the data was first joined with fixed text. */
  builtAt?: CodePlace | undefined;
  /** See `addresses.ts`. A placeholder has this mark for as long as it would survive on the caller's data. */
  isOwnAddress?: boolean | undefined;
  /** The data is known to be a string, so it has no fields. */
  isText?: boolean | undefined;
  /** The data is a map of strings, as the parameters of a URL are. */
  hasTextFields?: boolean | undefined;
}

export interface TaintValue {
  taints: readonly Taint[];
  /** A field that is listed here has its own taints and those under `ANY_KEY`, but does not inherit `taints`. */
  fields?: ReadonlyMap<string, TaintValue> | undefined;
  isList?: boolean | undefined;
  /** The value's text, with `UNKNOWN_TEXT` for each part that is not constant. */
  text?: string | undefined;
  /** Set if the value is a function, so that a call of it can be followed. */
  routine?: Routine | undefined;
}

export const CLEAN: TaintValue = { taints: [] };
/** Stands for a key or an index that is not known. */
export const ANY_KEY = '*';
/** The key of the items of a list that come after those with a position. */
export const LATER_ITEM = '+';
/** The value of a parameter for which the call has no argument. */
export const ABSENT: TaintValue = { taints: [] };
export const UNKNOWN_TEXT = '\0';

/** A value keeps only its most confident taints, since one flow to a sink is enough to report it. */
const MAX_TAINTS = 12;
/** Fields are told apart to this depth. A deeper field stands for everything in it. */
const MAX_PATH = 5;
/** This many characters are enough to see the verb of a query or the host of a URL. */
const MAX_TEXT = 160;
/** A longer flow is shown without its middle. */
const MAX_STEPS = 24;
/** Data that has been through several unknown functions is no longer followed. */
const MIN_CONFIDENCE = 0.3;

export function bitsOf(kinds: readonly FlowKind[]): number {
  return kinds.reduce((bits, kind) => bits | (1 << FLOW_KINDS.indexOf(kind)), 0);
}

const factAt = (index: number): number => 1 << (FLOW_KINDS.length + index);
/** Further bits, for what makes a text safe only in some places or together with another fact. */
export const FACTS = {
  noSqlQuote: factAt(0),
  noTag: factAt(1),
  noHtmlQuote: factAt(2),
  startsWithSlash: factAt(3),
  noSecondSlash: factAt(4),
};
export const ALL_KINDS = factAt(Object.keys(FACTS).length) - 1;

/** The kinds of flow that need an object, such as `{ $ne: null }`, and for which text is therefore safe. */
export const NEEDS_OBJECT = bitsOf(['nosql']);

export function isTainted({ taints, fields }: TaintValue): boolean {
  return taints.length > 0 || (fields !== undefined && [...fields.values()].some(isTainted));
}

/** The taints of a value and of all its parts. */
export function allTaints({ taints, fields }: TaintValue): readonly Taint[] {
  return fields ? strongestDistinct([...taints, ...[...fields.values()].flatMap(allTaints)]) : taints;
}

export function fieldOf({ taints, fields }: TaintValue, key: string): TaintValue {
  const unlisted = taints.length > 0 ? { taints: taints.flatMap((each) => narrowToField(each, key) ?? []) } : undefined;
  if (key === KEYS) return fields?.get(key) ?? unlisted ?? CLEAN;
  const listed = fields?.get(key);
  const parts =
    key === ANY_KEY
      ? [unlisted, ...(fields?.values() ?? [])]
      : [listed ?? unlisted, fields?.get(ANY_KEY), !listed && /^\d/.test(key) ? fields?.get(LATER_ITEM) : undefined];
  return mergeAll(parts.filter((part) => part !== undefined));
}

export function mergeAll(values: readonly TaintValue[]): TaintValue {
  return values.length > 0 ? values.reduce(mergeValues) : CLEAN;
}

export function withField(value: TaintValue, key: string, part: TaintValue): TaintValue {
  const earlier = key === ANY_KEY ? value.fields?.get(key) : undefined;
  const kept = asField(part);
  return { ...value, fields: new Map(value.fields).set(key, earlier ? mergeValues(earlier, kept) : kept) };
}

export function listOf(item: TaintValue): TaintValue {
  return withItem(CLEAN, item);
}

/** Adds an item after those whose positions are known. */
export function withItem(list: TaintValue, item: TaintValue): TaintValue {
  const earlier = list.fields?.get(LATER_ITEM);
  return { ...withField(list, LATER_ITEM, earlier ? mergeValues(earlier, item) : item), isList: true };
}

/**
 * Flattens the parts of a value that are too deep to be stored in a field. A loop could otherwise nest a value in itself for ever.
 */
export function asField(value: TaintValue, levels = MAX_PATH - 1): TaintValue {
  if (depthOf(value) <= levels) return value;
  if (levels === 0) return flatten(value);
  return { ...value, fields: new Map([...value.fields!].map(([key, part]) => [key, asField(part, levels - 1)])) };
}

/** Merges two values into one that may be either of them. */
export function mergeValues(a: TaintValue, b: TaintValue): TaintValue {
  return merge(a, b, true);
}

/** `isKnown` is false if `b` stands for a field that its object does not list. That may be a source not read yet. */
function merge(a: TaintValue, b: TaintValue, isKnown: boolean): TaintValue {
  if (a === b) return a;
  // Of two different texts, one with a space may be the start of a query. If `a` is such a text, it is kept as a
  // prefix.
  const text = a.text === b.text ? a.text : a.text?.includes(' ') ? a.text + UNKNOWN_TEXT : undefined;
  const taints = a.taints.length + b.taints.length > 0 ? strongestDistinct([...a.taints, ...b.taints]) : a.taints;
  const merged = { taints, text, routine: a.routine ?? b.routine, isList: isListIfMerged(a, b) };
  if (!a.fields && !b.fields) return merged;
  const fields = new Map<string, TaintValue>();
  for (const key of new Set([...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])])) {
    const [one, other] = [a, b].map((side) => side.fields?.get(key));
    // If only one side lists the field, as after a check of it, the field inherits the other side's taints.
    if (one && other) fields.set(key, mergeValues(one, other));
    else if (isTainted((one ?? other)!) || (isKnown && taints.length > 0 && (one ? b : a).taints.length === 0))
      fields.set(key, merge((one ?? other)!, fieldOf({ taints: (one ? b : a).taints }, key), false));
  }
  return { ...merged, fields };
}

/** Concatenates values as text, and records for each taint the text that precedes it. */
export function concatenate(parts: readonly TaintValue[]): TaintValue {
  let text = '';
  const taints: Taint[] = [];
  for (const part of parts) {
    for (const each of flatten(part).taints) {
      taints.push({
        ...each,
        clearedKinds: each.clearedKinds | NEEDS_OBJECT,
        textBefore: truncateText(text + each.textBefore),
      });
    }
    text = truncateText(text + (part.text ?? UNKNOWN_TEXT));
  }
  return { taints: strongestDistinct(taints), text };
}

/** Merges the taints of all fields into one value, for an operation that does not keep fields apart. */
export function flatten(value: TaintValue): TaintValue {
  const taints = allTaints(value).map((each) => {
    const origin = typeof each.origin === 'string' ? each.origin : { ...each.origin, isWhole: true };
    return origin === each.origin && !each.isText && !each.hasTextFields
      ? each
      : { ...each, origin, isText: false, hasTextFields: false };
  });
  return taints.length > 0 ? { taints } : CLEAN;
}

/** Changes each taint in a value and its parts, and drops those that can do no more harm. */
export function mapTaints(value: TaintValue, change: (taint: Taint) => Taint): TaintValue {
  if (!isTainted(value)) return value;
  const taints = value.taints
    .map(change)
    .filter((each) => each.clearedKinds !== ALL_KINDS && each.confidence >= MIN_CONFIDENCE);
  const fields = value.fields && new Map([...value.fields].map(([key, part]) => [key, mapTaints(part, change)]));
  return { ...value, taints, fields };
}

export function clearKinds(value: TaintValue, kinds: number): TaintValue {
  return mapTaints(value, (each) => ({ ...each, clearedKinds: each.clearedKinds | kinds }));
}

export function asText(value: TaintValue): TaintValue {
  return mapTaints(value, (each) => ({ ...each, isText: true }));
}

export function scaleConfidence(value: TaintValue, factor: number): TaintValue {
  return mapTaints(value, (each) => ({ ...each, confidence: each.confidence * factor }));
}

/** Appends a step to the path of each taint, unless its last step is on the same line. */
export function withStep(value: TaintValue, step: () => FlowStep): TaintValue {
  if (!isTainted(value)) return value;
  const next = step();
  const isNew = (last: FlowStep | undefined): boolean => last?.line !== next.line || last.file !== next.file;
  return mapTaints(value, (each) =>
    isNew(each.steps.at(-1)) ? { ...each, steps: concatSteps(each.steps, [next]) } : each,
  );
}

/** Records where untrusted data becomes part of a text that is partly fixed, unless it was part of one before. */
export function withBuilder(value: TaintValue, place: () => CodePlace): TaintValue {
  const hasFixedText = /[^\0]/.test(value.text ?? '');
  if (!hasFixedText || value.taints.every(({ builtAt }) => builtAt)) return value;
  const builtAt = place();
  return mapTaints(value, (each) => ({ ...each, builtAt: each.builtAt ?? builtAt }));
}

/** Continues a caller's taint through a callee. `inner` is the summary's placeholder, which has what happened there. */
export function continueThroughCall(taint: Taint, entering: FlowStep, inner: Taint): Taint {
  return {
    origin: taint.origin,
    clearedKinds: taint.clearedKinds | inner.clearedKinds,
    confidence: taint.confidence * inner.confidence,
    textBefore: truncateText(inner.textBefore + taint.textBefore),
    steps: concatSteps(taint.steps, [entering, ...inner.steps]),
    builtAt: taint.builtAt ?? inner.builtAt,
    isText: inner.isText || taint.isText,
    hasTextFields: inner.hasTextFields || taint.hasTextFields,
    isOwnAddress: taint.isOwnAddress && inner.isOwnAddress,
  };
}

/** Whether `by` already has every taint of `value`. This tells when a loop has reached a fixed point. */
export function isCovered(value: TaintValue, by: TaintValue): boolean {
  const known = new Set(allTaints(by).map(keyOf));
  return value === by || allTaints(value).every((each) => known.has(keyOf(each)));
}

/** Taints with the same key come from the same place and can do the same harm, so only one of them is kept. */
export function keyOf({ origin, clearedKinds: bits, textBefore, steps, builtAt, isOwnAddress, isText }: Taint): string {
  const from =
    typeof origin === 'string'
      ? `${steps[0]?.file}:${steps[0]?.line}`
      : `${origin.parameter} ${origin.path.join('.')} ${origin.isWhole}`;
  return `${from} ${bits} ${isOwnAddress === true}${isText === true} ${builtAt?.scope} ${textBefore.slice(0, 24)}`;
}

/** Sorts the more confident first, and among equals the one with the shorter path. */
export function byStrength(a: Pick<Taint, 'confidence' | 'steps'>, b: Pick<Taint, 'confidence' | 'steps'>): number {
  return b.confidence - a.confidence || a.steps.length - b.steps.length;
}

/** An object that is merged with untrusted data of no known kind is no longer known to be an object. */
function isListIfMerged(a: TaintValue, b: TaintValue): boolean | undefined {
  const isList = a.isList ?? b.isList;
  return isList === false && [a, b].some((each) => each.isList === undefined && each.taints.length > 0)
    ? undefined
    : isList;
}

function strongestDistinct(taints: Taint[]): Taint[] {
  if (taints.length < 2) return taints;
  const seen = new Set<string>();
  return taints
    .sort(byStrength)
    .filter((each) => seen.size < seen.add(keyOf(each)).size)
    .slice(0, MAX_TAINTS);
}

function narrowToField(taint: Taint, key: string): Taint | undefined {
  const { origin } = taint;
  if (taint.isText && key !== ANY_KEY && !/^\d/.test(key)) return undefined;
  if (taint.hasTextFields) return { ...taint, hasTextFields: false, isText: true };
  if (typeof origin === 'string' || origin.isWhole) return narrowAddress(taint, key);
  const isTooDeep = origin.path.length >= MAX_PATH;
  return { ...taint, origin: isTooDeep ? { ...origin, isWhole: true } : { ...origin, path: [...origin.path, key] } };
}

function depthOf({ fields }: TaintValue): number {
  return fields ? 1 + Math.max(0, ...[...fields.values()].map(depthOf)) : 0;
}

function truncateText(text: string): string {
  return text.length > MAX_TEXT ? text.slice(0, MAX_TEXT - 1) + UNKNOWN_TEXT : text;
}

function concatSteps(earlier: readonly FlowStep[], later: readonly FlowStep[]): FlowStep[] {
  const steps = [...earlier, ...later];
  return steps.length > MAX_STEPS ? steps.toSpliced(MAX_STEPS / 2, steps.length - MAX_STEPS) : steps;
}
