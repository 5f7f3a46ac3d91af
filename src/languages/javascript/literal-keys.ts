// Records the keys that types require, and the keys that object literals and JSX elements give. The check of a change
// compares the two, to report a missing or unknown option or prop. None of this affects how names resolve.
import { Expression, Flag, UNKNOWN, at, functionOf, make, parameter } from '../../syntax/expressions';
import { declaredExpectation, keysExpression, literalExpression, type KeySource } from '../../syntax/keys';
import type { Scope } from '../../syntax/scopes';
import type { SyntaxNode } from '../../syntax/tree';
import { keyText, type JsWalk } from './state';

/** The node types that pass the type which is expected of them on to their parts. */
const PASSES_EXPECTED_TYPE = new Set(['pair', 'object', 'array', 'parenthesized_expression', 'ternary_expression']);
/** A cast lets keys be missing, `a || {}` may have the type of `a`, and an assignment may widen a variable's type. */
const UNCHECKED_CONTEXT = /^(as_expression|type_assertion|binary_expression|(augmented_)?assignment_expression)$/;
/** The attributes that any element accepts: React's own, and those with a hyphen, which TypeScript does not check. */
const ALWAYS_ALLOWED_ATTRIBUTE = /^(key|ref|children)$|[-:]/;
const COMPONENT_TYPE = /^(React\.)?(FC|VFC|FunctionComponent|ComponentType)$/;
const COMPONENT_WRAPPER = /^(React\.)?(memo|forwardRef)$/;
const KEY_UTILITY_TYPES = new Set<string>(['Partial', 'Required', 'Pick', 'Omit']);

interface GivenKeys {
  /** Each key that is given, and whether the type has to declare it. */
  keys: Map<string, boolean>;
  /** `Flag.Incomplete` if a spread or a computed key may give more. */
  flags: number;
}

/** The literal behind each variable's shape, kept for when the variable is passed as an argument. */
const literalsByShape = new WeakMap<Expression, SyntaxNode>();

/** Records the keys of an object literal, if its context expects a type. */
export function noteObject(walk: JsWalk, node: SyntaxNode, shape: Expression, expected: Expression): void {
  if (node.parent?.type === 'variable_declarator') literalsByShape.set(shape, node);
  if (expected !== UNKNOWN && isChecked(node))
    recordLiteral(
      walk,
      node,
      expected,
      keysOfObject(node),
      shape.of.flatMap((open) => open.of),
    );
}

/**
 * Records the keys of `options` in `const options = {…}; run(options)`. `Flag.Optional` allows it keys that the type
 * lacks, since only a literal that is passed directly is checked for those.
 */
export function noteObjectVariable(walk: JsWalk, argument: SyntaxNode, callee: Expression, position: number): void {
  let scope: Scope | undefined = walk.facts.scope;
  while (scope && !scope.declarations.has(argument.text)) scope = scope.parent;
  const held = scope?.declarations.get(argument.text)?.[0]?.binding.of[0];
  const literal = held && literalsByShape.get(held);
  if (!literal?.parent?.parent?.has('const')) return;
  const { keys, flags } = keysOfObject(literal);
  recordLiteral(walk, argument, at('given', position, callee), { keys, flags: flags | Flag.Optional });
}

/** Records the attributes of a JSX element against its component's props. A spread may give any others. */
export function noteJsxElement(walk: JsWalk, node: SyntaxNode, properties: Expression): void {
  const given: GivenKeys = { keys: new Map(), flags: 0 };
  if (node.type === 'jsx_opening_element') given.keys.set('children', false);
  for (const attribute of node.fields('attribute')) {
    const name = attribute.type === 'jsx_attribute' ? attribute.children[0]?.text : undefined;
    if (name === undefined) given.flags = Flag.Incomplete;
    else given.keys.set(name, !ALWAYS_ALLOWED_ATTRIBUTE.test(name));
  }
  recordLiteral(walk, node, properties, given);
}

/**
 * Records how many arguments a function needs when it is given a declared type, as in `const f: Handler = (a) => …`.
 */
export function noteFunction(walk: JsWalk, name: SyntaxNode, value: Expression, declared: Expression): void {
  if (value.op !== 'function' || !walk.state.isTypeScript) return;
  const parameters = value.of[0]!.of.slice(1).filter(({ op }) => op === 'parameter');
  const needed = parameters.filter(({ flags }) => !(flags & (Flag.Optional | Flag.Rest))).length;
  if (needed > 0) walk.facts.site('literal', name, literalExpression(declared, new Map(), Flag.Method, needed));
}

