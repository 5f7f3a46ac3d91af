// Evaluates calls: what a call returns, and which type it expects of each argument.
//
// The callee's value gives one or more signatures, of which the first that fits is taken. If it is generic, its type
// arguments are inferred from the arguments. A callback makes this circular: in `items.map((x) => x.name)`, the type of
// `x` comes from the call, and the call's result from the callback. So the type expected of an argument is inferred
// without that argument and without the callbacks after it.
//
// A function from outside has no signature. Its result is outside too, unless it was passed a value of the workspace,
// which it may return. Then the result is unknown.
import type { Semantics } from '../../languages/semantics';
import { Flag, Protocol } from '../../syntax/expressions';
import { argumentsOf, constructedBy, pairArguments, parameterAt, type Argument } from './arguments';
import type { Node } from './code';
import type { Context } from './context';
import { bindAll, instantiate, typeParametersOf, withoutVariable } from './generics';
import { Inference } from './inference';
import { findInLibrary } from './libraries';
import { contentOf, declaredMember, findConstructor, valueOf } from './members';
import { libraryCallbackParameter, libraryResultOf } from './orm/library-calls';
import { withDescription } from './orm/library-types';
import { resultOf, signaturesOf, typeOfParameter } from './signatures';
import { Fit } from './strategies/interfaces';
import {
  alternativesOf,
  mapUnion,
  mayHoldWorkspaceValue,
  NO_ENV,
  valueTakenFrom,
  OUTSIDE,
  partsOf,
  substitute,
  unionOf,
  UNKNOWN,
  type Env,
  type Outside,
  type Signature,
  type Value,
} from './values';

/** The parts of a `call` or `construct` expression. */
interface CallParts {
  node: Node;
  /** The look-up of the callee, or for a constructor chosen by overload, of that constructor. */
  callee: Node;
  typeArguments: Value[];
  /** The arguments. */
  given: Argument[];
}

/** The signature that a call uses, the type parameters to be inferred, and the result in terms of those. */
interface CallTarget {
  signature: Signature | undefined;
  variables: readonly Node[];
  result: () => Value;
}

export function evaluateCall(context: Context, node: Node): Value {
  const call = splitCall(context, node);
  return mapUnion(calleeOf(context, call), (callee) => {
    if (callee.kind === 'outside') return resultOfOutside(context, callee, call);
    const target = targetOf(context, callee, call, call.given);
    if (!target) return UNKNOWN;
    const result = target.result();
    return isGeneric(call, target, result) ? substitute(result, infer(context, call, target, call.given)) : result;
  });
}

/** The type that a call expects of one argument. Callbacks from that one on are ignored: they depend on the answer. */
export function evaluateExpectedArgument(context: Context, argument: Node): Value {
  const call = splitCall(context, argument.operand);
  const position = argument.number;
  const known = call.given.filter((each) => !each.isLate || each.position < position);
  const others = known.filter((each) => each.position !== position);
  return mapUnion(calleeOf(context, call), (callee) => {
    // The method itself stands for the expected type, so that a callback's parameter can be taken from its description.
    if (callee.kind === 'outside' && callee.described?.method?.callback)
      return { ...callee, holdsWorkspaceValue: true };
    if (callee.kind === 'outside') return passesWorkspaceValue(context, callee, call, others) ? UNKNOWN : OUTSIDE;
    const target = targetOf(context, callee, call, others);
    const paired = target?.signature && pairArguments(target.signature.node, call.given).pairs;
    const parameter = paired?.find((each) => each.argument.position === position)?.parameter;
    if (!target?.signature || !parameter) return UNKNOWN;
    const type = typeOfParameter(context, parameter, target.signature);
    return isGeneric(call, target, type) ? substitute(type, infer(context, call, target, others, argument)) : type;
  });
}

/** The type of a callback's parameter, given the function type that is expected of the callback. */
export function evaluateCallbackParameter(context: Context, node: Node): Value {
  const types = alternativesOf(context.evaluate(node.operand)).flatMap((expected) => {
    const described = node.number === 0 ? libraryCallbackParameter(context, expected, node.file.semantics) : undefined;
    if (expected.kind === 'outside') return [described ?? valueTakenFrom(expected)];
    const signature = signaturesOf(context, expected, node.file.semantics).at(-1);
    const parameter = signature && parameterAt(signature.node, node.number);
    return signature && parameter ? [typeOfParameter(context, parameter, signature)] : [];
  });
  return types.length > 0 ? unionOf(types) : UNKNOWN;
}

