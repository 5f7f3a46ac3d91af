// The language-neutral expressions in which an extractor says what each name, receiver and type in a file stands for.
//
// An extractor sees one file, so it cannot know what `user.save()` calls. It records how to find out instead:
// `call(member(name "user", "save"))`. The evaluator in `graph/resolution` works that out once all files are known.
// A type is written as "some value of that type": `user: User` gives `instance(name "User")`. So one evaluator serves
// both values and types.
//
// Four terms are used throughout:
// - A binding is one declaration of a name, with its value.
// - A shape is anything that has members: a class, an interface, an object literal or a module.
// - A look-up is an expression that finds declarations, such as `member`. Edges of the graph come from look-ups.
// - A prelude is a short text that declares a language's built-in types, such as its strings and lists.

/**
 * The kinds of expression. The brackets list the operands, which are in `Expression.of`. The words `name` and `number`
 * refer to the expression's own fields.
 */
export const OPS = [
  // Leaves
  'unknown', // a value that cannot be determined
  'nothing', // null, None, void, never: it has no members, and drops out of a union
  'outside', // a value that is certainly declared outside the workspace
  'name', // an identifier, which `linking.ts` replaces by its declarations before the facts are stored
  'builtin', // a `name` that no scope declares: found in the prelude, or else outside or unknown, by the language
  'module', // the module that the import specifier `name` resolves to, as for "./cart"
  'namespace', // all members that files provide under the key `name`, as the files of a Java package do

  // Declarations
  'binding', // [value, look-up?] declares `name`, as the symbol `number` if any. A use also counts for the look-up
  'shape', // [parts] a class, interface, object or module, made of `generic`, `base`, `open` and `binding` parts
  'generic', // [type parameter] the `T` of `class Box<T>`
  'base', // [instance of a supertype] the `Animal` of `class Dog extends Animal`
  'open', // [value] makes the value's members this shape's too, as `export * from "./cart"` does
  'extension', // [instance of the target, shape] adds members and bases to the type `name`, as Rust's `impl` does
  'function', // [signatures] a function, with one signature for each overload
  'signature', // [result, then `typeParameter`, `parameter` and `guard` parts]
  'parameter', // [type, shape with the keys that it destructures?] the parameter `name`
  'guard', // [type] what a true result says of the first argument, as in `(pet): pet is Dog`
  'typeParameter', // [bound, default?] `T extends Animal = Dog`
  'alias', // [type, type parameters...] `type Pair<T> = [T, T]`
  'receiver', // [type] the `this` parameter of a C# extension method, which applies wherever `name` is in scope
  'prototype', // [value, owner] `int add(int);` in C. `name` is the function's name, a line feed and its parameters
  'definition', // [value, owner] the function with a body to which each `prototype` of that `name` and owner leads

  // Look-ups
  'member', // [object] `object.name`
  'first', // [look-ups] the first of the look-ups that finds something
  'overload', // [look-up, arguments...] the overload that fits; `number` counts the written type arguments
  'extended', // [member, extension methods of its name, what is in scope] a C# method or else an extension method
  'constructor', // [class] the function that runs when the class is constructed
  'overridden', // [shape, binding] the inherited members that the binding overrides
  'either', // [look-up, then, otherwise] `then` if the look-up finds a declaration, or else `otherwise`
  'satisfied', // [instance] the Go interfaces that the type implements; with `Optional`, those that it may implement
  'fulfilled', // [instance] the methods of those interfaces that the type's method `name` implements
  'dispatch', // [member, scope's shape, last resort, arguments...] a Rust method of the type, or of a trait in scope
  'derivedQuery', // [shape] the fields of a repository's model that the name of its method `name` spells
  'keyword', // [callee, first argument?] the model's field that the last word of the keyword `name` stands for
  'directives', // [component] the classes that select an element of its template. `name` describes the element, as JSON
  'directiveMember', // [directives] their static members called `name`. If none has one, it is outside

  // Types
  'instance', // [class, alias or type parameter, type arguments...] a value of the type. Arguments may be `named`
  'classOf', // [instance] the class of the instance
  'self', // [shape] `this` or `self` in the shape's methods
  'super', // [shape, receiver?] `super`: the receiver, with members looked up in the shape's bases
  'typeOf', // [value] another value of the same type. Calling it is no call of the original function
  'union', // [alternatives] one of several, as in `Cat | Dog`
  'merged', // [parts] a value with the members of all the parts, as in `Named & Dated`
  'tuple', // [items] `[string, number]`
  'known', // [alternatives] the first alternative that is not unknown
  'narrow', // [value, type] `pet` after `if (pet instanceof Dog)`, or with `Negated` in the `else` branch
  'guarded', // [function] the type in the function's `guard`
  'schema', // [value, shape] a schema with the members that code adds to it. In a signature: those of a plugin
  'plugin', // [function] an instance of the shape that the function's `schema` part has
  'quoted', // [value, enclosing class?] a string whose contents, `name`, may name a model or a member

  // Operations
  'call', // [callee, arguments...] the result of `f(a)`
  'construct', // [class, arguments...] the result of `new Cart(a)`
  'applied', // [callee, type arguments...] `f<string>`
  'named', // [argument] an argument that is passed by `name`, as in `f(limit=1)`
  'spread', // [collection] `f(...items)`
  'late', // [argument] an argument with a callback in it, whose parameter types depend on the other arguments
  'await', // [value] `await value`
  'element', // [collection] the `item` of `for (const item of collection)`
  'item', // [collection] the item at position `number`, as in `const [first] = collection`
  'index', // [collection, key?] `collection[key]`; `number` is the key if that is a literal position, or else -1

  // Types that come from the context, such as that of `user` in `users.map((user) => user.id)`
  'argument', // [call, expected type of its result] the type that the callee expects for argument `number`
  'given', // [function type] the type of that function's parameter `number`

  // These are read only by the check for broken references. `keys.ts` builds the first three.
  'keys', // a part of a shape: `name` lists the keys that its literals take. With `Incomplete`, they take others too
  'literal', // [expected type, spread values...] an object literal or the like, with the keys in `name` and `number` positional values
  'accepted', // [callee] the declared type of the callee's parameter `number`, or of the parameter `name`
  'checked', // [value, detailed value] resolution reads the first operand, and the check reads the second

  // Arguments and initial values as they are written. They have no type: `graph/resolution/constants.ts` folds them. A
  // name among them is the same look-up that its site has, and `named` and `spread` mean what they do in a call.
  'text', // a string whose contents are `name`
  'scalar', // a number, a boolean or null, whose source text is `name`
  'concatenation', // [parts] joined by `+`, or the pieces of a template string
  'list', // [items]
  'record', // [`entry` and `spread` parts] a dictionary, a map or an object literal. `number` is its first offset
  'entry', // [key, value]
  'choice', // [alternatives] one of several, as in `a ? b : c` or `a || b`
  'conditional', // [test, then, otherwise] a choice whose test may be folded, as `url.startsWith("http")` may
  'changing', // [values and `appended` parts] all that a variable which does not keep its first value is given
  'appended', // [value] text or items that are added to a variable, as by `+=` or `push`
  'anyItem', // [collection, callback?] the value of a loop's variable, or of the callback's parameter in `list.map(…)`
  'formal', // [callback, default value?] the function's parameter `name`, at position `number`. A receiver has -1
  // The next three have a span of the text: see `spanned`. That of a call begins at the last name of its callee, `name`.
  'callback', // [returned values] a function or a lambda
  'invocation', // [callee, receiver, arguments...] a call or a construction. Python's `format % values` is one too
  'decoration', // [callee, receiver, arguments...] a decorator, an annotation or an attribute

  // If a load by a pattern takes only one export, that is the `name`.
  'import', // [module, bindings of the values that are imported from it...] the target of an `import` site
] as const;
export type Op = (typeof OPS)[number];

