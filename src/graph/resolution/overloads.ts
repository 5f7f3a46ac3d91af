// Chooses among methods of one name by the types of the arguments, and finds what a method overrides.
import type { Semantics } from '../../languages/language';
import { Flag, SPACES } from '../../syntax/expressions';
import type { Node } from './code';
import type { Context } from './context';
import { Fit, fit, isUnboxed } from './fitting';
import { MISSING, foundOutside, type Found, type Member } from './found';
import { ownInstance, withoutVariable } from './generics';
import { directBasesOf, lineageOf } from './lineage';
import { findMember, valueOfMember } from './members';
import { haveSameParameters, rankOverloads } from './ranking';
import {
  argumentsOf,
  pair,
  parameterTypesOf,
  signaturesOf,
  typeOfParameter,
  type Argument,
  type Signature,
} from './signatures';
import { UNKNOWN, type Value } from './values';

interface Candidate {
  member: Member;
  signature: Signature;
}

interface Match extends Candidate {
  /** The parameter type for each argument. */
  types: Value[];
  /** The worst of the arguments' fits. */
  fit: Fit;
  /** 0 as it is, 1 with boxing, 2 with a variable number of arguments. A lower phase wins outright. */
  phase: number;
}

/** Where the arguments' types leave a choice, all that may be meant are given, as uncertain. */
export function chooseOverload(context: Context, call: Node): Found {
  const found = context.find(call.operand);
  const from = call.file.semantics;
  if (from.hasConversions) return rankOverloads(context, call, found);
  const given = argumentsOf(call);
  const isInReach = ({ node }: Member): boolean => !node.has(Flag.Local) || node.file === call.file;
  const all = candidatesOf(context, found.members.filter(isInReach), from);
  if (all.length === 0) return found;
  const fitting = all.filter(({ signature }) => pair(signature.node, given).isComplete);
  const visible = fitting.filter((each, i) => !fitting.slice(0, i).some((it) => replaces(context, it, each, from)));
  const remaining = visible.length > 1 ? mostFitting(context, visible, given, from) : visible;
  // With none that fits, the one that is meant is inherited from a type that cannot be seen.
  if (remaining.length === 0) return foundOutside(UNKNOWN);
  return { members: remaining.map(({ member }) => member), rest: [], isUncertain: remaining.length > 1 };
}

/** The nearest declaration of the binding's name in each line of the shape's bases. */
export function findOverridden(context: Context, owner: Node, binding: Node): Found {
  // A method that is defined apart from its class has only an instance of it to go by.
  const instance = owner.op === 'shape' ? undefined : context.evaluate(owner);
  if (instance && instance.kind !== 'instance') return MISSING;
  const shape = instance?.shape ?? owner;
  const from = shape.file.semantics;
  const query = { name: binding.name, space: binding.flags & SPACES, from };
  const own = candidatesOf(context, [{ node: binding, env: ownInstance(context, shape).env }], from)[0];
  const nearestIn = (base: Value): readonly Member[] => {
    const { members } = findMember(context, base, query);
    // A property has no signature.
    if (!from.hasOverloads || !own) return members;
    const replaced = candidatesOf(context, members, from).find((each) => replaces(context, own, each, from));
    return replaced ? [replaced.member] : [];
  };
  const members = directBasesOf(context, shape).bases.flatMap(nearestIn);
  return members.length > 0 ? { members: members.filter(({ node }) => node !== binding), rest: [] } : MISSING;
}

function candidatesOf(context: Context, members: readonly Member[], from: Semantics): Candidate[] {
  return members.flatMap((member) => {
    const [signature] = signaturesOf(context, valueOfMember(context, member), from);
    return signature ? [{ member, signature }] : [];
  });
}

