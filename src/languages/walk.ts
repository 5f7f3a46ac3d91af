// Walks a syntax tree for an extractor, using the language's table of handlers.
//
// The table has a handler for each node type that matters. A handler records what its node declares and refers to in
// `walk.facts`, visits the children that it needs, and returns an expression for the node's value. For `cart.total` it
// visits `cart`, records a site at `total`, and returns `member(cart, "total")`. A node without a handler has its
// children visited, and its value is unknown.
//
// Types also flow downwards. `expected` is the type that the context calls for, such as the parameter's type for an
// argument, and it gives a callback's parameters their types.
import { Expression, Flag, UNKNOWN, applied, at, make, named } from '../syntax/expressions';
import type { FactsBuilder } from '../syntax/facts-builder';
import type { Span } from '../syntax/symbols';
import type { SyntaxNode, Vocabulary } from '../syntax/tree';
import type { TypeTest } from './type-tests';

/** Records what a node declares and refers to, and returns its value. Returning nothing means that it is unknown. */
export type Handler<State> = (node: SyntaxNode, walk: TreeWalker<State>, expected: Expression) => Expression | void;
export type Handlers<State> = Readonly<Record<string, Handler<State>>>;

/** One argument of a call, as the language's handler has read it from the syntax. */
export interface ArgumentSyntax {
  value: SyntaxNode | undefined;
  name?: string | undefined;
  isSpread?: boolean | undefined;
}

/**
 * Deeper nodes are walked later, so that the stack cannot overflow. Their sites are kept, but their value is unknown.
 */
const MAX_NESTING = 150;
/** Only the innermost type tests are kept, so that a long run of them costs little. */
const MAX_TESTS = 24;

/** Caches each grammar's handlers by the numbers of its node types, to avoid a look-up by name at every node. */
const handlersByType = new WeakMap<Vocabulary, { handlers: object; byType: readonly unknown[] }>();

export class TreeWalker<State> {
  /**
   * Counts the parameters that took their type from the context. An argument that raises the count holds a callback.
   */
  private callbacks = 0;
  private tests: (TypeTest & Span)[] = [];
  private vocabulary: Vocabulary | undefined;
  private byType: readonly (Handler<State> | undefined)[] = [];
  private depthLimit = MAX_NESTING;
  private readonly postponed: (() => void)[] = [];

  /** `state` is the language's own data. It is replaced and never mutated, so a postponed node sees it as it was. */
  constructor(
    readonly facts: FactsBuilder,
    private readonly handlers: Handlers<State>,
    public state: State,
  ) {}

  run(root: SyntaxNode): void {
    this.visit(root);
    this.finish();
  }

  /** Walks the nodes that were put off for their depth. */
  finish(): void {
    for (const resume of this.postponed) resume();
  }

  visit(node: SyntaxNode | undefined, expected: Expression = UNKNOWN): Expression {
    if (!node) return UNKNOWN;
    if (node.depth > this.depthLimit) return this.postpone(node);
    const { types, after, vocabulary } = node.tree;
    if (vocabulary !== this.vocabulary) this.loadHandlers(vocabulary);
    const handler = this.byType[types[node.id]!];
    if (handler) return handler(node, this, expected) ?? UNKNOWN;
    if (after[node.id] !== node.id + 1) this.visitAll(node.children);
    return UNKNOWN;
  }

  visitAll(nodes: readonly SyntaxNode[]): void {
    for (const node of nodes) this.visit(node);
  }

  /**
   * Visits the named children of a node that may be absent, such as a list of type arguments, and returns their values.
   */
  visitChildren(node: SyntaxNode | undefined): Expression[] {
    return node?.children.map((child) => this.visit(child)) ?? [];
  }

  /** The type of a callback's parameter that has no annotation. It is taken from the expected function type. */
  contextualType(position: number, expected: Expression): Expression {
    this.callbacks++;
    return at('given', position, expected);
  }

