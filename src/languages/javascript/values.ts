// Handles JavaScript's names, literals, subscripts, casts and unary operators.
import { NOTHING, OUTSIDE, UNKNOWN, at, builtin, make, member, type Expression } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { wrapper } from '../common-handlers';
import { recordReference } from './references';
import { nonNullOperandOf, type JsHandlers, type JsWalk } from './state';
import { typeOf } from './types';

const visitName = (node: SyntaxNode, walk: JsWalk): Expression =>
  walk.narrowed(node, recordReference(walk, node, 'use') ?? UNKNOWN);

export const VALUE_HANDLERS: JsHandlers = {
  identifier: visitName,
  shorthand_property_identifier: visitName,
  member_expression: visitName,
  subscript_expression: subscript,
  this: (node, walk) => walk.narrowed(node, walk.state.thisValue),
  super: (_, walk) => walk.state.superValue,
  string: () => builtin('String'),
  template_string: (node, walk) => walk.visitPartsOf(node.children, builtin('String')),
  // The code of an inline template has no `${`, and is walked in the scope of its component.
  template_substitution: (node, walk) => walk.visitAll(node.has('${') ? node.children : []),
  number: () => builtin('Number'),
  true: () => builtin('Boolean'),
  false: () => builtin('Boolean'),
  null: () => NOTHING,
  undefined: () => NOTHING,
  regex: () => builtin('RegExp'),
  // `import.meta` and `new.target`.
  meta_property: () => OUTSIDE,
  update_expression: (node, walk) => walk.visitPartsOf(node.children, OUTSIDE),
  unary_expression: (node, walk) => walk.visitPartsOf(node.children, node.has('void') ? NOTHING : OUTSIDE),
  parenthesized_expression: wrapper,
  non_null_expression: (node, walk, expected) => walk.visit(nonNullOperandOf(walk, node), expected),
  sequence_expression: (node, walk) => walk.visitChildren(node).at(-1),
  await_expression: (node, walk) => make('await', walk.visit(node.children[0])),
  as_expression: (node, walk, expected) => cast(walk, node.children[0], node.children[1], expected),
  type_assertion: (node, walk, expected) => cast(walk, node.children[1], node.children[0]?.children[0], expected),
  // `value satisfies Type` expects the type of the value, but leaves the value its own type.
  satisfies_expression: (node, walk) => walk.visit(node.children[0], typeOf(walk, node.children[1])),
};

/** Handles `value as Type` and `<Type>value`. `as const` names no type, so the value keeps its own. */
function cast(
  walk: JsWalk,
  value: SyntaxNode | undefined,
  type: SyntaxNode | undefined,
  expected: Expression,
): Expression {
  return !type || type.text === 'const' ? walk.visit(value, expected) : walk.visitAsType(value, typeOf(walk, type));
}

function subscript(node: SyntaxNode, walk: JsWalk): Expression {
  const named = recordReference(walk, node, 'use');
  if (named) return named;
  const key = node.field('index');
  const collection = walk.visit(node.field('object'));
  walk.visit(key);
  const item = at('index', key && /^\d{1,3}$/.test(key.text) ? Number(key.text) : -1, collection);
  // `object[key]` may also read a member that is declared as `[key]`, which is stored under that text.
  return key?.type === 'identifier' ? make('known', item, member(collection, `[${key.text}]`)) : item;
}
