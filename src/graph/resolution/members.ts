// Finds a member of a value.
//
// For an instance, these places are searched in turn:
// 1. The members that its shape declares.
// 2. Its extensions and its bases, in the order that `linearization.ts` gives.
// 3. The values that the shape opens, as a module does with `export * from` or a star import.
// 4. Or else the value that it wraps, such as the target of Rust's `Deref`, and then an index signature or the like,
//    which gives a type to any name.
//
// The search stops at the first definite result. The exception is a method in a language with overloads, for which the
// declarations in all bases are collected. Other kinds of value are reduced to instances: a class to its static side, a
// type parameter to its bound, a tuple to the prelude's list. Each member that is found comes with the receiver and its
// type arguments, so that `first()` of a `List<Cart>` is known to return a `Cart`.
import type { Semantics } from '../../languages/semantics';
import { Flag, Protocol, SIDES } from '../../syntax/expressions';
import { findAutoImport } from './auto-imports';
import type { Node } from './code';
import type { Context } from './context';
import { instantiate, withoutVariable } from './generics';
import { isLibraryShape, isLibraryWrapper } from './libraries';
import { linearizationOf } from './linearization';
import {
  anyOf,
  firstOf,
  FOUND_UNKNOWN,
  foundOutside,
  foundValue,
  isDefinite,
  isMissing,
  MISSING,
  type LookUpResult,
  type Member,
  type MemberQuery,
} from './look-up-result';
import { findInNamespace, findInOutside, ownBindings } from './modules';
import {
  classOf,
  mergedOf,
  NO_ENV,
  valueTakenFrom,
  substitute,
  unionOf,
  UNKNOWN,
  type Env,
  type FunctionValue,
  type Instance,
  type Outside,
  type Value,
} from './values';

/** How many nested wrappers, as in Rust's `Box<Rc<T>>`, are unwrapped. */
const MAX_WRAPPERS = 4;
/** How long a chain of star exports may be. Each step uses the call stack, so what lies further is unknown. */
const MAX_OPEN_DEPTH = 200;

export function findMember(context: Context, object: Value, query: MemberQuery): LookUpResult {
  return new MemberSearch(context, query).inValue(object, object, Flag.OnInstance);
}

/** The value of a member, or undefined if no declaration of it is found. */
export function declaredMember(context: Context, object: Value, name: string, from: Semantics): Value | undefined {
  const found = findMember(context, object, { name, space: Flag.Value | Flag.Method, from });
  return found.members.length > 0 ? valueOf(context, found) : undefined;
}

/** What a library's transparent wrapper holds, such as Vue's `Ref`. Undefined for any other value. */
export function contentOf(context: Context, value: Value): Value | undefined {
  if (value.kind !== 'instance' || !isLibraryShape(value.shape)) return undefined;
  return declaredMember(context, value, Protocol.target, value.shape.file.semantics);
}

/** The values whose members a library's wrapper has. Any other value stands for itself. */
export function withoutWrappers(context: Context, value: Value): readonly Value[] {
  if (value.kind === 'union') return value.parts.flatMap((part) => withoutWrappers(context, part));
  if (value.kind === 'merged') return [mergedOf(value.parts.flatMap((part) => withoutWrappers(context, part)))];
  if (value.kind !== 'instance' || !isLibraryWrapper(value.shape)) return [value];
  const inner =
    contentOf(context, value) ?? declaredMember(context, value, Protocol.mapped, value.shape.file.semantics);
  return inner ? withoutWrappers(context, withoutVariable(context, inner)) : [value];
}

/** The value of whatever a look-up found. Declarations in the default build are preferred to optional ones. */
export function valueOf(context: Context, found: LookUpResult): Value {
  if (isMissing(found)) return UNKNOWN;
  const inDefaultBuild = found.members.length > 1 ? found.members.filter(({ node }) => !isOptionalInBuild(node)) : [];
  const values = (inDefaultBuild.length > 0 ? inDefaultBuild : found.members).map((member) =>
    valueOfMember(context, member),
  );
  return unionOf([...(found.isMerged ? [mergedOf(values)] : values), ...found.otherValues]);
}

