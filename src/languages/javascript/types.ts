// Handles TypeScript's types, as far as they tell which members a value has. A type evaluates to "some value of that
// type", so `Cart[]` becomes an array of instances of `Cart`.
import { Expression, Flag, NOTHING, UNKNOWN, at, builtin, make, member, named, union } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { typeReference } from './classes';
import { declareTypeParameters, signatureOf } from './functions';
import { withCheckedType } from './literal-keys';
import { recordReference } from './references';
import { declareName, draftOf, keyText, statementOf, type JsHandlers, type JsWalk } from './state';

const innerType = (node: SyntaxNode, walk: JsWalk): Expression => typeOf(walk, node.children[0]);

export const TYPE_HANDLERS: JsHandlers = {
  type_alias_declaration: declareAlias,
  type_annotation: innerType,
  opting_type_annotation: innerType,
  omitting_type_annotation: innerType,
  adding_type_annotation: innerType,
  parenthesized_type: innerType,
  readonly_type: innerType,
  optional_type: innerType,
  type_identifier: (node, walk) => typeReference(walk, node, 'use'),
  nested_type_identifier: (node, walk) => typeReference(walk, node, 'use'),
  generic_type: genericType,
  predefined_type: (node) => PREDEFINED_TYPES[node.text]?.() ?? UNKNOWN,
  literal_type: (node, walk) => walk.visit(node.children[0]),
  template_literal_type: (node, walk) => walk.visitPartsOf(node.children, builtin('String')),
  this_type: (_, walk) => walk.state.thisValue,
  array_type: (node, walk) => builtin('Array', innerType(node, walk)),
  tuple_type: tupleType,
  union_type: (node, walk) => union(operandsOf(node).map((each) => walk.visit(each))),
  intersection_type: intersectionType,
  // `new () => Cart` is treated as the class of its result.
  constructor_type: (node, walk) => make('classOf', signatureOf(walk, node).of[0]!),
  // `typeof cart`.
  type_query: (node, walk) => make('typeOf', innerType(node, walk)),
  lookup_type: lookupType,
  conditional_type: conditionalType,
  infer_type: (node, walk) => void walk.facts.declare(node.children[0]?.text ?? '', UNKNOWN, { flags: Flag.Type }),
};

const PREDEFINED_TYPES: Readonly<Record<string, () => Expression>> = {
  string: () => builtin('String'),
  number: () => builtin('Number'),
  boolean: () => builtin('Boolean'),
  void: () => NOTHING,
  never: () => NOTHING,
};

/** The utility types that the prelude cannot declare as plain aliases (TypeScript Handbook, "Utility Types"). */
const UTILITY_TYPES = new Map<string, (type: Expression) => Expression>([
  ['ReturnType', (type) => make('call', type)],
  ['InstanceType', (type) => make('construct', type)],
  ['Awaited', (type) => make('await', type)],
  // The number of parameters is not known until resolution, so the tuple holds the first four.
  ['Parameters', (type) => make('tuple', ...[0, 1, 2, 3].map((position) => at('given', position, type)))],
]);

/** Visits a node as a type, so that the names in it do not count as used at run time. */
export function typeOf(walk: JsWalk, node: SyntaxNode | undefined): Expression {
  const visit = (): Expression => {
    // `import('x').T` is parsed as if it were a value.
    const isImported = node?.type === 'member_expression' && node.parent?.type !== 'type_query';
    const imported = isImported && recordReference(walk, node, 'use', Flag.Type);
    return imported ? make('instance', imported) : walk.visit(node);
  };
  return walk.state.isInType ? visit() : walk.withState({ isInType: true }, visit);
}

/** Handles `type Pair<T> = [T, T]`. */
function declareAlias(node: SyntaxNode, walk: JsWalk): void {
  const { facts } = walk;
  const draft = draftOf(walk, node, 'type');
  const symbol = facts.symbol(draft);
  const alias = facts.inDeclaration('block', symbol, () => {
    const parameters = declareTypeParameters(walk, node);
    const value = node.field('value');
    // Members and signatures are evaluated only when they are asked for, so they may mention the alias.
    const isLazy =
      value?.type === 'object_type' || value?.type === 'function_type' || value?.type === 'intersection_type';
    return named(
      'alias',
      draft.name,
      walk.withState({ aliasName: isLazy ? undefined : draft.name }, () => typeOf(walk, value)),
      ...parameters,
    );
  });
  declareName(walk, statementOf(node), draft.name, alias, { flags: Flag.Type, symbol });
}

function genericType(node: SyntaxNode, walk: JsWalk): Expression {
  const type = typeReference(walk, node, 'use');
  const utility = UTILITY_TYPES.get(node.field('name')?.text ?? '');
  return utility && type.of[1] ? utility(type.of[1]) : withCheckedType(node, type);
}

/** `Omit<T, K>` is taken for the whole `T`, so it comes last, behind any part that declares one of its keys anew. */
function intersectionType(node: SyntaxNode, walk: JsWalk): Expression {
  const parts = operandsOf(node).map((each) => ({
    type: walk.visit(each),
    omits: each.field('name')?.text === 'Omit',
  }));
  return make('merged', ...parts.sort((a, b) => Number(a.omits) - Number(b.omits)).map(({ type }) => type));
}

/** The operands of `A | B | C`, which the grammar nests to the left. A loop copes with a union of any length. */
function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let rest: SyntaxNode | undefined = node;
  while (rest?.type === node.type) {
    const parts: SyntaxNode[] = rest.children;
    operands.push(...parts.slice(1).reverse());
    rest = parts[0];
  }
  return (rest ? [...operands, rest] : operands).reverse();
}

/** Handles `[A, B]`. With a rest element, as in `[A, ...B[]]`, it is treated as an array of either. */
function tupleType(node: SyntaxNode, walk: JsWalk): Expression {
  const isRest = (item: SyntaxNode): boolean => item.text.startsWith('...');
  const items = node.children.map((item) => {
    const type = typeOf(walk, item.field('type') ?? (item.type === 'rest_type' ? item.children[0] : item));
    return isRest(item) ? make('element', type) : type;
  });
  return node.children.some(isRest) ? builtin('Array', union(items)) : new Expression('tuple', items);
}

/** Handles the indexed access types `Cart['items']`, `Pair[0]` and `Items[number]`. */
function lookupType(node: SyntaxNode, walk: JsWalk): Expression {
  const [object, key] = node.children;
  const type = typeOf(walk, object);
  const literal = key?.type === 'literal_type' ? key.children[0] : undefined;
  if (literal?.type === 'string') {
    const word = { text: keyText(literal), start: literal.start + 1 };
    return make('typeOf', walk.facts.site('use', word, member(type, word.text)));
  }
  walk.visit(key);
  if (literal?.type === 'number') return at('index', Number(literal.text), type);
  return key?.text === 'number' ? make('element', type) : UNKNOWN;
}

/**
 * Handles `T extends U ? A : B` without deciding the condition. If one branch is `never`, the result is the other.
 * Otherwise it is unknown, because a union of both could lead to a method that is never called.
 */
function conditionalType(node: SyntaxNode, walk: JsWalk): Expression {
  return walk.facts.inScope('block', () => {
    const [, , whenTrue, whenFalse] = walk.visitChildren(node);
    // The members of anonymous types are not symbols, so a union of two such types is harmless.
    if (whenTrue?.op === 'shape' && whenFalse?.op === 'shape') return union([whenTrue, whenFalse]);
    if (whenFalse === NOTHING) return whenTrue ?? UNKNOWN;
    return whenTrue === NOTHING ? (whenFalse ?? UNKNOWN) : UNKNOWN;
  });
}
