// Infers the type arguments of a generic call from its arguments.
//
// `unify` walks a parameter's declared type and the argument's value side by side, and binds each open type parameter
// that it meets to the value at the same position. `List<T>` against `ArrayList<Cart>` first views the argument as a
// `List`, and then binds `T` to `Cart`. Function types are compared by their results and parameters, and in a language
// with structural types, unrelated types by their members. It never fails: where the two do not match, nothing is
// bound, since the code is assumed to compile.
import type { Semantics } from '../../languages/semantics';
import { Flag, Protocol } from '../../syntax/expressions';
import type { Node } from './code';
import { elementOf } from './containers';
import type { Context } from './context';
import { bindAll, instantiate, withoutVariable } from './generics';
import { findInLibrary, isLibraryShape } from './libraries';
import { asSupertype } from './linearization';
import { declaredMember, valueOf } from './members';
import { parameterTypesOf, resultOf, signaturesOf, typeOfParameter } from './signatures';
import type { Assignability } from './strategies/interfaces';
import {
  alternativesOf,
  substitute,
  valueTakenFrom,
  unionOf,
  UNKNOWN,
  type Instance,
  type Outside,
  type Signature,
  type Value,
} from './values';

/** How many levels of nested types are compared. Types can be recursive, and deeper levels seldom matter. */
const MAX_DEPTH = 4;
/** How many members of an object type are compared. */
const MAX_MEMBERS = 12;

export class Inference {
  readonly inferred = new Map<Node, Value>();

  constructor(
    private readonly context: Context,
    private readonly from: Semantics,
    /** Whether a type parameter is one of those to be inferred. */
    private readonly isOpen: (variable: Node) => boolean,
  ) {}

  unify(declared: Value, given: Value, depth = 0): void {
    if (depth > MAX_DEPTH || given.kind === 'nothing') return;
    if (declared.kind === 'variable') return this.bind(declared.node, given);
    if (declared.kind === 'union') return this.unifyUnion(declared.parts, given, depth);
    for (const each of alternativesOf(given)) this.unifyOne(declared, withoutVariable(this.context, each), depth + 1);
  }

  private get assignability(): Assignability {
    return this.context.strategiesOf(this.from).assignability;
  }

  private bind(variable: Node, given: Value): void {
    if (!this.isOpen(variable)) return;
    const known = this.inferred.get(variable);
    if (!known || known.kind === 'unknown') this.inferred.set(variable, given);
    else if (given.kind !== 'unknown') this.inferred.set(variable, this.assignability.combineInferred(known, given));
  }

  /** In `T | Promise<T>`, a bare variable takes only what no other alternative accounts for. */
  private unifyUnion(alternatives: readonly Value[], given: Value, depth: number): void {
    const bare = alternatives.find((each) => each.kind === 'variable' && this.isOpen(each.node));
    for (const part of alternativesOf(given)) {
      const structured = alternatives.filter((each) => each.kind !== 'variable' && this.resembles(each, part));
      for (const each of structured) this.unify(each, part, depth);
      if (structured.length === 0 && bare) this.unify(bare, part, depth);
    }
  }

  private resembles(declared: Value, given: Value): boolean {
    if (declared.kind !== 'instance') return declared.kind === given.kind;
    if (given.kind === 'tuple')
      return declared.shape.file.isPrelude && declared.env.size > 0 && !isLibraryShape(declared.shape);
    if (given.kind === 'function') return signaturesOf(this.context, declared, this.from).length > 0;
    if (given.kind !== 'instance') return false;
    if (isLibraryLiteral(declared))
      return this.context
        .memberNames(declared.shape)
        .every((name) => declaredMember(this.context, given, name, this.from));
    const areObjects = !given.shape.has(Flag.Class) && !declared.shape.file.isPrelude;
    return areObjects || asSupertype(this.context, given, declared.shape) !== undefined;
  }

  private unifyOne(declared: Value, given: Value, depth: number): void {
    switch (declared.kind) {
      case 'instance':
        return this.unifyInstance(declared, given, depth);
      case 'function':
        return this.unifySignatures(declared, given, depth);
      case 'class':
        if (given.kind === 'class') this.unify(declared.instance, given.instance, depth);
        else if (given.kind === 'outside') this.unify(declared.instance, this.instanceOfOutside(given), depth);
        return;
      case 'merged':
        for (const part of declared.parts) this.unify(part, given, depth);
        return;
      case 'tuple':
        if (given.kind !== 'tuple') return;
        for (const [i, part] of given.parts.entries())
          if (declared.parts[i]) this.unify(declared.parts[i], part, depth);
        return;
      default:
    }
  }

