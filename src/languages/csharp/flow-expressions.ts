// Lowers C#'s names, literals and operators to the flow form.
import { EMPTY, type FlowEntry, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { branch, exitHandler, firstChildTerm, nothing, verbatim } from '../common-flow';
import {
  assignment,
  joined,
  listOf,
  literal,
  memberOf,
  receiver,
  sequence,
  subscript,
  test,
  unescaped,
} from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { entryOf } from './flow-calls';
import { ownMember, stateOf, store, withType } from './flow-state';
import { wordOf } from './names';

const initializerOf = (node: SyntaxNode, flow: Lowering): Term => flow.term(node.child('initializer_expression'));

export const EXPRESSION_FLOW: FlowHandlers = {
  identifier: lowerName,
  generic_name: lowerName,
  predefined_type: (node, flow) => flow.name(node),
  string_literal: ({ text }) => literal(unescaped(text.slice(1, text.lastIndexOf('"')))),
  character_literal: ({ text }) => literal(unescaped(text.slice(1, -1))),
  verbatim_string_literal: ({ text }) => literal(text.slice(2, text.lastIndexOf('"')).replaceAll('""', '"')),
  raw_string_literal: (node) => literal(node.child('raw_string_content')?.text ?? ''),
  interpolated_string_expression: (node, flow) => joined(node.children.flatMap((each) => partOf(each, flow) ?? [])),
  integer_literal: verbatim,
  boolean_literal: verbatim,
  null_literal: verbatim,
  typeof_expression: nothing,

  member_access_expression: (node, flow) => {
    const [object, name] = [objectOf(node, node.field('expression'), flow), wordOf(node.field('name') ?? node)];
    const isSize = /^(Length|Count)$/.test(name.text) && node.parent?.type !== 'invocation_expression';
    return isSize ? sequence([object]) : memberOf(object, name);
  },
  element_access_expression: (node, flow) =>
    lowerIndex(objectOf(node, node.field('expression'), flow), node.field('subscript'), flow),
  conditional_access_expression: (node, flow) => {
    const [object, name] = [flow.term(node.field('condition')), node.child('member_binding_expression')?.field('name')];
    return name ? memberOf(object, wordOf(name)) : lowerIndex(object, node.child('element_binding_expression'), flow);
  },
  parenthesized_expression: firstChildTerm,
  await_expression: firstChildTerm,
  checked_expression: firstChildTerm,
  postfix_unary_expression: firstChildTerm,
  arrow_expression_clause: firstChildTerm,
  throw_expression: exitHandler('throw'),
  cast_expression: (node, flow) => withType(node.field('type')?.text, flow.term(node.field('value'))),
  as_expression: (node, flow) => withType(node.field('right')?.text, flow.term(node.field('left'))),
  prefix_unary_expression: (node, flow) =>
    node.has('!') ? test('not', firstChildTerm(node, flow)) : flow.all(node.children),
  binary_expression: (node, flow) =>
    lowerFileNameCheck(node, flow) ??
    lowerBinary(node.field('operator')?.type ?? '', flow.term(node.field('left')), flow.term(node.field('right'))),
  conditional_expression: branch,
  // `a += b` is lowered as `a = a + b`.
  assignment_expression: (node, flow) => {
    const [target, value] = [node.field('left'), flow.term(node.field('right'))];
    const operator = node.field('operator')?.type.slice(0, -1);
    return store(target, operator ? lowerBinary(operator, flow.term(target), value) : value, flow, false);
  },

  array_creation_expression: initializerOf,
  implicit_array_creation_expression: initializerOf,
  collection_expression: (node, flow) =>
    listOf(
      node.children.map(({ children: [element = node], start }) => ({
        value: element === node ? EMPTY : firstChildTerm(element, flow),
        at: start,
        isSpread: element.type === 'spread_element',
      })),
    ),
  tuple_expression: lowerTuple,
  anonymous_object_creation_expression: (node, flow) => {
    const values = node.children.filter((each) => each.next?.type !== '=');
    const keyOf = (value: SyntaxNode): SyntaxNode | undefined =>
      value.previous?.type === '=' ? value.previous.previous : (value.field('name') ?? value);
    const entries = values.map((each) => ({ ...entryOf(each, flow), key: keyOf(each)?.text }));
    return { kind: 'record', entries, isList: false };
  },
  query_expression: (node, flow) => flow.inBlock(() => lowerQuery(node, flow)),
};

/** A name that is no variable is a member of `this`, unless it is capitalised and has a member itself, as a class does. */
function lowerName(node: SyntaxNode, flow: Lowering): Term {
  const word = wordOf(node);
  if (flow.isDeclared(word.text)) return flow.name(word);
  const mayBeClass = /^\p{Lu}/u.test(word.text) && node.parent?.type === 'member_access_expression';
  return mayBeClass && !stateOf(flow).members.has(word.text) ? flow.name(word) : ownMember(node);
}

/** The grammar has no named node for `this` and `base`. */
function objectOf(access: SyntaxNode, object: SyntaxNode | undefined, flow: Lowering): Term {
  return object && object.typeClass === 'named' ? flow.term(object) : receiver({ text: 'this', start: access.start });
}

function lowerIndex(object: Term, list: SyntaxNode | undefined, flow: Lowering): Term {
  const key = list?.children[0]?.children.at(-1);
  return key?.type === 'range_expression' ? object : subscript(object, flow.term(key), -1);
}

function partOf(part: SyntaxNode, flow: Lowering): Term | undefined {
  if (part.type === 'interpolation') return flow.term(part.children.find(({ type }) => type !== 'interpolation_brace'));
  if (part.type === 'escape_sequence') return literal(unescaped(part.text));
  return part.type === 'string_content' ? literal(part.text) : undefined;
}

/** `+` may join strings, so it carries the data of both sides. Arithmetic carries none. */
function lowerBinary(operator: string, left: Term, right: Term): Term {
  if (operator === '+') return joined([left, right]);
  if (operator === '==') return test('equals', left, right);
  if (operator === '!=') return test('not', test('equals', left, right));
  if (operator === '&&') return test('and', left, right);
  return operator === '||' || operator === '??' ? test('or', left, right) : sequence([left, right]);
}

/** `name.IndexOfAny(Path.GetInvalidFileNameChars()) >= 0` asks, among other things, whether the name has a slash. */
function lowerFileNameCheck(comparison: SyntaxNode, flow: Lowering): Term | undefined {
  const call = comparison.field('left');
  const callee = call?.field('function');
  if (callee?.field('name')?.text !== 'IndexOfAny' || !/InvalidFileName/i.test(call?.field('arguments')?.text ?? ''))
    return undefined;
  const hasSlash = test('in', literal('/'), flow.term(callee.field('expression')));
  return comparison.has('<') || comparison.has('==') ? test('not', hasSlash) : hasSlash;
}

/** A tuple's items are read by position, and by the names that they are given here. */
function lowerTuple(node: SyntaxNode, flow: Lowering): Term {
  const items = node.children.map(({ children, start }): FlowEntry => ({
    value: flow.term(children.at(-1)),
    at: start,
  }));
  const names = node.children.map((each) => each.field('name')?.text);
  if (!names.some(Boolean)) return listOf(items);
  const held = flow.temporary(node.start);
  const steps = names.map((name, i) => {
    const item = memberOf(held, { text: String(i), start: -1 });
    return name ? assignment(memberOf(held, { text: name, start: -1 }), item, node) : EMPTY;
  });
  return sequence([assignment(held, listOf(items), node), ...steps], held);
}

/** A query gives a list of what it selects. Its conditions only choose among the items. */
function lowerQuery(node: SyntaxNode, flow: Lowering): Term {
  const steps = node.children.map((clause) => {
    const [name, source] = clause.children.slice(clause.field('type') ? 1 : 0);
    if (clause.type === 'let_clause') return store(name, flow.term(source), flow, true);
    if (clause.type === 'from_clause' || clause.type === 'join_clause')
      return store(name, { kind: 'item', object: flow.term(source) }, flow, true);
    return clause.type === 'select_clause' ? flow.term(name) : flow.all(clause.children);
  });
  return sequence(steps.slice(0, -1), listOf([{ value: steps.at(-1) ?? EMPTY, at: node.start, isSpread: true }]));
}
