// Calls, construction and method references.
import { Flag, UNKNOWN, make, member, type Expression } from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import type { Argument } from '../walk';
import { qualifierOf } from './names';
import { lookUp, type JavaHandlers, type JavaWalk } from './state';
import { classNamed, typeArgumentsOf } from './types';

export const CALL_HANDLERS: JavaHandlers = {
  method_invocation: (node, walk, expected) => {
    const [object, name] = [node.field('object'), node.field('name')];
    if (!name) return walk.visitAll(node.children);
    // After other statements, the grammar can read these only as the names of methods.
    if (name.text === 'this' || name.text === 'super') return delegate(walk, node, name);
    const method = object
      ? member(receiverOf(walk, node, object), name.text, Flag.Method)
      : lookUp(walk, name, Flag.Method);
    const chosen = walk.facts.site('call', name, make('overload', method));
    return walk.passToOverload('call', chosen, typeArgumentsOf(walk, node), argumentsOf(node), expected);
  },
  explicit_constructor_invocation: (node, walk) => delegate(walk, node, node.field('constructor')),
  method_reference: (node, walk) => {
    const [object, ...rest] = node.children;
    const name = rest.find(({ type }) => type === 'identifier');
    const qualifier = object ? qualifierOf(walk, object) : UNKNOWN;
    // The arguments are not known here, so every overload may be meant.
    const anyOverload = (of: Expression): Expression => make('overload', of, make('spread', UNKNOWN));
    if (name) return walk.facts.site('use', name, anyOverload(member(qualifier, name.text, Flag.Method)));
    return qualifier.op === 'instance' ? make('classOf', qualifier) : qualifier;
  },
};

/** The instance that `new` gives, leaving aside any body. */
export function instantiation(walk: JavaWalk, node: SyntaxNode, expected: Expression): Expression {
  const written = node.field('type');
  if (!written) return UNKNOWN;
  const [first] = node.allChildren;
  const { word, type } = classNamed(walk, written);
  // In `outer.new Inner()` the class is a member of the outer object's.
  const found = first?.typeClass === 'named' ? member(walk.visit(first), word.text, Flag.Type) : type;
  return construct(walk, word, found, node, typeArgumentsOf(walk, written), expected);
}

/** Records a call of one of a class's constructors, with the arguments of `node`. */
export function construct(
  walk: JavaWalk,
  word: Word,
  type: Expression,
  node: SyntaxNode,
  typeArguments: Expression[] = [],
  expected: Expression = UNKNOWN,
): Expression {
  const chosen = walk.facts.site('construct', word, make('overload', make('constructor', type)));
  return walk.passToOverload('construct', chosen, typeArguments, argumentsOf(node), expected);
}

function argumentsOf(call: SyntaxNode): Argument[] {
  return call.field('arguments')?.children.map((value) => ({ value })) ?? [];
}

/** In `Name.super.run()` the name is an enclosing class, or an interface whose default method is meant. */
function receiverOf(walk: JavaWalk, call: SyntaxNode, object: SyntaxNode): Expression {
  if (object.type === 'super' || !call.has('super')) return qualifierOf(walk, object);
  const outer = walk.state.owners.find(({ name }) => name === object.text);
  const type = qualifierOf(walk, object);
  return outer ? make('super', outer) : make('instance', type);
}

/** `this(…)` or `super(…)` in a constructor. */
function delegate(walk: JavaWalk, node: SyntaxNode, keyword: SyntaxNode | undefined): void {
  const [owner] = walk.state.owners;
  const base = owner?.of.find(({ op }) => op === 'base')?.of[0];
  const type = keyword?.text === 'this' ? owner : base && make('classOf', base);
  walk.visit(node.field('object'));
  construct(walk, { text: '', start: (keyword ?? node).start }, type ?? make('outside'), node);
}
