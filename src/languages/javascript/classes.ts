// Handles classes, interfaces and object types. Each becomes a `shape`, whose members `members.ts` declares.
import { BOTH_SPACES, Expression, Flag, UNKNOWN, make, member, parameter } from '../../syntax/expressions';
import { Modifier } from '../../syntax/modifiers';
import type { SyntaxNode } from '../../syntax/tree';
import { addBases, addTypeParameters, classShape } from '../declarations';
import { declareAngularClass } from './angular/directive-class';
import { declareTypeParameters } from './functions';
import { isComponentClass, keysOfType, withCheckedType } from './literal-keys';
import { MemberDeclarer, receiverOf } from './members';
import { applyDecorators, recordReference } from './references';
import { declareName, decoratorsOf, draftOf, keyText, statementOf, type JsHandlers, type JsWalk } from './state';

/** The interfaces of the primitive types. They are final, since no other type can stand in for one. */
const PRIMITIVES = new Set(['String', 'Number', 'Boolean']);

/** The node types of a base that is computed, as in `class A extends mixin(B)`. */
const COMPUTED_BASES = new Set(['call_expression', 'parenthesized_expression']);

export const CLASS_HANDLERS: JsHandlers = {
  class_declaration: declareClass,
  abstract_class_declaration: declareClass,
  class: (node, walk) =>
    classValue(walk, node, node.field('name') ? walk.facts.symbol(draftOf(walk, node, 'class')) : -1),
  interface_declaration: declareInterface,
  object_type: (node, walk) => {
    const shape = new Expression('shape', node.children.length > 0 ? [keysOfType(node)] : []);
    new MemberDeclarer(walk, shape, isBodyOfAlias(node)).declareAll(node);
    return shape;
  },
};

/** Builds the shape of a class declaration or expression. The name of an expression is visible only inside it. */
export function classValue(walk: JsWalk, node: SyntaxNode, symbol: number): Expression {
  const { facts } = walk;
  const shape = classShape(facts.symbols.facts[symbol]?.name, symbol);
  facts.inDeclaration('block', symbol, () => {
    const ownName = node.type === 'class' ? node.field('name') : undefined;
    if (ownName) facts.declare(ownName.text, shape, { flags: BOTH_SPACES, symbol });
    applyDecorators(walk, decoratorsOf(node));
    addTypeParameters(shape, declareTypeParameters(walk, node));
    const baseClass = addSupertypes(walk, shape, node.child('class_heritage'));
    walk.withState({ baseClass }, () => new MemberDeclarer(walk, shape, true).declareAll(node.field('body')));
    declareAngularClass(walk, node, shape);
  });
  return shape;
}

/** Records a type's name, such as `Cart` or `Box<T>`, as a site of the given kind, and returns an instance of it. */
export function typeReference(walk: JsWalk, node: SyntaxNode, kind: 'use' | 'extends' | 'implements'): Expression {
  const name = node.type === 'generic_type' ? node.field('name') : node;
  const type = name && recordReference(walk, name, kind, Flag.Type);
  const typeArguments = walk.visitChildren(node.field('type_arguments'));
  if (name?.text === 'Pick' || name?.text === 'Omit') recordKeys(walk, node, typeArguments[0], name.text === 'Omit');
  // Where an alias mentions itself, only that part is unknown. A cycle would make the whole alias unknown.
  return !type || name.text === walk.state.aliasName ? UNKNOWN : make('instance', type, ...typeArguments);
}

/** Records the keys of `Pick<Cart, 'add' | 'clear'>` as uses of those members. `Omit` may name a key that its type lacks. */
function recordKeys(walk: JsWalk, type: SyntaxNode, object: Expression | undefined, mayLack: boolean): void {
  const pending = type.field('type_arguments')?.children.slice(1, 2) ?? [];
  // The list grows while it is iterated.
  for (const key of pending) {
    if (/^(union|literal|parenthesized)_type$/.test(key.type)) pending.push(...key.children);
    if (key.type !== 'string' || !object) continue;
    const word = { text: keyText(key), start: key.start + 1 };
    walk.facts.site(mayLack ? 'omitted' : 'use', word, member(object, word.text));
  }
}

function declareClass(node: SyntaxNode, walk: JsWalk): void {
  const draft = draftOf(walk, node, 'class');
  const symbol = walk.facts.symbol(draft);
  declareName(walk, statementOf(node), draft.name, classValue(walk, node, symbol), { flags: BOTH_SPACES, symbol });
}

function declareInterface(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const draft = draftOf(walk, node, 'interface');
  const symbol = facts.symbol(draft);
  const shape = new Expression('shape', [keysOfType(node.field('body'))], draft.name, Flag.Class, symbol);
  if (PRIMITIVES.has(draft.name)) shape.flags |= Flag.Final;
  declareName(walk, statementOf(node), draft.name, shape, { flags: Flag.Type, symbol });
  facts.inDeclaration('block', symbol, () => {
    addTypeParameters(shape, declareTypeParameters(walk, node));
    const bases = node.child('extends_type_clause')?.children ?? [];
    addBases(shape, ...bases.map((base) => withCheckedType(base, typeReference(walk, base, 'extends'))));
    walk.withState(receiverOf(shape), () => new MemberDeclarer(walk, shape, true).declareAll(node.field('body')));
  });
}

/** Adds what a class extends and implements to its shape, and returns the class that it extends. */
function addSupertypes(walk: JsWalk, shape: Expression, heritage: SyntaxNode | undefined): Expression {
  const clause = heritage?.child('extends_clause');
  const extended = clause?.field('value') ?? (heritage?.has('extends') ? heritage.children[0] : undefined);
  const baseClass = extended ? (recordReference(walk, extended, 'extends') ?? walk.visit(extended)) : UNKNOWN;
  if (extended) {
    const typeArguments = walk.visitChildren(clause?.field('type_arguments'));
    // The base may be no class but a value with a construct signature, and then `new` gives its instance.
    const instance = make('known', make('instance', baseClass, ...typeArguments), make('construct', baseClass));
    addBases(shape, instance);
    const symbol = walk.facts.symbols.facts[shape.number];
    if (symbol && COMPUTED_BASES.has(extended.type)) symbol.modifiers |= Modifier.ComputedBase;
    // `class Cart extends Component<Props>` takes `Props` as the attributes of its JSX element.
    if (typeArguments[0] && isComponentClass(extended)) shape.of.push(parameter('', typeArguments[0]));
  }
  for (const each of heritage?.child('implements_clause')?.children ?? []) {
    addBases(shape, typeReference(walk, each, 'implements'));
  }
  return baseClass;
}

/** Whether an object type is named by an alias, as in `type A = { … }` or `type A = B & { … }`. */
function isBodyOfAlias({ parent }: SyntaxNode): boolean {
  return parent?.type === 'type_alias_declaration' || (parent?.type === 'intersection_type' && isBodyOfAlias(parent));
}
