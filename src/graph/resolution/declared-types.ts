// Finds the type that is declared for a literal, and the keys that a value of that type must and may have. Only the
// check of a change uses this, to find the literals that no longer fit.
import { checkingFor } from '../../frameworks/registry';
import type { KnownBase } from '../../languages/checking';
import { Flag } from '../../syntax/expressions';
import { sourceOfKeys, unpackKeys, type Keys } from '../../syntax/keys';
import { parameterAt } from './arguments';
import type { Node } from './code';
import { itemOf, awaitedOf } from './containers';
import type { Context } from './context';
import { Evaluator } from './evaluator';
import { bindAll, withoutVariable } from './generics';
import { linearizationOf } from './linearization';
import { declaredMember, findConstructor, valueOf } from './members';
import { signaturesOf } from './signatures';
import {
  alternativesOf,
  mapUnion,
  mergedOf,
  partsOf,
  substitute,
  UNKNOWN,
  type Instance,
  type Signature,
  type Value,
} from './values';

/** The keys that a type expects of a literal. */
export interface ExpectedKeys {
  /** The name of the type, or empty. */
  type: string;
  /** Each key, with whether it is required. */
  keys: Keys;
  /** What happens to any other key: it is an error, it is silently dropped, or it may be one that cannot be seen. */
  otherKeys: 'rejected' | 'ignored' | 'possible';
  /** The keys come from a destructuring parameter and not from a type, so any of them may be meant as optional. */
  isPattern?: boolean;
  /** The keys that values can fill by position, in order. Undefined if that order is not known. */
  positions?: string[] | undefined;
}

/** An evaluator that tells apart types which are the same to resolution, such as `Partial<T>` and `T`. */
export class TypeEvaluator extends Evaluator {
  override evaluate(node: Node): Value {
    return super.evaluate(node.op === 'checked' ? node.of[1]! : node);
  }
}

/** Deeper than this, types that are built from each other are taken as unknown. */
const MAX_DEPTH = 12;

/**
 * Evaluates an expression that `declaredExpectation` has built. Type arguments are never inferred here, since they
 * would be inferred from the very literal that is being checked.
 */
export function expectedType(context: Context, node: Node): Value {
  const from = node.file.semantics;
  switch (node.op) {
    case 'accepted':
      return acceptedType(context, node);
    case 'member':
      return mapUnion(expectedType(context, node.operand), (type) => typeOfKey(context, type, node));
    case 'item':
      return itemOf(context, expectedType(context, node.operand), node.number, from);
    case 'await':
      return awaitedOf(context, expectedType(context, node.operand), from);
    default:
      return context.evaluate(node);
  }
}

/** The keys of each alternative of a type that is an object. Undefined if an alternative cannot be seen. */
export function expectedKeysOf(context: Context, type: Value): ExpectedKeys[] | undefined {
  const objects = alternativesOf(type).filter((each) => !isNoObject(each));
  const wanted = objects.map((each) => keysOfType(context, each, 0));
  return wanted.length > 0 && wanted.every((each) => each !== undefined) ? wanted : undefined;
}

/** The keys of a constructor that is generated from the class's fields. Undefined if the class declares its own. */
export function keysOfConstructor(context: Context, instance: Instance): ExpectedKeys | undefined {
  const from = instance.shape.file.semantics;
  const isWritten = (name: string): boolean =>
    context.member(instance, { name, space: Flag.Value, from }).members.some(({ node }) => !node.file.isPrelude);
  if (isWritten(from.constructorName) || isWritten('__new__')) return undefined;
  return keysOfFields(context, instance);
}

