// Constraints: what data can still do once it has passed a schema, a form or a function that checks it.
import {
  ALL_KINDS,
  ANY_KEY,
  LATER_ITEM,
  NEEDS_OBJECT,
  asText,
  clearKinds,
  fieldOf,
  flatten,
  isTainted,
  listOf,
  mergeValues,
  scaleConfidence,
  type TaintValue,
} from './taint';

export interface Constraint {
  /** The kinds of flow for which the whole value is safe, as bits. */
  clears: number;
  fields?: ReadonlyMap<string, Constraint> | undefined;
  /** An object has no other fields than those that are listed. */
  isClosed?: boolean | undefined;
  isText?: boolean | undefined;
  /** The value has passed a check whose meaning is not known. */
  isDoubtful?: boolean | undefined;
}

export const UNCONSTRAINED: Constraint = { clears: 0 };
export const HARMLESS: Constraint = { clears: ALL_KINDS };
export const ANY_TEXT: Constraint = { clears: NEEDS_OBJECT, isText: true };
export const DOUBTFUL: Constraint = { clears: 0, isDoubtful: true };

/** The factor on confidence for data that has passed an unknown check. It takes a flow below the default threshold. */
const POSSIBLE_CHECK_CONFIDENCE = 0.6;
/** Matches code that compares a value with a list, a pattern or a prefix, rather than only tidying or measuring it. */
const RESTRICTS =
  /\bnot in [\w.(]*[A-Z_{[(]|\.(includes|has|test|match|fullmatch|matches|contains|starts[wW]ith|isalnum|isdigit)\(|\.(hostname|netloc)\b|\bis_?([vV]alid|[aA]llowed|[sS]afe)\w*\(|\bif not validate_\w+\(/;

/** `isOutput` says that the value is what a parser has made, from which it has dropped the fields that it does not know. */
export function constrain(value: TaintValue, constraint: Constraint, isOutput = false): TaintValue {
  if (!isTainted(value) || constraint === UNCONSTRAINED) return value;
  const { clears, fields, isText, isDoubtful } = constraint;
  const checked = fields ? constrainFields(value, constraint, fields, isOutput) : isText ? asText(value) : value;
  return scaleConfidence(clearKinds(checked, clears), isDoubtful ? POSSIBLE_CHECK_CONFIDENCE : 1);
}

/** What holds for data that has passed both. */
export function both(a: Constraint, b: Constraint): Constraint {
  if (a === UNCONSTRAINED || b === UNCONSTRAINED) return a === UNCONSTRAINED ? b : a;
  const fields = a.fields || b.fields ? new Map(a.fields) : undefined;
  for (const [key, field] of b.fields ?? []) fields!.set(key, both(fields!.get(key) ?? UNCONSTRAINED, field));
  return {
    clears: a.clears | b.clears,
    fields,
    isClosed: a.isClosed || b.isClosed,
    isText: a.isText || b.isText,
    isDoubtful: a.isDoubtful || b.isDoubtful,
  };
}

/** What holds for data that has passed one of the two. */
export function either(a: Constraint, b: Constraint): Constraint {
  if (a.clears === ALL_KINDS || b.clears === ALL_KINDS) return a.clears === ALL_KINDS ? b : a;
  const keys = [...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])];
  const fieldIn = (side: Constraint, key: string): Constraint =>
    side.fields?.get(key) ?? (side.isClosed ? HARMLESS : { clears: side.clears });
  return {
    clears: a.clears & b.clears,
    fields: keys.length > 0 ? new Map(keys.map((key) => [key, either(fieldIn(a, key), fieldIn(b, key))])) : undefined,
    isClosed: a.isClosed && b.isClosed,
    isText: a.isText && b.isText,
    isDoubtful: a.isDoubtful && b.isDoubtful,
  };
}

export function withFields(fields: Iterable<readonly [string, Constraint]>, isClosed = false): Constraint {
  return { clears: 0, fields: new Map(fields), isClosed };
}

/** The constraint of a validator that the application has written itself, given its text. */
export function customCheck(text: string): Constraint {
  return RESTRICTS.test(text) ? DOUBTFUL : UNCONSTRAINED;
}

/** Reads what has been done to a placeholder as a constraint on the argument that it stands for. */
export function constraintShownBy({ taints, fields }: TaintValue): Constraint {
  const clears = taints.reduce((bits, { clearedKinds }) => bits & clearedKinds, ALL_KINDS);
  const parts = [...(fields ?? [])].flatMap(([key, part]) =>
    key === ANY_KEY || key === LATER_ITEM ? [] : [[key, constraintShownBy(part)] as const],
  );
  // What is cleared for the whole must hold for each field too, since a field may have been given other data.
  const common = parts.reduce((bits, [, part]) => bits & part.clears, clears);
  const isDoubtful = taints.length > 0 && taints.every(({ confidence }) => confidence <= POSSIBLE_CHECK_CONFIDENCE);
  if (common === 0 && parts.length === 0 && !isDoubtful) return UNCONSTRAINED;
  return { clears: common, fields: parts.length > 0 ? new Map(parts) : undefined, isDoubtful };
}

/** Lists each constrained field by itself, so that it no longer inherits the taints of the whole. */
function constrainFields(
  value: TaintValue,
  { isClosed }: Constraint,
  constraints: ReadonlyMap<string, Constraint>,
  isOutput: boolean,
): TaintValue {
  const items = constraints.get(LATER_ITEM);
  if (items) return listOf(constrain(fieldOf(value, ANY_KEY), items, isOutput));
  const fields = new Map(value.fields);
  const anyField = fields.get(ANY_KEY);
  fields.delete(ANY_KEY);
  let rest = mergeValues({ taints: value.taints }, anyField ? flatten(anyField) : { taints: [] });
  for (const [key, constraint] of constraints) fields.set(key, constrain(fieldOf(value, key), constraint, isOutput));
  if (isClosed) rest = clearKinds(rest, isOutput ? ALL_KINDS : clearedInAll(constraints));
  return { ...value, taints: rest.taints, fields };
}

function clearedInAll(fields: ReadonlyMap<string, Constraint>): number {
  const clearedIn = ({ clears, fields: inner, isClosed }: Constraint): number =>
    clears | (inner && isClosed ? clearedInAll(inner) : 0);
  return [...fields.values()].reduce((bits, field) => bits & clearedIn(field), ALL_KINDS);
}