/** Builds the `keys` part of an interface or an object type: each member's name, and whether it is required. */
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

/** Builds a stand-in type for an untyped parameter such as `{ id, size = 1 }`, from the keys that it takes. */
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

/**
 * Adds, for the check alone, what a generic type such as `Partial<T>`, `Pick<T, 'a'>` or `FC<T>` does to the keys of
 * `T`. Any other type is returned as it is.
 */
export function withCheckedType(node: SyntaxNode, type: Expression): Expression {
  const [name, inner] = [node.field('name')?.text ?? '', type.of[1]];
  if (!inner) return type;
  if (COMPONENT_TYPE.test(name)) return make('checked', type, componentTaking(inner));
  if (/^(React\.)?PropsWithChildren$/.test(name)) return make('checked', type, inner);
  if (!KEY_UTILITY_TYPES.has(name)) return type;
  const listed = node.field('type_arguments')?.children[1]?.text ?? '';
  const names = [...listed.matchAll(/(['"])(.*?)\1/g)].map((match): [string, boolean] => [match[2]!, true]);
  // Keys that are not spelt out may be any, so none is known to be required.
  const isSpeltOut = /^[\s|]*$/.test(listed.replace(/(['"]).*?\1/g, ''));
  const keys = isSpeltOut ? keysExpression(name as KeySource, new Map(names)) : keysExpression('Partial', new Map());
  return make('checked', type, make('shape', keys, make('open', inner)));
}

/** Gives `memo(Cart)` and `forwardRef(…)` the props of the wrapped component. Undefined for any other call. */
export function withCheckedComponent(callee: SyntaxNode | undefined, call: Expression): Expression | undefined {
  // The length is tested first, so that the text of a long callee is not read. Neither wrapper's name exceeds 20
  // characters.
  const [written, first] = call.of;
  if (!first || !callee || callee.end - callee.start > 20 || !COMPONENT_WRAPPER.test(callee.text)) return undefined;
  // In `forwardRef<Ref, Props>(…)`, the props are the second type argument.
  const declared = written?.op === 'applied' && callee.text.endsWith('forwardRef') ? written.of[2] : undefined;
  return make('checked', call, declared ? componentTaking(declared) : first.op === 'late' ? first.of[0]! : first);
}

export function isComponentClass(base: SyntaxNode): boolean {
  return /^(React\.)?(Pure)?Component$/.test(base.text);
}

/** The type of a function component with these props. Its optional second parameter is the ref. */
function componentTaking(props: Expression): Expression {
  return functionOf(UNKNOWN, [parameter('', props), parameter('', UNKNOWN, Flag.Optional)]);
}

function recordLiteral(
  walk: JsWalk,
  node: SyntaxNode,
  expected: Expression,
  { keys, flags }: GivenKeys,
  spreads: Expression[] = [],
): void {
  const declared = declaredExpectation(expected);
  // A `@ts-ignore` or `@ts-expect-error` on one of the literal's keys may silence the compiler's error.
  if (!declared || node.text.includes('@ts-')) return;
  const literal = literalExpression(declared, keys, flags);
  literal.of.push(...spreads);
  walk.facts.site('literal', { text: receiverName(declared), start: node.start }, literal);
}

/** The name of the function, component or key that a literal is given to. */
function receiverName({ op, name, of: [operand] }: Expression): string {
  return name || !operand || op === 'shape' ? name : receiverName(operand);
}

/** Whether the compiler holds a literal to the type that is expected where it stands. */
function isChecked(node: SyntaxNode): boolean {
  let holder = node.parent;
  while (holder && PASSES_EXPECTED_TYPE.has(holder.type)) holder = holder.parent;
  return !UNCHECKED_CONTEXT.test(holder?.type ?? '');
}

function keysOfObject(node: SyntaxNode): GivenKeys {
  const given: GivenKeys = { keys: new Map(), flags: 0 };
  for (const part of node.children) {
    const key = part.field('key') ?? part.field('name') ?? part;
    if (part.type === 'spread_element' || key.type === 'computed_property_name') given.flags = Flag.Incomplete;
    else given.keys.set(keyText(key), true);
  }
  return given;
}