/** The keys that the fields of a model or a dataclass give. */
export function keysOfFields(context: Context, { shape }: Instance): ExpectedKeys | undefined {
  const bases = outsideBasesOf(context, shape);
  const rules = bases.find((base) => base?.fields)?.fields;
  // Bases come first, as their fields do among the parameters of a dataclass.
  const all = keyListsOf(context, shape).toReversed();
  // Under a known base, such as that of a model, all attributes are fields. Otherwise only those of dataclasses are.
  const lists = rules ? all : all.filter((list) => sourceOfKeys(list) === 'dataclass');
  if (lists.length === 0) return undefined;
  const has = (flag: number): boolean => lists.some((list) => list.has(flag));
  // An unknown base may bring fields, defaults or a constructor of its own.
  const isPartlyKnown = bases.includes(undefined);
  const areRequired = (rules?.areRequired ?? true) && !has(Flag.Optional) && !isPartlyKnown;
  const entries = lists.flatMap((list) => [...unpackKeys(list)]);
  const keys = new Map(entries.map(([name, isRequired]) => [name, isRequired && areRequired]));
  const others = rules?.otherKeywords ?? 'rejected';
  const isOrdered = (rules ? rules.areTakenByPosition : true) && !has(Flag.ByNameOnly) && !isPartlyKnown;
  return {
    type: shape.name,
    keys,
    otherKeys: has(Flag.Incomplete) || isPartlyKnown || others === 'property' ? 'possible' : others,
    positions: isOrdered ? [...keys.keys()] : undefined,
  };
}

/** One entry for each base outside the workspace. An entry is undefined unless all members of that base are known. */
export function outsideBasesOf(context: Context, shape: Node): (KnownBase | undefined)[] {
  const checking = checkingFor(shape.file);
  return linearizationOf(context, shape).flatMap((base) => {
    if (base.kind !== 'instance') return [base.kind === 'outside' ? checking?.knownBase?.(base.name) : undefined];
    return base.shape.file.isPrelude && base.shape.name !== shape.file.semantics.rootClass ? [undefined] : [];
  });
}

function keyListsOf(context: Context, shape: Node): Node[] {
  return linearizationOf(context, shape).flatMap((each) =>
    each.kind === 'instance' && !each.shape.file.isPrelude ? each.shape.parts('keys') : [],
  );
}

/** The declared type of the parameter that an `accepted` expression names. Unknown if the callee is overloaded. */
function acceptedType(context: Context, node: Node): Value {
  const callee = context.evaluate(node.operand);
  // A class component declares the type of its props as a type argument of its base.
  const [props] =
    callee.kind === 'class' && callee.instance.kind === 'instance' ? callee.instance.shape.parts('parameter') : [];
  if (props && node.number === 0) return context.evaluate(props.operand);
  const typeArguments = node.operand.op === 'applied' ? node.operand.of.slice(1) : [];
  const signatures = signaturesOfCallee(context, node.operand);
  const [signature] = signatures;
  if (!signature || signatures.length > 1) return UNKNOWN;
  const parameter = node.name
    ? signature.node.parts('parameter').find(({ name }) => name === node.name)
    : parameterAt(signature.node, node.number);
  if (!parameter) return UNKNOWN;
  const type = substitute(context.evaluate(parameter.of.at(-1)!), signature.env);
  if (typeArguments.length === 0) return type;
  const given = typeArguments.map((each) => context.evaluate(each));
  return substitute(type, bindAll(context, signature.node.parts('typeParameter'), given));
}

function signaturesOfCallee(context: Context, node: Node): Signature[] {
  const from = node.file.semantics;
  const callee = withoutVariable(context, context.evaluate(node));
  if (callee.kind === 'union') return [];
  const type = partsOf(callee).find(({ kind }) => kind === 'class');
  return signaturesOf(context, type ? valueOf(context, findConstructor(context, type, from)) : callee, from);
}

/** The type of one key. Each part of an intersection may contribute to it. */
function typeOfKey(context: Context, type: Value, { name, file }: Node): Value {
  if (isNoObject(type)) return mergedOf([]);
  const parts = partsOf(type).flatMap((part) => {
    return part.kind === 'instance' ? (declaredMember(context, part, name, file.semantics) ?? []) : UNKNOWN;
  });
  const isRecord = parts.length === 0 && type.kind === 'instance';
  if (isRecord) return valueOf(context, context.member(type, { name, space: Flag.Value, from: file.semantics }));
  return mergedOf(parts);
}

/** Whether no object literal can have this type: null, a function, a tuple, or a final built-in such as `string`. */
function isNoObject(value: Value): boolean {
  if (value.kind !== 'instance') return ['nothing', 'function', 'tuple'].includes(value.kind);
  return value.shape.file.isPrelude && value.shape.has(Flag.Final);
}