/** The result of a library's generic function for one argument, by the first overload that surely fits, or the last. */
export function resultFor(context: Context, callee: Value, argument: Value, from: Semantics): Value {
  const { assignability } = context.strategiesOf(from);
  const typeTakenBy = (each: Signature): Value => typeOfParameter(context, each.node.parts('parameter')[0]!, each);
  const all = signaturesOf(context, callee, from);
  const signature = all.find((each) => assignability.fit(argument, typeTakenBy(each)) >= Fit.yes) ?? all.at(-1);
  if (!signature) return UNKNOWN;
  const variables = signature.node.parts('typeParameter');
  const inference = new Inference(context, from, (variable) => variables.includes(variable));
  inference.unify(typeTakenBy(signature), argument);
  const inferred = variables.map((variable) => inference.inferred.get(variable));
  return substitute(resultOf(context, signature), bindAll(context, variables, inferred));
}

function splitCall(context: Context, node: Node): CallParts {
  const isApplied = node.operand.op === 'applied';
  return {
    node,
    callee: isApplied ? node.operand.operand : node.operand,
    typeArguments: isApplied ? node.operand.of.slice(1).map((type) => context.evaluate(type)) : [],
    given: argumentsOf(node),
  };
}

/** The value that is called. A library's function stands for its declaration, if the prelude has one. */
function calleeOf(context: Context, { node, callee }: CallParts): Value {
  return mapUnion(withoutVariable(context, context.evaluate(constructedBy(callee) ?? callee)), (each) => {
    const isNamed = each.kind === 'outside' && !each.isInstance && each.name !== '';
    const declared = isNamed && findInLibrary(context, each.name, Flag.Value, node.file.semantics);
    const value = declared ? valueOf(context, declared) : each;
    // A namespace alone has no signature.
    return declared && value.kind === 'instance' && !value.shape.has(Flag.Class)
      ? each
      : (contentOf(context, value) ?? value);
  });
}

/** Whether an outside callee already holds a workspace value, or gets one as an argument or a type argument. */
function passesWorkspaceValue(context: Context, callee: Outside, call: CallParts, given: readonly Argument[]): boolean {
  const { assignability } = context.strategiesOf(call.node.file.semantics);
  const isFromWorkspace = ({ node }: Argument): boolean =>
    mayHoldWorkspaceValue(assignability.obtainableFrom(context.evaluate(node)));
  return callee.holdsWorkspaceValue || call.typeArguments.some(mayHoldWorkspaceValue) || given.some(isFromWorkspace);
}

function resultOfOutside(context: Context, callee: Outside, call: CallParts): Value {
  if (call.node.file.semantics.handsBack?.(callee.name) === false) return valueTakenFrom(callee);
  const described = call.node.op !== 'construct' && libraryResultOf(context, callee, call.node, call.given);
  if (described) return described;
  const holdsWorkspaceValue = passesWorkspaceValue(context, callee, call, call.given);
  if (call.node.op === 'construct')
    return withDescription({ ...callee, isInstance: true, holdsWorkspaceValue }, call.typeArguments[0]);
  return holdsWorkspaceValue ? UNKNOWN : OUTSIDE;
}

/** `known` are the arguments that may be evaluated. The others depend on the answer, and so fit any parameter. */
function targetOf(
  context: Context,
  callee: Value,
  call: CallParts,
  known: readonly Argument[],
): CallTarget | undefined {
  const isConstruction = call.node.op === 'construct';
  const type = partsOf(callee).find((part) => part.kind === 'class');
  const from = call.node.file.semantics;
  if (type && isConstruction) return constructorOf(context, type, call, known);
  const isConstructorObject = isConstruction && callee.kind !== 'function';
  const callable = isConstructorObject ? declaredMember(context, callee, Protocol.construct, from) : callee;
  const signatures = callable ? signaturesOf(context, callable, from) : [];
  if (type && signatures.length === 0) return constructorOf(context, type, call, known);
  // JavaScript's `new` on a plain function makes an instance whose shape is that function.
  if (isConstruction && callee.kind === 'function') {
    const instance: Value = { kind: 'instance', shape: callee.node, env: NO_ENV };
    return { signature: signatures[0], variables: [], result: () => instance };
  }
  const signature = firstFittingSignature(context, signatures, call, known);
  if (!signature) return undefined;
  return { signature, variables: signature.node.parts('typeParameter'), result: () => resultOf(context, signature) };
}