export function valueOfMember(context: Context, member: Member): Value {
  const value = substitute(context.evaluate(member.node), member.env);
  const from = member.node.file.semantics;
  if (member.mappings) return member.mappings.reduce((each, mapping) => context.resultFor(mapping, each, from), value);
  // Only a member of a shape has an env, and only one that is read through its class can be bound to that.
  const mayBeDescriptor = member.ownerClass
    ? value.kind !== 'function'
    : value.kind === 'outside' && member.env.size > 0;
  return mayBeDescriptor ? context.readField(value, member) : value;
}

/** Whether a declaration is built only on request, as under a Go build tag, so that others of its name come first. */
export function isOptionalInBuild(node: Node): boolean {
  return node.op === 'binding' && node.has(Flag.Optional);
}

/** The result of a method, if an unknown decorator may have made it a property. */
export function asProperty(context: Context, { node, env }: FunctionValue): Value | undefined {
  return node.has(Flag.MaybeProperty) ? substitute(context.evaluate(node.operand.operand), env) : undefined;
}

class MemberSearch {
  /** The shapes whose `open` parts have been searched. Modules can re-export each other in a cycle. */
  private opened: Set<Node> | undefined;
  private openDepth = 0;
  private wrappers = 0;

  constructor(
    private readonly context: Context,
    private readonly query: MemberQuery,
  ) {}

  /** `receiver` is what `self` will stand for. `side` is `Flag.OnInstance`, or `Flag.OnClass` for a static member. */
  inValue(value: Value, receiver: Value, side: number): LookUpResult {
    const { context, query } = this;
    switch (value.kind) {
      case 'instance':
        return this.inInstance(value, receiver, side);
      case 'class':
        return this.inValue(value.instance, value.instance, Flag.OnClass);
      case 'variable':
        return this.inValue(withoutVariable(context, value), receiver, side);
      case 'alias': {
        const type = instantiate(context, value, []);
        return this.inValue(type, type, Flag.OnClass);
      }
      case 'super':
        return this.inSuper(value.shape, value.receiver);
      case 'function':
        return this.inFunction(value);
      case 'union':
        return anyOf(value.parts.map((part) => this.inValue(part, part, side)));
      case 'merged':
        return firstOf(value.parts, (part) => this.inValue(part, receiver, side));
      case 'tuple': {
        const list = context.builtin(query.from, query.from.tupleClass, [unionOf(value.parts)]);
        return this.inValue(list, list, side);
      }
      case 'namespace':
        return (
          findAutoImport(context, value.key, query) ??
          findInNamespace(context, value.key, value.semantics, query.name, query.space)
        );
      case 'outside':
        return (
          context.libraryMember(value, value, query) ??
          this.inRootClass() ??
          findInOutside(context, value, query.name, query.space, query.from)
        );
      default:
        return FOUND_UNKNOWN;
    }
  }

  /**
   * An outside object has the root class's methods, such as `toString`, whose result types help to choose overloads.
   */
  private inRootClass(): LookUpResult | undefined {
    const { from } = this.query;
    const root = this.collectsOverloads && from.rootClass ? this.context.builtin(from, from.rootClass) : undefined;
    const found = root?.kind === 'instance' ? this.inInstance(root, root, Flag.OnInstance) : MISSING;
    return found.members.length > 0 ? found : undefined;
  }

  private inInstance(instance: Instance, receiver: Value, side: number): LookUpResult {
    const { shape } = instance;
    // A plain object or a module has no static side, so members of either side match.
    const wanted = this.query.space | (shape.op === 'shape' && !shape.has(Flag.Class) ? SIDES : side);
    // Own members are tried before the bases are evaluated, since a base's type arguments may name a nested class.
    const own = ownBindings(this.context, shape, this.query.name, wanted);
    if (own.length > 0 && !this.collectsOverloads) return this.resultFor(own, instance, receiver, wanted);
    const linearization = linearizationOf(this.context, shape);
    const inherited = this.inLinearization(linearization, instance.env, receiver, wanted);
    if (isDefinite(inherited)) return inherited;
    return firstOf([() => this.inFallbacks(instance, linearization, side), () => inherited], (search) => search());
  }