  /** Visits the parts of a node whose value does not depend on them, such as a comparison, and returns that value. */
  visitPartsOf(parts: readonly (SyntaxNode | undefined)[], value: Expression): Expression {
    for (const part of parts) this.visit(part);
    return value;
  }

  /** Visits a value whose type is declared, as by a cast, with that type expected. Returns the type. */
  visitAsType(value: SyntaxNode | undefined, type: Expression): Expression {
    this.visit(value, type);
    return type;
  }

  /** Whether a handler that recurses by itself, as over a type or a pattern, should stop at this node. */
  isTooDeep(node: SyntaxNode): boolean {
    return node.depth > this.depthLimit + MAX_NESTING;
  }

  withState<T>(change: Partial<State>, walk: () => T): T {
    const outer = this.state;
    this.state = { ...outer, ...change };
    const result = walk();
    this.state = outer;
    return result;
  }

  /** Visits the arguments and adds them to a `call` or `construct` that has its callee already. */
  passArguments(call: Expression, given: readonly ArgumentSyntax[], expected: Expression): Expression {
    for (let position = 0; position < given.length; position++) {
      const { value, name, isSpread } = given[position]!;
      const callbacksBefore = this.callbacks;
      let argument = this.visit(value, at('argument', position, call, expected));
      if (this.callbacks > callbacksBefore) argument = make('late', argument);
      if (isSpread) argument = make('spread', argument);
      call.of.push(name === undefined ? argument : named('named', name, argument));
    }
    this.facts.noteCall(call);
    return call;
  }

  /** Visits the arguments and returns the call of `chosen`, an `overload`. It gets the arguments too, to choose by. */
  passToOverload(
    op: 'call' | 'construct',
    chosen: Expression,
    typeArguments: readonly Expression[],
    given: readonly ArgumentSyntax[],
    expected: Expression = UNKNOWN,
  ): Expression {
    const call = this.passArguments(make(op, applied(chosen, typeArguments)), given, expected);
    chosen.of.push(...call.of.slice(1));
    return call;
  }

  /** Makes the type tests apply throughout a span that has yet to be walked, such as the body of an `if`. */
  assume(tests: readonly TypeTest[], { start, end }: Span): void {
    if (tests.length === 0) return;
    this.tests = [...this.tests, ...tests.map((test) => ({ ...test, start, end }))].slice(-MAX_TESTS);
  }

  /** Ends the type tests of a variable or a dotted path, because it is assigned to. */
  forget(target: SyntaxNode): void {
    for (const test of this.testsAt(target)) test.end = target.parent?.end ?? target.end;
  }

  /** The value of a variable or a dotted path, given the type tests that hold where it stands. */
  narrowed(node: SyntaxNode, value: Expression): Expression {
    if (this.tests.length === 0) return value;
    const narrow = (inner: Expression, test: TypeTest): Expression =>
      new Expression('narrow', [inner, test.type], '', test.isNegated ? Flag.Negated : 0);
    return this.testsAt(node).reduce(narrow, value);
  }

  private loadHandlers(vocabulary: Vocabulary): void {
    const known = handlersByType.get(vocabulary);
    const byType =
      known?.handlers === this.handlers ? known.byType : vocabulary.typeNames.map((name) => this.handlers[name]);
    handlersByType.set(vocabulary, { handlers: this.handlers, byType });
    this.vocabulary = vocabulary;
    this.byType = byType as (Handler<State> | undefined)[];
  }

  private testsAt(node: SyntaxNode): (TypeTest & Span)[] {
    const { start, end } = node;
    return this.tests.filter(
      (test) => test.start <= start && start < test.end && test.path.length === end - start && test.path === node.text,
    );
  }

  private postpone(node: SyntaxNode): Expression {
    const { state } = this;
    const { position } = this.facts;
    this.postponed.push(() => {
      this.state = state;
      this.depthLimit = node.depth + MAX_NESTING;
      this.facts.within(position, () => this.visit(node));
    });
    return UNKNOWN;
  }
}