function constructorOf(
  context: Context,
  type: Value & { kind: 'class' },
  call: CallParts,
  known: readonly Argument[],
): CallTarget {
  const from = call.node.file.semantics;
  const { instance } = type;
  const variables =
    instance.kind === 'instance' && instance.env.size === 0 ? typeParametersOf(context, instance.shape) : [];
  const self = variables.map((node): Value => ({ kind: 'variable', node }));
  // The instance with its type parameters still unbound, so that the arguments can bind them.
  const open = variables.length > 0 ? instantiate(context, type, self) : instance;
  const found = findConstructor(context, { kind: 'class', instance: open }, from);
  const signatures = found.members.length > 0 ? signaturesOf(context, valueOf(context, found), from) : [];
  return { signature: firstFittingSignature(context, signatures, call, known), variables, result: () => open };
}

/**
 * The first signature that the arguments can fit, as in TypeScript and Python. Failing that, it is the first that takes
 * this many arguments, and else the last.
 */
function firstFittingSignature(
  context: Context,
  all: Signature[],
  call: CallParts,
  known: readonly Argument[],
): Signature | undefined {
  if (all.length <= 1) return all[0];
  const isKnown = ({ position, node }: Argument): boolean =>
    node.op === 'function' || node.op === 'shape' || known.some((each) => each.position === position);
  const paired = all.map((signature) => ({ signature, ...pairArguments(signature.node, call.given) }));
  const complete = paired.filter(({ isComplete }) => isComplete);
  const { assignability } = context.strategiesOf(call.node.file.semantics);
  const fits = ({ signature, pairs }: (typeof paired)[number]): boolean =>
    pairs.every(({ argument, parameter }) => {
      if (!isKnown(argument)) return true;
      return (
        assignability.fit(context.evaluate(argument.node), typeOfParameter(context, parameter, signature)) > Fit.no
      );
    });
  const chosen = complete.length > 1 ? complete.find(fits) : undefined;
  return (chosen ?? complete[0])?.signature ?? all.at(-1);
}

/** Whether a type may mention a type parameter of the call, so that inference is worth its cost. */
function isGeneric(call: CallParts, { variables }: CallTarget, type: Value): boolean {
  if (type.kind === 'unknown' || type.kind === 'outside' || type.kind === 'nothing') return false;
  if (type.kind === 'instance' && type.env.size === 0 && type.shape.has(Flag.Class)) return false;
  return variables.length > 0 || call.node.file.semantics.hasImplicitGenerics === true;
}

/**
 * The call's type arguments: those that are written, or else those that the `known` arguments imply. Any that are still
 * open are then inferred from what the surrounding code expects of the result. `asking` is the `argument` expression
 * whose expected type is being worked out.
 */
function infer(context: Context, call: CallParts, target: CallTarget, known: readonly Argument[], asking?: Node): Env {
  const { signature, variables } = target;
  const from = call.node.file.semantics;
  const written = call.typeArguments;
  const infersRest = signature?.node.file.isPrelude && from.libraryPathOf && written.length < variables.length;
  if (written.length > 0 && !infersRest) return bindAll(context, variables, written);
  const expected = asking?.of[1];
  const isOpen = (variable: Node): boolean =>
    variables.includes(variable, written.length) ||
    (from.hasImplicitGenerics === true && variable.op === 'typeParameter' && !signature?.env.has(variable));
  const inference = new Inference(context, from, isOpen);
  for (const { argument, parameter } of signature ? pairArguments(signature.node, call.given).pairs : []) {
    const type = typeOfParameter(context, parameter, signature!);
    const isWorthReading = known.includes(argument) && isGeneric(call, target, type);
    if (isWorthReading) inference.unify(type, context.evaluate(argument.node));
    else if (argument.position === asking?.number && variables.some(isOwnType)) {
      const own = new Inference(context, from, (variable) => isOpen(variable) && isOwnType(variable));
      own.unify(type, context.evaluate(argument.node));
      for (const [variable, value] of own.inferred) inference.inferred.set(variable, value);
    }
  }
  const { inferred } = inference;
  if (expected && variables.some((variable) => !inferred.has(variable))) {
    const fromContext = new Inference(context, from, (variable) => isOpen(variable) && !inferred.has(variable));
    fromContext.unify(target.result(), context.evaluate(expected));
    for (const [variable, value] of fromContext.inferred) inferred.set(variable, value);
  }
  const settled = variables.map((variable) => inferred.get(variable));
  // A type parameter that was inferred as unknown falls back on its default or its bound.
  const declared = settled.map((value) => (value?.kind === 'unknown' ? undefined : value));
  return new Map([...inferred, ...bindAll(context, variables, [...written, ...declared.slice(written.length)])]);
}

function isOwnType({ name, file }: Node): boolean {
  return file.isPrelude && name.startsWith(Protocol.ownType);
}