  private unifyInstance(declared: Instance, actual: Value, depth: number): void {
    const { context, from } = this;
    if (declared.env.size === 0 && declared.shape.has(Flag.Class)) return;
    const given = actual.kind === 'tuple' ? context.builtin(from, from.tupleClass, [unionOf(actual.parts)]) : actual;
    if (given.kind === 'function') return this.unifySignatures(declared, given, depth);
    if (given.kind === 'outside' && declared.shape.has(Flag.Class)) {
      const isCollection = given.described && declared.env.size === 1 && declared.shape.file.isPrelude;
      const taken = isCollection ? elementOf(context, given, from) : valueTakenFrom(given);
      for (const inner of declared.env.values()) this.unify(inner, taken, depth);
    }
    if (given.kind !== 'instance') return;
    const view = asSupertype(context, given, declared.shape);
    if (!view) return this.assignability.infersFromMembers ? this.unifyMembers(declared, given, depth) : undefined;
    for (const [variable, inner] of declared.env) {
      const counterpart = view.env.get(variable);
      if (counterpart) this.unify(inner, counterpart, depth);
    }
  }

  private unifyMembers(declared: Instance, given: Instance, depth: number): void {
    const { context, from } = this;
    // Comparing members multiplies the work at each level, so it stops sooner than `MAX_DEPTH`.
    if (depth > (isLibraryLiteral(declared) ? MAX_DEPTH : 2)) return;
    this.unifySignatures(declared, given, depth);
    for (const name of context.memberNames(declared.shape).slice(0, MAX_MEMBERS)) {
      if (name === Protocol.call) continue;
      const counterpart =
        name === Protocol.element ? elementOf(context, given, from) : declaredMember(context, given, name, from);
      const inner = counterpart && declaredMember(context, declared, name, from);
      if (counterpart && inner) this.unify(inner, counterpart, depth);
    }
  }

  private unifySignatures(declared: Value, given: Value, depth: number): void {
    const { context, from } = this;
    const [wanted] = signaturesOf(context, declared, from);
    if (!wanted) return;
    if (given.kind === 'class') return this.unify(resultOf(context, wanted), given.instance, depth);
    // Of an overloaded function, the last signature is used, as TypeScript does.
    const last = signaturesOf(context, given, from).at(-1);
    if (!last) return;
    const actual = this.instantiatedAs(wanted, last, depth);
    const result = resultOf(context, wanted);
    if (result.kind !== 'unknown' && result.kind !== 'nothing') this.unify(result, resultOf(context, actual), depth);
    const parameters = actual.node.parts('parameter');
    for (const [i, parameter] of wanted.node.parts('parameter').entries()) {
      const type = typeOfParameter(context, parameter, wanted);
      const counterpart = parameters[i];
      // A parameter that takes its type from this very call has nothing to add.
      const addsInformation = counterpart && counterpart.operand.op !== 'given' && !this.isInferred(type);
      if (addsInformation) this.unify(type, typeOfParameter(context, counterpart, actual), depth);
    }
  }

  /** A generic function, such as `identity`, takes its type arguments from the parameters that are wanted of it. */
  private instantiatedAs(wanted: Signature, actual: Signature, depth: number): Signature {
    const { context } = this;
    const variables = actual.node.parts('typeParameter');
    if (variables.length === 0) return actual;
    const inner = new Inference(context, this.from, (variable) => variables.includes(variable));
    const given = parameterTypesOf(context, wanted).map((type) => substitute(type, this.inferred));
    for (const [i, type] of parameterTypesOf(context, actual).entries()) inner.unify(type, given[i] ?? UNKNOWN, depth);
    const typeArguments = variables.map((variable) => inner.inferred.get(variable));
    const isSettled = (value: Value | undefined): boolean => value?.kind !== 'variable' || !this.isOpen(value.node);
    const settled = typeArguments.map((value) => (isSettled(value) ? value : undefined));
    return { node: actual.node, env: new Map([...actual.env, ...bindAll(context, variables, settled)]) };
  }

  private instanceOfOutside(type: Outside): Value {
    const declared = findInLibrary(this.context, type.name, Flag.Type, this.from);
    return declared ? instantiate(this.context, valueOf(this.context, declared), []) : { ...type, isInstance: true };
  }

  private isInferred(type: Value): boolean {
    return type.kind === 'variable' && this.inferred.has(type.node);
  }
}

/** Whether a type is one that a library writes in place, such as `{ default: T }`. Those are small. */
function isLibraryLiteral({ shape }: Instance): boolean {
  return shape.file.isPrelude && !shape.has(Flag.Class) && shape.file.semantics.libraryPathOf !== undefined;
}
