// Records the keys that types ask for and that object literals and JSX elements give, so that a change can be checked.
import { Expression, Flag, UNKNOWN, at, functionOf, make, parameter } from '../../syntax/expressions';
import { declaredExpectation, keysExpression, literalExpression, type KeySource } from '../../syntax/keys';
import type { Scope } from '../../syntax/scopes';
import type { SyntaxNode } from '../../syntax/tree';
import { keyText, type JsWalk } from './state';

/** These hand the type that is expected of them on to their parts. */
const CARRIERS = new Set(['pair', 'object', 'array', 'parenthesized_expression', 'ternary_expression']);
/** A cast lets keys be missing, `a || {}` may have the type of `a`, and an assignment may widen a variable's type. */
const UNCHECKED = /^(as_expression|type_assertion|binary_expression|(augmented_)?assignment_expression)$/;
/** React takes these itself, and TypeScript lets any attribute with a hyphen pass. */
const ANY_ELEMENTS_ATTRIBUTE = /^(key|ref|children)$|[-:]/;
const COMPONENT_TYPE = /^(React\.)?(FC|VFC|FunctionComponent|ComponentType)$/;
const COMPONENT_WRAPPER = /^(React\.)?(memo|forwardRef)$/;
const RESHAPERS = new Set<string>(['Partial', 'Required', 'Pick', 'Omit']);

interface Given {
  keys: Map<string, boolean>;
  flags: number;
}

/** The literal that each shape was made of, for where a variable that holds it is passed on. */
const literals = new WeakMap<Expression, SyntaxNode>();

export function noteObject(walk: JsWalk, node: SyntaxNode, shape: Expression, expected: Expression): void {
  if (node.parent?.type === 'variable_declarator') literals.set(shape, node);
  if (expected !== UNKNOWN && isChecked(node)) note(walk, node, expected, givenByObject(node));
}

/** For an argument such as `options` in `const options = {…}; run(options)`. */
export function noteHeldObject(walk: JsWalk, argument: SyntaxNode, callee: Expression, position: number): void {
  let scope: Scope | undefined = walk.facts.scope;
  while (scope && !scope.declarations.has(argument.text)) scope = scope.parent;
  const held = scope?.declarations.get(argument.text)?.[0]?.binding.of[0];
  const literal = held && literals.get(held);
  if (!literal?.parent?.parent?.has('const')) return;
  const { keys, flags } = givenByObject(literal);
  note(walk, argument, at('given', position, callee), { keys, flags: flags | Flag.Optional });
}

export function noteElement(walk: JsWalk, node: SyntaxNode, properties: Expression): void {
  const given: Given = { keys: new Map(), flags: 0 };
  if (node.type === 'jsx_opening_element') given.keys.set('children', false);
  for (const attribute of node.fields('attribute')) {
    const name = attribute.type === 'jsx_attribute' ? attribute.children[0]?.text : undefined;
    if (name === undefined) given.flags = Flag.Incomplete;
    else given.keys.set(name, !ANY_ELEMENTS_ATTRIBUTE.test(name));
  }
  note(walk, node, properties, given);
}

/** For a function that is the value of a variable or a field with a declared type. */
export function noteFunction(walk: JsWalk, name: SyntaxNode, value: Expression, declared: Expression): void {
  if (value.op !== 'function' || !walk.state.isTypeScript) return;
  const parameters = value.of[0]!.of.slice(1).filter(({ op }) => op === 'parameter');
  const needed = parameters.filter(({ flags }) => !(flags & (Flag.Optional | Flag.Rest))).length;
  if (needed > 0) walk.facts.site('literal', name, literalExpression(declared, new Map(), Flag.Method, needed));
}

/** The `keys` part of an interface or an object type. */
export function keysOfType(body: SyntaxNode | undefined): Expression {
  const keys = new Map<string, boolean>();
  let flags = 0;
  for (const member of body?.children ?? []) {
    const name = member.type === 'index_signature' ? undefined : member.field('name');
    if (name && name.type !== 'computed_property_name') keys.set(keyText(name), !member.has('?'));
    else flags = Flag.Incomplete;
  }
  return keysExpression('type', keys, flags);
}