/** Whether one method overrides another: it is declared in another type, with the same parameter types. */
function replaces(context: Context, one: Candidate, other: Candidate, from: Semantics): boolean {
  if (from.hasConversions) return haveSameParameters(context, one.signature, other.signature);
  const [a, b] = [one.member.node, other.member.node];
  if (a.file === b.file && a.symbol?.parent === b.symbol?.parent && !a.file.isPrelude) return false;
  const [mine, theirs] = [parameterTypesOf(context, one.signature), parameterTypesOf(context, other.signature)];
  const isSameType = (type: Value, i: number): boolean => {
    const [x, y] = [withoutVariable(context, type), withoutVariable(context, theirs[i]!)];
    return x.kind === 'unknown' || y.kind === 'unknown' || fit(context, x, y, from) === Fit.exact;
  };
  return mine.length === theirs.length && mine.every(isSameType);
}

function mostFitting(context: Context, candidates: Candidate[], given: Argument[], from: Semantics): Candidate[] {
  const matches = candidates.map((each) => match(context, each, given, from)).filter((each) => each.fit > Fit.no);
  // The prelude's picture of outside types is incomplete, so it can wrongly rule out all of them.
  if (matches.length === 0) return candidates;
  const exact = matches.filter((each) => each.fit === Fit.exact && each.phase === 0);
  if (exact.length > 0) return exact;
  const lastPhase = Math.min(...matches.filter((each) => each.fit >= Fit.yes).map(({ phase }) => phase));
  const open = matches.filter(({ phase }) => phase <= lastPhase);
  const beats = (a: Match, b: Match): boolean =>
    a !== b &&
    a.phase === b.phase &&
    a.types.every((type, i) => {
      const value = context.evaluate(given[i]!.node);
      const [mine, theirs] = [fit(context, value, type, from), fit(context, value, b.types[i]!, from)];
      if (mine === Fit.exact) return true;
      return (mine >= Fit.yes || mine >= theirs) && isAsSpecific(context, type, b.types[i]!, mine, from);
    });
  const unbeaten = open.filter((each) => !open.some((other) => beats(other, each) && !beats(each, other)));
  return unbeaten.length > 0 ? unbeaten : open;
}

/** A narrower type wins only if the argument surely has it. The same type is no difference either way. */
function isAsSpecific(context: Context, type: Value, other: Value, argumentFit: Fit, from: Semantics): boolean {
  const relation = fit(context, type, other, from);
  if (relation === Fit.exact || argumentFit === Fit.maybe) return relation === Fit.exact;
  // The other cannot win unless it is narrower, and a draw would not compile.
  return relation === Fit.yes || (relation === Fit.maybe && fit(context, other, type, from) === Fit.no);
}

function match(context: Context, candidate: Candidate, given: Argument[], from: Semantics): Match {
  const { signature } = candidate;
  const { pairs } = pair(signature.node, given);
  const isVariadic = signature.node.parts('parameter').some((parameter) => parameter.has(Flag.Rest));
  const result: Match = { ...candidate, types: [], fit: Fit.exact, phase: isVariadic ? 2 : 0 };
  for (const { argument, parameter } of pairs) {
    const value = context.evaluate(argument.node);
    let type = typeOfParameter(context, parameter, signature);
    if (parameter.has(Flag.Rest) && pairs.length === signature.node.parts('parameter').length) {
      // An array can stand for all the further arguments.
      const array = context.builtin(from, from.tupleClass, [type]);
      if (value.kind === 'instance' && fit(context, value, array, from) > Fit.no) [type, result.phase] = [array, 0];
    }
    let outcome = fit(context, value, type, from);
    const converted = outcome === Fit.no ? boxedOrUnboxed(context, value, from) : undefined;
    if (converted) {
      outcome = Math.min(fit(context, converted, type, from), Fit.yes) as Fit;
      result.phase = Math.max(result.phase, 1);
    }
    result.types.push(type);
    result.fit = Math.min(result.fit, outcome) as Fit;
  }
  return result;
}

function boxedOrUnboxed(context: Context, value: Value, from: Semantics): Value | undefined {
  if (value.kind !== 'instance' || !value.shape.file.isPrelude || !from.boxes) return undefined;
  if (isUnboxed(value, from)) return context.builtin(from, from.boxes[value.shape.name]);
  const names = lineageOf(context, value.shape).map((base) => (base.kind === 'instance' ? base.shape.name : ''));
  const unboxed = Object.entries(from.boxes).find(([, box]) => names.includes(box));
  return unboxed && context.builtin(from, unboxed[0]);
}