/** The bits of `Expression.flags`. */
export const Flag = {
  // Spaces, on bindings and look-ups. A look-up finds only bindings that share a space with it. In Java, for example, a
  // field, a method and a type can all have the same name.
  Value: 1 << 0,
  Type: 1 << 1,
  Method: 1 << 2,
  // Sides, on bindings: whether a member is reached through an instance, through its class, or both.
  OnInstance: 1 << 3,
  OnClass: 1 << 4,
  /** The binding stands for another declaration, as an import does. References pass through it to that declaration. */
  Alias: 1 << 5,
  /** The binding is a member of a shape or is declared at the top of a file, so other files can look it up by name. */
  Shared: 1 << 6,
  /** The binding is read as a value when the program runs, and not only named in types. */
  Used: 1 << 7,
  // Parameters
  /**
   * The argument may be left out. On a binding: it is compiled only on request, as under a Go build tag.
   * On `keys`: no key is required. On a `literal`: it may have further keys.
   */
  Optional: 1 << 8,
  /** The parameter takes all further arguments, as `...items` does. Its type is that of one argument. */
  Rest: 1 << 9,
  /** The argument must be passed by name, as for a parameter after `*` in Python. On a `literal`: it is a tag in markup. */
  ByNameOnly: 1 << 10,
  // Shapes
  /** The shape is a class or an interface, and so has instances. A shape without this flag is itself an object. */
  Class: 1 << 11,
  /** No other type can derive from the shape. */
  Final: 1 << 12,
  /** The shape may have members that are not declared, so a missing member counts as unknown. */
  Incomplete: 1 << 13,
  /** On `open`: it takes only the names that a star import would, as in `from cart import *`. */
  Star: 1 << 14,
  /**
   * The declaration has a limited reach.
   * - On `extension`: the extended type is declared in this file.
   * - On an overload's binding: only this file can call it.
   * - On a namespace's member, a `prototype` or a `definition`: only its project or translation unit sees it.
   */
  Local: 1 << 15,
  /** On `function`: a decorator may have turned the function into a property. */
  MaybeProperty: 1 << 16,
  /** On `narrow`: the value is known not to have the type. */
  Negated: 1 << 17,
  // Imports
  /** The import is inside a function, so it runs only when that function is called. */
  Lazy: 1 << 18,
  /** The import never runs, as with `import type`. On a name: only the type checker reads it. */
  TypesOnly: 1 << 19,
  /** The compiler drops the import unless one of its names is used as a value, as TypeScript's does. */
  Elidable: 1 << 20,
  /**
   * On a binding: it is one of several values that are assigned to a member, and not a part of its declaration.
   * On an extension's shape: other extensions of the same type may declare the same names.
   */
  Alternative: 1 << 21,
  /** On a shape of a prelude: all members of the real type are listed. */
  Complete: 1 << 22,
  /** On an alias: the top-level code of its file computes the value, as in `export default connect(mapState)(Cart)`. */
  Computed: 1 << 23,
} as const;