/** A stand-in for the type of a parameter that has none, but takes its argument apart. */
export function typeOfPattern(pattern: SyntaxNode): Expression {
  const keys = new Map<string, boolean>();
  let flags = 0;
  for (const part of pattern.children) {
    const key = part.field('key') ?? part.field('left') ?? part;
    const hasDefault = part.type === 'object_assignment_pattern' || part.field('value')?.type === 'assignment_pattern';
    if (part.type === 'rest_pattern' || key.type === 'computed_property_name') flags = Flag.Incomplete;
    else keys.set(keyText(key), !hasDefault);
  }
  return make('shape', keysExpression('pattern', keys, flags));
}

/** Adds what a generic type of TypeScript's or React's does to the keys of its first argument. */
export function withCheckedType(node: SyntaxNode, type: Expression): Expression {
  const [name, inner] = [node.field('name')?.text ?? '', type.of[1]];
  if (!inner) return type;
  if (COMPONENT_TYPE.test(name)) return make('checked', type, componentOf(inner));
  if (/^(React\.)?PropsWithChildren$/.test(name)) return make('checked', type, inner);
  if (!RESHAPERS.has(name)) return type;
  const listed = node.field('type_arguments')?.children[1]?.text ?? '';
  const names = [...listed.matchAll(/(['"])(.*?)\1/g)].map((match): [string, boolean] => [match[2]!, true]);
  // Keys that are not spelt out may be any, so none is known to be required.
  const isSpeltOut = /^[\s|]*$/.test(listed.replace(/(['"]).*?\1/g, ''));
  const keys = isSpeltOut ? keysExpression(name as KeySource, new Map(names)) : keysExpression('Partial', new Map());
  return make('checked', type, make('shape', keys, make('open', inner)));
}

/** React's wrappers give a component with the props of the one that they are given. */
export function withCheckedComponent(callee: SyntaxNode | undefined, call: Expression): Expression | undefined {
  const [written, first] = call.of;
  if (!first || !callee || callee.end - callee.start > 20 || !COMPONENT_WRAPPER.test(callee.text)) return undefined;
  const declared = written?.op === 'applied' && callee.text.endsWith('forwardRef') ? written.of[2] : undefined;
  return make('checked', call, declared ? componentOf(declared) : first.op === 'late' ? first.of[0]! : first);
}

export function isComponentClass(base: SyntaxNode): boolean {
  return /^(React\.)?(Pure)?Component$/.test(base.text);
}

function componentOf(props: Expression): Expression {
  return functionOf(UNKNOWN, [parameter('', props), parameter('', UNKNOWN, Flag.Optional)]);
}

function note(walk: JsWalk, node: SyntaxNode, expected: Expression, { keys, flags }: Given): void {
  const declared = declaredExpectation(expected);
  // The compiler reports a misfit at one of the literal's keys, where a comment can silence it.
  if (!declared || node.text.includes('@ts-')) return;
  walk.facts.site(
    'literal',
    { text: receiverName(declared), start: node.start },
    literalExpression(declared, keys, flags),
  );
}

/** The function, component or key that a literal is given to. */
function receiverName({ op, name, of: [operand] }: Expression): string {
  return name || !operand || op === 'shape' ? name : receiverName(operand);
}

function isChecked(node: SyntaxNode): boolean {
  let holder = node.parent;
  while (holder && CARRIERS.has(holder.type)) holder = holder.parent;
  return !UNCHECKED.test(holder?.type ?? '');
}

function givenByObject(node: SyntaxNode): Given {
  const given: Given = { keys: new Map(), flags: 0 };
  for (const part of node.children) {
    const key = part.field('key') ?? part.field('name') ?? part;
    if (part.type === 'spread_element' || key.type === 'computed_property_name') given.flags = Flag.Incomplete;
    else given.keys.set(keyText(key), true);
  }
  return given;
}
