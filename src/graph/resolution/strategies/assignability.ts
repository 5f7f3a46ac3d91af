// The strategies for assignability: whether an argument can be passed for a parameter. The types of outside packages
// are not known, so the answer is often `maybe`. It is `no` only where the code surely would not compile.
import type { Semantics } from '../../../languages/semantics';
import { Flag } from '../../../syntax/expressions';
import type { Context } from '../context';
import { withoutVariable } from '../generics';
import { isLibraryShape } from '../libraries';
import { linearizationOf } from '../linearization';
import { resultOf, signaturesOf } from '../signatures';
import { haveSameSimpleName, isNamedType } from '../type-equality';
import { alternativesOf, unionOf, type FunctionValue, type Instance, type Outside, type Value } from '../values';
import { Fit, type Assignability } from './interfaces';

/** The rules that hold under both strategies. The abstract methods are the cases in which the two differ. */
abstract class CommonRules {
  constructor(
    protected readonly context: Context,
    protected readonly language: Semantics,
  ) {}

  /** An argument that is a union has the fit of its worst alternative, but `maybe` if some fit and others do not. */
  fit(argument: Value, parameter: Value): Fit {
    if (parameter.kind === 'variable' && argument.kind === 'variable' && parameter.node === argument.node)
      return Fit.exact;
    const [given, wanted] = [withoutVariable(this.context, argument), withoutVariable(this.context, parameter)];
    const fits = alternativesOf(given).map((each) => best(alternativesOf(wanted).map((to) => this.fitOne(each, to))));
    const worst = Math.min(...fits) as Fit;
    const result = worst === Fit.no && best(fits) > Fit.no ? Fit.maybe : worst;
    // A match with a type parameter's bound is never exact, so that a parameter of that very type wins.
    return parameter.kind === 'variable' && result === Fit.exact ? Fit.yes : result;
  }

  protected abstract fitFunction(given: FunctionValue, wanted: Instance | FunctionValue): Fit;
  protected abstract fitSameClass(given: Instance, wanted: Instance): Fit;
  /** `wanted` is not final, and is not among the known bases of `given`. */
  protected abstract fitUnrelatedClass(given: Instance, wanted: Instance): Fit;
  /** The remaining pairs, in which one side usually comes from outside the workspace. */
  protected abstract fitOther(given: Value, wanted: Value): Fit;

  private fitOne(given: Value, wanted: Value): Fit {
    const { context, language } = this;
    if (given.kind === 'function') {
      if (wanted.kind === 'instance' || wanted.kind === 'function') return this.fitFunction(given, wanted);
      return wanted.kind === 'tuple' ? Fit.no : Fit.maybe;
    }
    if (wanted.kind === 'instance' && isRootClass(wanted)) return this.fitRootClass(given);
    if (given.kind === 'nothing') return wanted.kind === 'instance' && isPrimitive(wanted, language) ? Fit.no : Fit.yes;
    if (given.kind === 'tuple') return this.fitOne(context.builtin(language, language.tupleClass), wanted);
    if (wanted.kind === 'function') {
      const isUncallable = given.kind === 'instance' && signaturesOf(context, given, language).length === 0;
      return isUncallable && (given.shape.file.isPrelude || !given.shape.has(Flag.Class)) ? Fit.no : Fit.maybe;
    }
    if (given.kind === 'instance' && wanted.kind === 'instance') return this.fitInstance(given, wanted);
    return this.fitOther(given, wanted);
  }

  private fitRootClass(given: Value): Fit {
    if (given.kind !== 'instance') return Fit.yes;
    if (isPrimitive(given, this.language)) return Fit.no;
    return isRootClass(given) ? Fit.exact : Fit.yes;
  }

  private fitInstance(given: Instance, wanted: Instance): Fit {
    if (given.shape === wanted.shape) return this.fitSameClass(given, wanted);
    const linearization = linearizationOf(this.context, given.shape);
    if (linearization.some((base) => base.kind === 'instance' && base.shape === wanted.shape)) return Fit.yes;
    return wanted.shape.has(Flag.Final) ? Fit.no : this.fitUnrelatedClass(given, wanted);
  }
}

/** Any type may pass for any other, except for the final classes such as `string`. Members are not compared. */
export class StructuralAssignability extends CommonRules implements Assignability {
  readonly infersFromMembers = true;

  combineInferred(first: Value, second: Value): Value {
    return unionOf([first, second]);
  }

  obtainableFrom(argument: Value): Value {
    return argument;
  }

  protected fitFunction(_: FunctionValue, wanted: Instance | FunctionValue): Fit {
    if (wanted.kind === 'instance' && isRootClass(wanted)) return Fit.yes;
    if (signaturesOf(this.context, wanted, this.language).length > 0) return Fit.yes;
    return wanted.kind === 'instance' && !wanted.shape.has(Flag.Final) ? Fit.maybe : Fit.no;
  }

  protected fitSameClass(): Fit {
    return Fit.exact;
  }

