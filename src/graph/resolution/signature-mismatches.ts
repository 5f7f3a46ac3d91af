// Checks that a call's arguments fit the callee's signature, that an override fits the method that it overrides, and
// that a prototype fits its definition.
import { counted } from '../../base/plural';
import { languageOf } from '../../languages/registry';
import { Flag } from '../../syntax/expressions';
import type { PackedSite } from '../../syntax/packing';
import { argumentsOf, isRequired, pairArguments, type Argument } from './arguments';
import type { Node } from './code';
import type { Context } from './context';
import { withoutVariable } from './generics';
import { findConstructor, valueOf, valueOfMember } from './members';
import { findDefinitions } from './prototypes';
import { signaturesOf, typeOfParameter } from './signatures';
import { alternativesOf, partsOf, type Signature, type Value } from './values';

export interface SignatureMismatch {
  /** Words that follow the callee's name in a message, such as `takes 2 arguments, and is given 1`. */
  problem: string;
  /** False if something that cannot be seen may make it fit. It is then reported only if it fitted before a change. */
  isSure: boolean;
}

/** `node` is the site's target, and `lookUp` the name within it. */
export function mismatchOf(
  context: Context,
  site: PackedSite,
  node: Node,
  lookUp: Node,
): SignatureMismatch | undefined {
  if (node.op === 'overridden') return mismatchOfOverride(context, node);
  if (node.op === 'prototype') return mismatchOfPrototype(context, node);
  const passed = node.op === 'overload' ? argumentsOf(node) : argumentsFromLabels(site.passes, node);
  if (!passed) return undefined;
  const callees = calleesOf(context, node, lookUp);
  const mismatches = callees.flatMap((signatures) => {
    const given = passesReceiver(context, lookUp) ? withoutFirst(passed) : passed;
    const problems = signatures.map((each) => problemWith(context, each, given));
    if (problems.length > 1 && !problems.includes(undefined))
      return { problem: `has no overload for ${counted(given.length, 'argument')}`, isSure: node.op === 'overload' };
    if (problems.length === 1 && problems[0]) return { problem: problems[0], isSure: true };
    const candidates = node.op === 'overload' ? signatures.filter((_, i) => !problems[i]) : [];
    const { overloads } = context.strategiesOf(node.file.semantics);
    const isMistyped = candidates.length > 0 && candidates.every((each) => overloads.rejectsArguments(each, given));
    return isMistyped ? { problem: 'takes arguments of other types', isSure: false } : [];
  });
  // If several values may be called, the mismatch is sure only if the arguments fit none of them.
  return mismatches[0] && { ...mismatches[0], isSure: mismatches[0].isSure && mismatches.length === callees.length };
}

/**
 * The arguments that a site's `passes` describes, as `,*,limit,` does those of `f(1, *rest, limit=2)`. Their
 * expressions are not stored, so `node` is only a placeholder.
 */
function argumentsFromLabels(passes: string | undefined, node: Node): Argument[] | undefined {
  return passes
    ?.split(',')
    .slice(0, -1)
    .map((label, position) => {
      const isSpread = label === '*';
      return { node, position, name: label && !isSpread ? label : undefined, isSpread, isLate: false };
    });
}

/** For each value that may be called, its signatures, of which one has to fit. Empty where they cannot be seen. */
function calleesOf(context: Context, node: Node, lookUp: Node): Signature[][] {
  const from = node.file.semantics;
  function signatures(callee: Value): Signature[] {
    const value = withoutVariable(context, callee);
    const type = partsOf(value).find(({ kind }) => kind === 'class');
    const isConstructed = type !== undefined && (type === value || !signaturesOf(context, value, from).length);
    const callables = isConstructed
      ? findConstructor(context, type, from).members.map((each) => valueOfMember(context, each))
      : [value];
    return callables.flatMap((each) => signaturesOf(context, each, from)).filter((it) => !it.node.file.isPrelude);
  }
  if (node.op !== 'overload') return alternativesOf(context.evaluate(node)).map(signatures);
  // The chosen overload may not be among the receiver's: it may be an extension method, or one of the root class.
  const members = [...context.find(lookUp).members, ...context.find(node).members];
  // A prelude may list only some of the real overloads, so the call is not checked.
  if (members.some((each) => each.node.file.isPrelude)) return [[]];
  const all = members.flatMap((member) => signatures(valueOfMember(context, member)));
  return [all.filter((each, i) => all.findIndex((it) => it.node === each.node) === i)];
}