export const SPACES = Flag.Value | Flag.Type | Flag.Method;
/** The spaces of a name that is both a value and a type, as a class's is. */
export const BOTH_SPACES = Flag.Value | Flag.Type;
export const SIDES = Flag.OnInstance | Flag.OnClass;

/**
 * The names of the special members through which the evaluator learns how a type behaves. A loop over a list, for
 * example, has the type of the list's `__element__`. Preludes and extractors declare them.
 */
export const Protocol = {
  call: '__call__',
  construct: '__construct__',
  element: '__element__',
  index: '__index__',
  awaited: '__awaited__',
  /** The type of any member that is not declared. */
  anyMember: '__any__',
  /**
   * A value whose members are tried when this one lacks the member, as with Rust's `Deref`. A library's type, such as
   * Vue's `Ref`, also has its elements, subscripts and calls.
   */
  target: '__deref__',
  /**
   * On a library's type: a value whose members this one has too, as a mapped type has those of `keyof T`. References
   * lead to those members, and each has the type that the generic method `mapping`, if any, returns for it. A type with
   * this or with `target` has no other members than those that it declares.
   */
  mapped: '__mapped__',
  mapping: '__mapping__',
  /** On the type that is expected of an object literal: what `this` is in its methods. */
  receiver: '__this__',
  /**
   * A prefix to the name of a library's type parameter. It is inferred even from the argument whose callbacks it gives
   * their types, as the `initialState` of a slice gives that of the reducers beside it.
   */
  ownType: '__',
  /** The prelude's namespace that holds a namespace for each library. */
  libraries: '__libraries__',
  /** On an extension's shape: the type that the extension is written for. */
  extended: '__extended__',
  /** A prefix to a method's name, on an extension's shape. It says that the type's own method takes precedence. */
  ownMethod: '__own ',
  /** A prefix to a trait's name. It says that the trait is imported under another name, or as `_`. */
  renamed: '__renamed ',
  /** If a module has this member, a star import takes a name `n` only if it also has `*n`. This models `__all__`. */
  starList: '*',
  /** The types that convert implicitly to this one, and the types to which it converts. */
  convertsFrom: '__from__',
  convertsTo: '__to__',
  /** On a library's schema: an instance of the base of the class that is compiled from it. */
  schemaBase: '__base__',
  /** On a component: an object that has, for each slot, what the component passes to that slot's content. */
  slots: '__slots__',
  /** On a component or a module of directives: the classes that its templates can use, and those that it passes on. */
  imports: '__imports__',
  declarations: '__declarations__',
  exports: '__exports__',
  /** The key of the namespace that holds each `definition`. */
  definitions: ' definitions',
  /** The key of the namespace in which a file declares the base name of each file that it includes. */
  includes: ' includes',
  /** The key of the namespace that holds what classic scripts declare, which the scripts of one page share. */
  scriptGlobals: ' script globals',
} as const;