  /** Neither a built-in type nor another of a library's types passes for a library's type. */
  protected fitUnrelatedClass(given: Instance, wanted: Instance): Fit {
    const isOther = given.shape.has(Flag.Final) || (given.shape.file.isPrelude && isLibraryShape(wanted.shape));
    return isOther ? Fit.no : Fit.maybe;
  }

  protected fitOther(): Fit {
    return Fit.maybe;
  }
}

/** A type passes only for the supertypes that it declares. Types from outside are compared by their names. */
export class NominalAssignability extends CommonRules implements Assignability {
  readonly infersFromMembers = false;

  combineInferred(first: Value): Value {
    return first;
  }

  /** The callee can use an argument only through its declared type: a type parameter's bound, a function's result. */
  obtainableFrom(argument: Value): Value {
    if (argument.kind !== 'function') return withoutVariable(this.context, argument);
    return unionOf(argument.node.of.map((node) => resultOf(this.context, { node, env: argument.env })));
  }

  protected fitFunction(given: FunctionValue, wanted: Instance | FunctionValue): Fit {
    // A function can stand for an interface with one method, but not for a class that implements that interface.
    if (wanted.kind === 'instance' && (isRootClass(wanted) || wanted.shape.has(Flag.Final))) return Fit.no;
    const [signature] = signaturesOf(this.context, wanted, this.language);
    if (!signature) return Fit.no;
    const isLambda = !given.node.symbol;
    const hasOtherArity = given.node.of[0]?.parts('parameter').length !== signature.node.parts('parameter').length;
    return isLambda && hasOtherArity ? Fit.no : Fit.yes;
  }

  /** Arrays are the one generic type that overloads can tell apart by its type argument. */
  protected fitSameClass(given: Instance, wanted: Instance): Fit {
    if (!given.shape.file.isPrelude || given.shape.name !== this.language.tupleClass) return Fit.exact;
    const [[element], [wantedElement]] = [given.env.values(), wanted.env.values()];
    if (!element || !wantedElement) return Fit.maybe;
    const result = this.fit(element, wantedElement);
    // Arrays of primitives do not convert: an `int[]` is no `long[]`.
    return result === Fit.yes && element.kind === 'instance' && isPrimitive(element, this.language) ? Fit.no : result;
  }

  protected fitUnrelatedClass(given: Instance, wanted: Instance): Fit {
    if (given.shape.file.isPrelude && given.shape.has(Flag.Final)) return Fit.no;
    const mayDerive = (base: Value): boolean =>
      base.kind === 'unknown' || (base.kind === 'outside' && wanted.shape.file.isPrelude);
    return linearizationOf(this.context, given.shape).some(mayDerive) ? Fit.maybe : Fit.no;
  }

  protected fitOther(given: Value, wanted: Value): Fit {
    if (given.kind === 'instance' && wanted.kind === 'outside') return this.fitToOutside(given, wanted);
    if (given.kind === 'outside' && wanted.kind === 'instance') return fitFromOutside(given, wanted);
    if (given.kind === 'outside' && wanted.kind === 'outside' && given.isInstance && isSameName(given, wanted)) {
      const mayDiffer = given.name !== wanted.name && given.name.includes('.') && wanted.name.includes('.');
      return mayDiffer ? Fit.yes : Fit.exact;
    }
    return Fit.maybe;
  }

  private fitToOutside(given: Instance, wanted: Outside): Fit {
    if (isPrimitive(given, this.language) || isRootClass(given)) return Fit.no;
    const linearization = linearizationOf(this.context, given.shape);
    if (linearization.some((base) => base.kind === 'outside' && isSameName(base, wanted))) return Fit.yes;
    // The prelude lists all the supertypes of its final classes, but only some supertypes of the others.
    const isOpaque = (base: Value): boolean =>
      base.kind !== 'instance' || (base.shape.file.isPrelude && !isRootClass(base) && !given.shape.has(Flag.Final));
    return linearization.some(isOpaque) && !(given.shape.file.isPrelude && given.shape.has(Flag.Final))
      ? Fit.maybe
      : Fit.no;
  }
}

/** Whether a type is one that has to be boxed to become an object, such as Java's `int`. */
export function isPrimitive({ shape }: Instance, language: Semantics): boolean {
  return shape.file.isPrelude && Object.hasOwn(language.boxes ?? {}, shape.name);
}

function best(fits: Fit[]): Fit {
  return Math.max(...fits) as Fit;
}

/** A type from outside cannot derive from one of the workspace, nor from a final class. */
function fitFromOutside(given: Outside, wanted: Instance): Fit {
  if (!wanted.shape.file.isPrelude) return Fit.no;
  return isNamedType(given) && wanted.shape.has(Flag.Final) ? Fit.no : Fit.maybe;
}

function isRootClass({ shape }: Instance): boolean {
  return shape.file.isPrelude && shape.name === shape.file.semantics.rootClass;
}

/** A type from a wildcard import is known by its simple name only. */
function isSameName(a: Outside, b: Outside): boolean {
  return a.name !== '' && haveSameSimpleName(a, b);
}
