// Handles object and array literals.
import {
  Expression,
  Flag,
  NOTHING,
  Protocol,
  UNKNOWN,
  at,
  builtin,
  make,
  member,
  union,
} from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { basicDraft, headOf } from '../declarations';
import { modifiersOf } from '../keywords';
import { functionValue } from './functions';
import { noteObject } from './literal-keys';
import { receiverOf } from './members';
import { keyText, type JsHandlers, type JsWalk } from './state';
import { symbolKindOfValue, visitInitializer, headBeforeValue } from './variables';

/** An array literal up to this length keeps a type for each position, as `return [value, setValue]` needs. */
const MAX_TUPLE_ITEMS = 6;

export const OBJECT_HANDLERS: JsHandlers = {
  object: objectLiteral,
  array: (node, walk, expected) => {
    const { children } = node;
    const isTuple = children.length > 0 && children.length <= MAX_TUPLE_ITEMS && !node.has('spread_element');
    const items = children.map((item, position) => {
      if (item.type === 'spread_element') return make('element', walk.visit(item.children[0]));
      return walk.visit(item, expected === UNKNOWN ? UNKNOWN : at('item', position, expected));
    });
    return isTuple ? new Expression('tuple', items) : builtin('Array', items.length > 0 ? union(items) : UNKNOWN);
  },
};

function objectLiteral(node: SyntaxNode, walk: JsWalk, expected: Expression): Expression {
  const shape = objectOf(walk, node.children, expected);
  noteObject(walk, node, shape, expected);
  return shape;
}

/** Builds a shape with a member for each property. A later spread wins over an earlier one, so it is put first. */
export function objectOf(walk: JsWalk, parts: readonly SyntaxNode[], expected: Expression): Expression {
  const shape = make('shape');
  const scope = walk.facts.newScope('members', shape);
  walk.facts.within({ scope }, () => {
    for (const part of parts) {
      if (part.type === 'spread_element') shape.of.unshift(make('open', walk.visit(part.children[0])));
      else if (part.type !== 'shorthand_property_identifier') declareProperty(walk, part, shape, expected);
      else walk.facts.declare(part.text, walk.visit(part), { flags: Flag.Alias });
    }
  });
  return shape;
}

/**
 * Declares `key: value`, a method or an accessor. A function or a class becomes a symbol, and a computed key gives the
 * type of any undeclared member. Where a type is expected of the object, the property is tied to that type's member, so
 * that references and renames reach it.
 */
function declareProperty(walk: JsWalk, node: SyntaxNode, shape: Expression, expectedObject: Expression): void {
  const { facts } = walk;
  const [key, initial] = [node.field('key') ?? node.field('name'), node.field('value')];
  if (!key) return walk.visitAll(node.children);
  const isComputed = key.type === 'computed_property_name' && !key.text.startsWith('[Symbol.');
  if (isComputed) walk.visit(key);
  const word = { text: keyText(key), start: key.start };
  const expected = expectedObject === UNKNOWN ? UNKNOWN : member(expectedObject, word.text);
  const kind = initial ? symbolKindOfValue(initial, 'method') : 'method';
  const head = initial ? headBeforeValue(node, node.start, initial) : headOf(node, node.field('body'));
  const details = { head, exported: true, modifiers: modifiersOf(node) };
  const symbol = kind ? facts.symbol({ ...basicDraft(facts, kind, word, node), ...details }) : -1;
  const { thisOfObjects } = walk.state;
  // An object in the body of a bound method is an ordinary one.
  const receiver = {
    ...receiverOf(shape),
    ...(thisOfObjects && { thisValue: thisOfObjects, thisOfObjects: undefined }),
  };
  const options = { symbol, expected, receiver };
  let value = initial ? visitInitializer(walk, initial, options) : functionValue(walk, node, options);
  // A getter stands for its result, which is the first operand of its signature.
  if (node.has('get')) value = value.of[0]!.of[0]!;
  if (node.has('set')) value = NOTHING;

  const isAlias = initial?.type === 'identifier' || initial?.type === 'member_expression';
  facts.declare(isComputed ? Protocol.anyMember : word.text, value, {
    symbol,
    flags: Flag.Alternative | (isAlias ? Flag.Alias : 0),
  });
  if (expected === UNKNOWN) return;
  if (symbol >= 0) facts.site('overrides', word, expected, symbol);
  else if (isAlias || initial?.type === 'call_expression') facts.site('key', word, expected);
}