  private inLinearization(linearization: readonly Value[], env: Env, receiver: Value, wanted: number): LookUpResult {
    const overloads: Member[] = [];
    const found = firstOf(linearization, (base) => {
      if (base.kind === 'outside' && this.query.space === Flag.Type && this.query.from.findsTypesPastOutsideBases)
        return MISSING;
      if (base.kind === 'outside') return this.inOutsideBase(base, env, receiver);
      if (base.kind !== 'instance') return FOUND_UNKNOWN;
      const isObject = base.shape.op === 'shape' && !base.shape.has(Flag.Class);
      const bindings = ownBindings(this.context, base.shape, this.query.name, isObject ? wanted | SIDES : wanted);
      if (bindings.length === 0) return this.undeclaredIn(base, env, linearization[0] === base);
      if (base.shape.has(Flag.Alternative))
        return this.inExtensions(linearization.slice(linearization.indexOf(base)), env, receiver, wanted);
      const result = this.resultFor(bindings, substitute(base, env) as Instance, receiver, wanted);
      if (!this.collectsOverloads) return result;
      // Returning `MISSING` makes `firstOf` go on to the next base.
      overloads.push(...result.members);
      return MISSING;
    });
    return overloads.length > 0 ? { members: overloads, otherValues: [] } : found;
  }

  private inOutsideBase(base: Outside, env: Env, receiver: Value): LookUpResult {
    const { context, query } = this;
    const described = base.described && context.libraryMember(substitute(base, env) as Outside, receiver, query);
    return described ?? foundOutside(query.from.handsBack?.('') === false ? valueTakenFrom(base) : UNKNOWN);
  }

  /** Collects a member from all the alternative extensions at the start of the list: one for each platform or trait. */
  private inExtensions(bases: readonly Value[], env: Env, receiver: Value, wanted: number): LookUpResult {
    const end = bases.findIndex((each) => each.kind !== 'instance' || !each.shape.has(Flag.Alternative));
    const extensions = (end < 0 ? bases : bases.slice(0, end)) as Instance[];
    return anyOf(
      extensions.map((each) => {
        const bindings = ownBindings(this.context, each.shape, this.query.name, wanted);
        return bindings.length > 0
          ? this.resultFor(bindings, substitute(each, env) as Instance, receiver, wanted)
          : MISSING;
      }),
    );
  }

  /**
   * The result for a type that does not declare the name. A prelude lists only the members that matter to resolution,
   * so any other member of its classes is taken to exist outside.
   */
  private undeclaredIn(base: Instance, env: Env, isReceiver: boolean): LookUpResult {
    const { shape } = base;
    if (shape.has(Flag.Incomplete)) return FOUND_UNKNOWN;
    if (shape.has(Flag.Complete) || isLibraryWrapper(shape)) return MISSING;
    const isOpen = shape.file.isPrelude && (isReceiver || shape.name !== shape.file.semantics.rootClass);
    return isOpen && this.query.space !== Flag.Type ? foundOutside(valueTakenFrom(substitute(base, env))) : MISSING;
  }

  /** Searches the opened values, or else the wrapped value and the type that is declared for any member. */
  private inFallbacks(instance: Instance, linearization: readonly Value[], side: number): LookUpResult {
    const opens = instance.shape.parts('open');
    if (opens.length > 0 && !this.opened?.has(instance.shape)) {
      (this.opened ??= new Set()).add(instance.shape);
      return firstOf(opens, (open) => this.inOpen(open, instance.env));
    }
    // Special names such as `__call__` get no fallback, or a type with an index signature would seem to have them all.
    if (side !== Flag.OnInstance || this.query.name.startsWith('__')) return MISSING;
    const protocol = (name: string): Value | undefined => {
      const search = new MemberSearch(this.context, { ...this.query, name, space: Flag.Value | Flag.Type });
      const found = search.inLinearization(linearization, instance.env, instance, search.query.space | SIDES);
      return found.members.length > 0 ? valueOf(this.context, found) : undefined;
    };
    const mapped = isLibraryShape(instance.shape) && protocol(Protocol.mapped);
    if (mapped) return this.inMapped(mapped, protocol(Protocol.mapping));
    const target = protocol(Protocol.target);
    if (target && this.wrappers++ < MAX_WRAPPERS) return this.inValue(target, target, side);
    const anyMember = protocol(Protocol.anyMember);
    return anyMember ? foundValue(anyMember) : MISSING;
  }