/** Whether the first argument is the receiver, as in Python's `Base.save(self)`. */
function passesReceiver(context: Context, lookUp: Node): boolean {
  const takesReceiver = languageOf(lookUp.file)?.editing?.takesReceiver;
  if (!takesReceiver || lookUp.op !== 'member' || context.evaluate(lookUp.operand).kind !== 'class') return false;
  return context.find(lookUp).members.some(({ node: { symbol } }) => symbol && takesReceiver(symbol));
}

function withoutFirst(given: Argument[]): Argument[] {
  return given[0]?.isSpread ? given : given.slice(1).map((each, position) => ({ ...each, position }));
}

function problemWith(context: Context, signature: Signature, given: readonly Argument[]): string | undefined {
  const { pairs } = pairArguments(signature.node, given);
  const parameters = signature.node.parts('parameter');
  const isSpreading = given.some(({ isSpread }) => isSpread);
  const argumentCountOf = (parameter: Node): number => pairs.filter((each) => each.parameter === parameter).length;
  const extra = given.find(
    (it) => !it.isSpread && (it.name !== undefined || !isSpreading) && !pairs.some(({ argument }) => argument === it),
  );
  if (extra?.name) return `has no parameter ${extra.name}`;
  const twice = parameters.find((each) => !each.has(Flag.Rest) && argumentCountOf(each) > 1);
  if (twice) return `is given its parameter ${twice.name} twice`;
  // JavaScript ignores surplus arguments.
  const editing = languageOf(signature.node.file)?.editing;
  if (extra && !editing?.takesAnyArguments?.(signature.node.file.path)) {
    const taken = pairs.filter(({ argument }) => !argument.name);
    return `takes ${counted(taken.length, 'argument')}, and is given ${given.filter(({ name }) => !name).length}`;
  }
  // TypeScript lets an argument of type `void` be left out.
  const isVoid = (parameter: Node): boolean => typeOfParameter(context, parameter, signature).kind === 'nothing';
  const unmet = isSpreading
    ? []
    : parameters.filter((each) => isRequired(each) && !argumentCountOf(each) && !isVoid(each));
  if (unmet.length === 0) return undefined;
  return unmet.every(({ name }) => name)
    ? `is given nothing for ${unmet.map(({ name }) => name).join(', ')}`
    : `needs ${counted(parameters.filter(isRequired).length, 'argument')}, and is given ${given.length}`;
}

/** An override does not fit if it needs more arguments than a caller of the base's method can give. */
function mismatchOfOverride(context: Context, node: Node): SignatureMismatch | undefined {
  const from = node.file.semantics;
  const parametersOf = (value: Value): (readonly Node[])[] =>
    signaturesOf(context, value, from).map((each) => each.node.parts('parameter'));
  const needed = Math.min(...parametersOf(context.evaluate(node.of[1]!)).map((all) => all.filter(isRequired).length));
  const offered = parametersOf(valueOf(context, context.find(node)));
  const mayFit = (all: readonly Node[]): boolean => all.length >= needed || all.some((each) => each.has(Flag.Rest));
  if (needed === Infinity || offered.length === 0 || offered.some(mayFit)) return undefined;
  return { problem: 'needs more arguments than the method that it overrides takes', isSure: false };
}

/** C links by name alone, so a definition is found whatever its parameters are. */
function mismatchOfPrototype(context: Context, node: Node): SignatureMismatch | undefined {
  const countsOf = (each: Node): number[] =>
    signaturesOf(context, context.evaluate(each), node.file.semantics).map((it) => it.node.parts('parameter').length);
  const [declared] = countsOf(node.operand);
  const defined = findDefinitions(context, node, node.file).members.flatMap((each) => countsOf(each.node));
  if (declared === undefined || defined.length === 0 || defined.includes(declared)) return undefined;
  // In C, a prototype with an empty list leaves the parameters unspecified.
  return {
    problem: `is declared with ${counted(declared, 'parameter')}, and defined with ${defined[0]}`,
    isSure: declared > 0,
  };
}
