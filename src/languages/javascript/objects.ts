// Handles object and array literals.
import {
  Expression,
  Flag,
  NOTHING,
  Protocol,
  UNKNOWN,
  at,
  builtin,
  firstOf,
  make,
  member,
  union,
} from '../../syntax/expressions';
import type { Word } from '../../syntax/facts-builder';
import type { SyntaxNode } from '../../syntax/tree';
import { basicDraft, headOf } from '../declarations';
import { modifiersOf } from '../keywords';
import { functionValue } from './functions';
import { noteObject } from './literal-keys';
import { propsSetBy } from './markup/given-props';
import { receiverOf } from './members';
import {
  declareEndpointHooks,
  returnsStoreMember,
  storeAsReceiver,
  storeMemberOf,
  storeSectionOf,
  type StoreSection,
} from './stores';
import { keyText, type JsHandlers, type JsWalk } from './state';
import { symbolKindOfValue, visitInitializer, headBeforeValue } from './variables';

/** The object that a property belongs to. */
interface ObjectContext {
  shape: Expression;
  expected: Expression;
  section: StoreSection | undefined;
  /** The values that have been spread into it so far, the latest first. */
  spreads: Expression[];
}

/** An array literal up to this length keeps a type for each position, as `return [value, setValue]` needs. */
const MAX_TUPLE_ITEMS = 6;

/** Only the latest spreads are searched for a key, so that a long literal with many costs little. */
const MAX_SPREADS = 4;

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
  const shape = objectOf(walk, node.children, propsSetBy(walk, node) ?? expected, storeSectionOf(walk, node));
  noteObject(walk, node, shape, expected);
  return shape;
}

/** Builds a shape with a member for each property. A later spread wins over an earlier one, so it is put first. */
export function objectOf(
  walk: JsWalk,
  parts: readonly SyntaxNode[],
  expected: Expression,
  section?: StoreSection,
): Expression {
  const shape = make('shape');
  const scope = walk.facts.newScope('members', shape);
  const object: ObjectContext = { shape, expected, section, spreads: [] };
  walk.facts.within({ scope }, () => {
    for (const part of parts) {
      if (part.type === 'shorthand_property_identifier') declareShorthand(walk, part, object);
      else if (part.type !== 'spread_element') declareProperty(walk, part, object);
      else object.spreads.unshift(walk.visit(part.children[0]));
    }
  });
  shape.of.unshift(...object.spreads.map((each) => make('open', each)));
  return shape;
}

/** A setup store exports its members as a module does: to list them does not run them. */
function declareShorthand(walk: JsWalk, name: SyntaxNode, object: ObjectContext): void {
  const { facts } = walk;
  const value = returnsStoreMember(walk, name) ? facts.site('export', name, facts.name(name)) : walk.visit(name);
  facts.declare(name.text, value, { flags: Flag.Alias });
  recordKey(walk, name, object);
}

/** A key sets the member of the expected type, or else replaces that of a value which was spread before it. */
function recordKey({ facts }: JsWalk, key: Word, { expected, spreads }: ObjectContext): void {
  if (expected === UNKNOWN && spreads.length === 0) return;
  const declared = member(expected, key.text);
  const replaced = spreads.slice(0, MAX_SPREADS).map((each) => member(each, key.text));
  facts.site('key', key, spreads.length > 0 ? make('either', declared, declared, firstOf(replaced)) : declared);
}

/**
 * Declares `key: value`, a method or an accessor. A function or a class becomes a symbol, and a computed key gives the
 * type of any undeclared member. Where a type is expected of the object, the property is tied to that type's member, so
 * that references and renames reach it.
 */
function declareProperty(walk: JsWalk, node: SyntaxNode, object: ObjectContext): void {
  const { shape, expected: expectedObject, section } = object;
  const { facts } = walk;
  const [key, initial] = [node.field('key') ?? node.field('name'), node.field('value')];
  if (!key) return walk.visitAll(node.children);
  const isComputed = key.type === 'computed_property_name' && !key.text.startsWith('[Symbol.');
  if (isComputed) walk.visit(key);
  const word = { text: keyText(key), start: key.start };
  const expected = expectedObject === UNKNOWN ? UNKNOWN : member(expectedObject, word.text);
  const ownKind = initial ? symbolKindOfValue(initial, 'method') : 'method';
  const stored = initial && !ownKind && !isComputed ? storeMemberOf(section, initial) : undefined;
  const kind = ownKind ?? stored?.kind;
  const head = initial ? headBeforeValue(node, node.start, initial) : headOf(node, node.field('body'));
  const details = { head, exported: true, modifiers: stored?.modifiers ?? modifiersOf(node) };
  const symbol = kind ? facts.symbol({ ...basicDraft(facts, kind, word, node), ...details }) : -1;
  const thisOfObjects = section === 'bound' ? storeAsReceiver(expectedObject, shape) : walk.state.thisOfObjects;
  // An object in the body of a bound method is an ordinary one.
  const receiver = {
    ...receiverOf(shape),
    ...(thisOfObjects && { thisValue: thisOfObjects, thisOfObjects: undefined }),
  };
  // The first state is made with the store, so what it uses concerns every user of the store.
  const options = { symbol: kind === 'field' ? -1 : symbol, expected, receiver };
  let value = initial ? visitInitializer(walk, initial, options) : functionValue(walk, node, options);
  // A getter stands for its result, which is the first operand of its signature.
  if (node.has('get')) value = value.of[0]!.of[0]!;
  if (node.has('set')) value = NOTHING;

  const isAlias = symbol < 0 && (initial?.type === 'identifier' || initial?.type === 'member_expression');
  const binding = facts.declare(isComputed ? Protocol.anyMember : word.text, value, {
    symbol,
    flags: Flag.Alternative | (isAlias ? Flag.Alias : 0),
  });
  if (section === 'options' && value.op === 'function') facts.site('use', { text: '', start: key.start }, value);
  if (stored && section === 'endpoints') declareEndpointHooks(walk, binding, initial!);
  if (symbol < 0 && !isComputed) recordKey(walk, word, object);
  if (symbol >= 0 && expected !== UNKNOWN) facts.site('overrides', word, expected, symbol);
}