/**
 * Workspace-wide indexes to which any file can add. They answer reverse questions, such as "which interfaces have a
 * method `Close`?", where the asking file names none of the answers.
 */
export const ReverseIndex = {
  /** Instances of interfaces and traits, by the names of their methods. */
  interfaces: 'interfaces',
  /** The `list` of the modules that a page loads, by the page's path and by the file name of each. */
  pages: 'pages',
  /** Instances of types, by the names of the types that they embed. */
  embedders: 'embedders',
  /** The shapes that implement a trait, by the trait's name. */
  implementations: 'implementations',
  /** The fields that are declared with a call, by the classes in that call. Each is a `tuple` of class, binding and call. */
  fields: 'fields',
  /** The values of the settings that name a model, by the setting's name. */
  settings: 'settings',
  /** The calls that compile a model from a schema, by the name that they give it. */
  models: 'models',
  /** Directives and pipes, by the keys of their selectors. Each is `named` with its selectors. */
  directives: 'directives',
  /** The modules that declare directives, by the names in their declarations and under `ANY_CLASS`. */
  modules: 'modules',
  /** The components whose template is a file, by the path of that file. */
  templateOwners: 'templateOwners',
  /** What is registered for other files to use by name. Each is a `tuple` of the registry and an object of such names. */
  registrations: 'registrations',
} as const;

/** The name under which `ReverseIndex.fields` lists a field whose class the extractor cannot name. */
export const ANY_CLASS = '*';
/** Separates the words of a keyword that is a path through relations, as in `shelf__name`. */
export const KEYWORD_SEPARATOR = '__';

/** The name under which the written arguments of a call hold the list of its type arguments. */
export const TYPE_ARGUMENTS = '<>';

/** One node of an expression. `OPS` says what the operands in `of`, `name` and `number` mean for each op. */
export class Expression {
  /** For a `name`: the declarations that the linker found for it. */
  link: Expression | undefined = undefined;
  /** The expression's index in the packed facts, or -1 until it is packed. */
  place = -1;

