// Whether an argument can be passed for a parameter, as far as can be told without the types of outside packages.
import type { Semantics } from '../../languages/language';
import { Flag } from '../../syntax/expressions';
import type { Context } from './context';
import { withoutVariable } from './generics';
import { haveOneName, isNamedType } from './likeness';
import { lineageOf } from './lineage';
import { signaturesOf } from './signatures';
import { alternativesOf, type Instance, type Outside, type Value } from './values';

/** In rising order, so that they can be compared. */
export const Fit = { no: 0, maybe: 1, yes: 2, exact: 3 } as const;
export type Fit = (typeof Fit)[keyof typeof Fit];

/** Type arguments are not compared. */
export function fit(context: Context, argument: Value, parameter: Value, from: Semantics): Fit {
  if (parameter.kind === 'variable' && argument.kind === 'variable' && parameter.node === argument.node)
    return Fit.exact;
  const [given, wanted] = [withoutVariable(context, argument), withoutVariable(context, parameter)];
  const fits = alternativesOf(given).map((each) =>
    best(alternativesOf(wanted).map((to) => fitOne(context, each, to, from))),
  );
  const worst = Math.min(...fits) as Fit;
  const result = worst === Fit.no && best(fits) > Fit.no ? Fit.maybe : worst;
  return parameter.kind === 'variable' && result === Fit.exact ? Fit.yes : result;
}

function best(fits: Fit[]): Fit {
  return Math.max(...fits) as Fit;
}

function fitOne(context: Context, given: Value, wanted: Value, from: Semantics): Fit {
  if (wanted.kind === 'instance' && isRoot(wanted)) return fitRoot(given, from);
  if (given.kind === 'nothing') return wanted.kind === 'instance' && isUnboxed(wanted, from) ? Fit.no : Fit.yes;
  if (given.kind === 'function') return fitFunction(context, given, wanted, from);
  if (given.kind === 'tuple') return fitOne(context, context.builtin(from, from.tupleClass), wanted, from);
  if (wanted.kind === 'function') {
    const isPlain = given.kind === 'instance' && signaturesOf(context, given, from).length === 0;
    return isPlain && (given.shape.file.isPrelude || !given.shape.has(Flag.Class)) ? Fit.no : Fit.maybe;
  }
  if (given.kind === 'instance' && wanted.kind === 'instance') return fitInstance(context, given, wanted, from);
  if (!from.hasOverloads) return Fit.maybe;
  if (given.kind === 'instance' && wanted.kind === 'outside') return fitToOutside(context, given, wanted, from);
  if (given.kind === 'outside' && wanted.kind === 'instance') return fitFromOutside(given, wanted);
  if (given.kind === 'outside' && wanted.kind === 'outside' && given.isInstance && isSameName(given, wanted)) {
    const mayDiffer = given.name !== wanted.name && given.name.includes('.') && wanted.name.includes('.');
    return mayDiffer ? Fit.yes : Fit.exact;
  }
  return Fit.maybe;
}

function fitRoot(given: Value, from: Semantics): Fit {
  if (given.kind === 'function') return from.hasOverloads ? Fit.no : Fit.yes;
  if (given.kind !== 'instance') return Fit.yes;
  if (isUnboxed(given, from)) return Fit.no;
  return isRoot(given) ? Fit.exact : Fit.yes;
}

function fitFunction(context: Context, given: Value, wanted: Value, from: Semantics): Fit {
  if (wanted.kind !== 'instance' && wanted.kind !== 'function') return wanted.kind === 'tuple' ? Fit.no : Fit.maybe;
  // A class that implements an interface with one method cannot be written as a function.
  if (from.hasOverloads && wanted.kind === 'instance' && wanted.shape.has(Flag.Final)) return Fit.no;
  const [signature] = signaturesOf(context, wanted, from);
  if (!signature) return wanted.kind === 'instance' && isStructural(wanted, from) ? Fit.maybe : Fit.no;
  const [own] = signaturesOf(context, given, from);
  const isLambda = given.kind === 'function' && !given.node.symbol;
  const hasOtherArity = own?.node.parts('parameter').length !== signature.node.parts('parameter').length;
  return from.hasOverloads && isLambda && hasOtherArity ? Fit.no : Fit.yes;
}

function fitInstance(context: Context, given: Instance, wanted: Instance, from: Semantics): Fit {
  if (given.shape === wanted.shape) return fitElements(context, given, wanted, from);
  const lineage = lineageOf(context, given.shape);
  if (lineage.some((base) => base.kind === 'instance' && base.shape === wanted.shape)) return Fit.yes;
  if (wanted.shape.has(Flag.Final)) return Fit.no;
  if (isStructural(wanted, from)) return given.shape.has(Flag.Final) ? Fit.no : Fit.maybe;
  if (given.shape.file.isPrelude && given.shape.has(Flag.Final)) return Fit.no;
  const hides = (base: Value): boolean =>
    base.kind === 'unknown' || (base.kind === 'outside' && wanted.shape.file.isPrelude);
  return lineage.some(hides) ? Fit.maybe : Fit.no;
}

/** Arrays are the one generic type that overloads can tell apart by its argument. */
function fitElements(context: Context, given: Instance, wanted: Instance, from: Semantics): Fit {
  if (!from.hasOverloads || !given.shape.file.isPrelude || given.shape.name !== from.tupleClass) return Fit.exact;
  const [[element], [wantedElement]] = [given.env.values(), wanted.env.values()];
  if (!element || !wantedElement) return Fit.maybe;
  const result = fit(context, element, wantedElement, from);
  return result === Fit.yes && element.kind === 'instance' && isUnboxed(element, from) ? Fit.no : result;
}

function fitToOutside(context: Context, given: Instance, wanted: Outside, from: Semantics): Fit {
  if (isUnboxed(given, from) || isRoot(given)) return Fit.no;
  const lineage = lineageOf(context, given.shape);
  if (lineage.some((base) => base.kind === 'outside' && isSameName(base, wanted))) return Fit.yes;
  // The prelude lists all the supertypes of its final classes, and only some of the others'.
  const isOpaque = (base: Value): boolean =>
    base.kind !== 'instance' || (base.shape.file.isPrelude && !isRoot(base) && !given.shape.has(Flag.Final));
  return lineage.some(isOpaque) && !(given.shape.file.isPrelude && given.shape.has(Flag.Final)) ? Fit.maybe : Fit.no;
}

function fitFromOutside(given: Outside, wanted: Instance): Fit {
  if (!wanted.shape.file.isPrelude) return Fit.no;
  return isNamedType(given) && wanted.shape.has(Flag.Final) ? Fit.no : Fit.maybe;
}

/** Without overloads a language is taken to accept look-alikes, except for its built-in classes. */
function isStructural(wanted: Instance, from: Semantics): boolean {
  return !from.hasOverloads && !wanted.shape.has(Flag.Final);
}

function isRoot({ shape }: Instance): boolean {
  return shape.file.isPrelude && shape.name === shape.file.semantics.rootClass;
}

export function isUnboxed({ shape }: Instance, from: Semantics): boolean {
  return shape.file.isPrelude && Object.hasOwn(from.boxes ?? {}, shape.name);
}

/** A type from a wildcard import is known by its simple name only. */
function isSameName(a: Outside, b: Outside): boolean {
  return a.name !== '' && haveOneName(a, b);
}