  private inMapped(source: Value, mapping: Value | undefined): LookUpResult {
    if (source.kind === 'nothing') return MISSING;
    const found = this.inValue(source, source, Flag.OnInstance);
    if (!mapping) return found;
    return {
      ...found,
      members: found.members.map((member) => ({ ...member, mappings: [...(member.mappings ?? []), mapping] })),
      otherValues: found.otherValues.map((value) =>
        value.kind === 'unknown' ? value : this.context.resultFor(mapping, value, this.query.from),
      ),
    };
  }

  private inOpen(open: Node, env: Env): LookUpResult {
    const value = substitute(this.context.evaluate(open.operand), env);
    if (open.has(Flag.Star) && !this.isTakenByStar(value)) return MISSING;
    if (this.openDepth === MAX_OPEN_DEPTH) return FOUND_UNKNOWN;
    this.openDepth++;
    const found = this.inValue(value, value, Flag.OnInstance);
    this.openDepth--;
    if (value.kind !== 'namespace') return found;
    return this.context.strategiesOf(open.file.semantics).visibility.inOpenedNamespace(open.file, found);
  }

  /** Whether a star import takes the name: the module's list decides, such as `__all__`, or else the language. */
  private isTakenByStar(module: Value): boolean {
    const { name, from } = this.query;
    const lists = (entry: string): boolean =>
      module.kind === 'instance' && ownBindings(this.context, module.shape, entry, Flag.Value).length > 0;
    return lists(Protocol.starList) ? lists(Protocol.starList + name) : !from.isHiddenFromStar?.(name);
  }

  /** A function has members only if code assigns them to it, as JavaScript can. */
  private inFunction(value: FunctionValue): LookUpResult {
    const property = asProperty(this.context, value);
    if (property && this.wrappers++ < MAX_WRAPPERS) return this.inValue(property, property, Flag.OnInstance);
    const instance: Instance = { kind: 'instance', shape: value.node, env: NO_ENV };
    const linearization = linearizationOf(this.context, value.node);
    const found = this.inLinearization(linearization, NO_ENV, instance, this.query.space | Flag.OnClass);
    return isMissing(found) ? foundOutside(UNKNOWN) : found;
  }

  private inSuper(shape: Node, receiver: Value): LookUpResult {
    const isStatic = receiver.kind === 'class';
    const bases = linearizationOf(this.context, shape).slice(1);
    const wanted = this.query.space | (isStatic ? Flag.OnClass : Flag.OnInstance);
    return this.inLinearization(bases, NO_ENV, isStatic ? receiver.instance : receiver, wanted);
  }

  /** Makes the result for bindings that `owner` declares. */
  private resultFor(bindings: readonly Node[], owner: Instance, receiver: Value, wanted: number): LookUpResult {
    const isModule = owner.shape === owner.shape.file.module;
    const env = isModule ? NO_ENV : new Map(owner.env).set(owner.shape, receiver);
    const isMerged =
      (owner.shape.file.semantics.mergesDeclarations ?? false) && !bindings.some((each) => each.has(Flag.Alternative));
    if ((wanted & SIDES) !== Flag.OnClass)
      return { members: bindings.map((node) => ({ node, env })), otherValues: [], isMerged };
    return { members: bindings.map((node) => ({ node, env, ownerClass: receiver })), otherValues: [], isMerged };
  }

  private get collectsOverloads(): boolean {
    return this.query.space === Flag.Method && this.context.strategiesOf(this.query.from).overloads.collectsInherited;
  }
}

/** The bindings that run when a class is constructed. */
export function findConstructor(context: Context, type: Value, from: Semantics): LookUpResult {
  const query = { name: from.constructorName, space: Flag.Value, from };
  const instance = type.kind === 'class' ? withoutVariable(context, type.instance) : type;
  if (type.kind === 'union') return anyOf(type.parts.map((part) => findConstructor(context, part, from)));
  if (type.kind === 'merged') return firstOf(type.parts, (part) => findConstructor(context, part, from));
  if (instance.kind === 'union') return findConstructor(context, classOf(instance), from);
  if (instance.kind !== 'instance') return MISSING;
  return context.strategiesOf(from).constructors.find(instance, query);
}