function keysOfType(context: Context, type: Value, depth: number): ExpectedKeys | undefined {
  if (depth > MAX_DEPTH) return undefined;
  if (type.kind === 'merged') return intersectionOf(type.parts.map((part) => keysOfType(context, part, depth + 1)));
  // A type parameter has the keys of its bound, and may have more, for which the `undefined` part stands.
  if (type.kind === 'variable')
    return intersectionOf([keysOfType(context, withoutVariable(context, type), depth + 1), undefined]);
  if (type.kind !== 'instance' || type.shape.file.isPrelude) return undefined;
  const [list] = type.shape.parts('keys');
  if (!list) return undefined;
  const source = sourceOfKeys(list);
  if (source === 'type') return keysOfMembers(context, type);
  if (source === 'pattern') return { ...keysOfList(list, ''), isPattern: true };
  if (source === 'dataclass' || source === 'attributes') {
    const isDictionary = outsideBasesOf(context, type.shape).some((base) => base?.fields?.isDictionary);
    return isDictionary ? keysOfFields(context, type) : undefined;
  }
  // What remains is a utility type such as `Partial<T>`, whose `open` part is the `T`.
  const opened = substitute(context.evaluate(type.shape.parts('open')[0]!.operand), type.env);
  const inner = keysOfType(context, opened, depth + 1);
  return inner && applyUtilityType(inner, list);
}

function keysOfList(list: Node, type: string): ExpectedKeys {
  const keys = unpackKeys(list);
  return { type, keys, otherKeys: list.has(Flag.Incomplete) ? 'possible' : 'rejected', positions: [...keys.keys()] };
}

function keysOfMembers(context: Context, instance: Instance): ExpectedKeys | undefined {
  const { shape } = instance;
  const own = keysOfList(shape.parts('keys')[0]!, shape.name || (aliasOf(shape) ?? ''));
  // Go's embedded types count as bases, but a literal gives each as one field and does not list its keys.
  if (shape.file.semantics.baseOrder === 'breadth-first') return own;
  const inherited = linearizationOf(context, shape)
    .slice(1)
    .map((base) => {
      const list = base.kind === 'instance' && !base.shape.file.isPrelude ? base.shape.parts('keys')[0] : undefined;
      if (!list) return undefined;
      return sourceOfKeys(list) === 'type'
        ? keysOfList(list, '')
        : keysOfType(context, substitute(base, instance.env), 1);
    });
  // A member that is declared again may be made required, but not optional.
  const all = intersectionOf([own, ...inherited])!;
  // A type without keys, such as `{}`, accepts any key.
  return all.keys.size > 0 ? all : { ...all, otherKeys: 'possible' };
}

/** The name of the alias that declares an object type. The symbols of the type's members lie within that alias. */
function aliasOf(shape: Node): string | undefined {
  const member = shape.of.find((part) => part.op === 'binding' && part.symbol)?.symbol;
  return member && shape.file.symbols[member.parent]?.name;
}

/** The keys of an intersection. Undefined stands for a part that cannot be seen. */
function intersectionOf(parts: (ExpectedKeys | undefined)[]): ExpectedKeys | undefined {
  const known = parts.filter((part) => part !== undefined);
  if (known.length === 0) return undefined;
  const keys = new Map<string, boolean>();
  for (const [name, isRequired] of known.flatMap((part) => [...part.keys]))
    keys.set(name, isRequired || keys.get(name) === true);
  const isClosed = parts.every((part) => part?.otherKeys === 'rejected');
  return { type: known.find(({ type }) => type)?.type ?? '', keys, otherKeys: isClosed ? 'rejected' : 'possible' };
}

/** Applies TypeScript's `Partial`, `Required`, `Pick` or `Omit` to the keys of a type. */
function applyUtilityType(inner: ExpectedKeys, list: Node): ExpectedKeys {
  const [source, listed] = [sourceOfKeys(list), unpackKeys(list)];
  // `Pick` keeps the listed keys. The others keep the unlisted ones, which for `Partial` and `Required` is all.
  const kept = [...inner.keys].filter(([name]) => listed.has(name) === (source === 'Pick'));
  const isRequired = (was: boolean): boolean => source === 'Required' || (was && source !== 'Partial');
  return { ...inner, keys: new Map(kept.map(([name, was]) => [name, isRequired(was)])) };
}