  constructor(
    readonly op: Op,
    public of: Expression[],
    public name = '',
    public flags = 0,
    public number = -1,
  ) {}
}

// All files share these three objects, so they must never be changed or given a `place`.
export const UNKNOWN = new Expression('unknown', []);
export const NOTHING = new Expression('nothing', []);
export const OUTSIDE = new Expression('outside', []);

/** Makes an expression that has only operands. */
export function make(op: Op, ...of: Expression[]): Expression {
  return new Expression(op, of);
}

/** Makes an expression with a position: `item`, `index`, `argument` or `given`. */
export function at(op: Op, position: number, ...of: Expression[]): Expression {
  return new Expression(op, of, '', 0, position);
}

/** Makes an expression with a name: `module`, `namespace`, `named`, `typeParameter` and the like. */
export function named(op: Op, name: string, ...of: Expression[]): Expression {
  return new Expression(op, of, name);
}

/** The name of the `invocation` that stands for `object.table["key"] = value`. Its arguments are the key and the value. */
export const ITEM_ASSIGNMENT = '[]=';

/** The name of the `invocation` that stands for an element of JSX or of markup. */
export function elementName(tag: string): string {
  return `<${tag}>`;
}

/** The longest span that fits into the flags of a packed expression. */
const MAX_SPAN = 2 ** 24 - 1;

/** Makes an expression that stands for a span of the text. `number` holds its start, and `flags` its length. */
export function spanned(op: Op, start: number, end: number, of: Expression[] = [], name = ''): Expression {
  return new Expression(op, of, name, Math.min(end - start, MAX_SPAN), start);
}

export function member(object: Expression, name: string, space: number = Flag.Value): Expression {
  return new Expression('member', [object], name, space);
}

/** A value of one of the prelude's types. */
export function builtin(name: string, ...typeArguments: Expression[]): Expression {
  return make('instance', new Expression('builtin', [], name, Flag.Type), ...typeArguments);
}

/** Alternatives beyond this many count as unknown, so that a long table of data stays cheap to evaluate. */
const MAX_ALTERNATIVES = 32;

export function union(alternatives: readonly Expression[]): Expression {
  const distinct = [...new Set(alternatives)];
  if (distinct.length > MAX_ALTERNATIVES) distinct.splice(MAX_ALTERNATIVES, Infinity, UNKNOWN);
  return distinct.length > 1 ? new Expression('union', distinct) : (distinct[0] ?? NOTHING);
}

export function parameter(name: string, type: Expression, flags = 0): Expression {
  return new Expression('parameter', [type], name, flags);
}

/** A function with one signature. `symbol` is the index of its symbol, if it is one. */
export function functionOf(result: Expression, parts: readonly Expression[], symbol = -1): Expression {
  return new Expression('function', [new Expression('signature', [result, ...parts])], '', 0, symbol);
}

/** A value that has all of these types, such as a type parameter with several bounds. */
export function allOf(types: readonly Expression[]): Expression {
  return types.length > 1 ? make('merged', ...types) : (types[0] ?? UNKNOWN);
}

/** The first of these look-ups that finds something. */
export function firstOf(lookUps: readonly Expression[]): Expression {
  return lookUps.length > 1 ? make('first', ...lookUps) : (lookUps[0] ?? UNKNOWN);
}

/** Applies type arguments to a callee, as in `f<string>`. Without any, it returns the callee itself. */
export function applied(callee: Expression, typeArguments: readonly Expression[]): Expression {
  return typeArguments.length > 0 ? make('applied', callee, ...typeArguments) : callee;
}

/** The bindings that a name was linked to. For any other expression, the result is that expression or its parts. */
export function bindingsOf(expression: Expression): Expression[] {
  const linked = expression.link ?? expression;
  const parts = linked.op === 'union' || linked.op === 'merged' ? linked.of : [linked];
  return parts.map((part) => part.link ?? part);
}
