// Lowers Go's expressions to the flow form. A pointer is treated as what it points to.
import { EMPTY, type FlowEntry, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { firstChildTerm, nothing, verbatim } from '../common-flow';
import { callOf, joined, listOf, literal, memberOf, sequence, subscript, test, unescaped } from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { lowerCall } from './flow-calls';
import { importedName, notesOn, withType } from './flow-state';
import { nameOfType, unwrap } from './state';

/** What each field of a `url.URL` is written after, in the order of an address. */
const URL_PARTS = { Scheme: '', Host: '://', Path: '/', RawQuery: '?', Fragment: '#' };

const operandOf = (node: SyntaxNode, flow: Lowering): Term => flow.term(node.field('operand'));

export const EXPRESSION_FLOW: FlowHandlers = {
  identifier: (node, flow) => {
    const name = flow.nameInScope(node);
    return { ...name, path: notesOn(name, flow).path };
  },
  interpreted_string_literal: ({ text }) => literal(unescaped(text.slice(1, -1))),
  rune_literal: ({ text }) => literal(unescaped(text.slice(1, -1))),
  raw_string_literal: ({ text }) => literal(text.slice(1, -1).replaceAll('\r', '')),
  int_literal: verbatim,
  true: verbatim,
  false: verbatim,
  nil: () => literal('null'),
  parenthesized_expression: firstChildTerm,
  literal_element: firstChildTerm,
  slice_expression: operandOf,
  type_assertion_expression: (node, flow) => withType(node.field('type')?.text ?? '', operandOf(node, flow)),
  type_conversion_expression: lowerConversion,
  selector_expression: (node, flow) => {
    const [object, name] = [operandOf(node, flow), node.field('field') ?? node];
    return notesOn(object, flow).checkedFields?.has(name.text) ? EMPTY : memberOf(object, name);
  },
  index_expression: (node, flow) => subscript(operandOf(node, flow), flow.term(node.field('index')), -1),
  call_expression: lowerCall,
  unary_expression: (node, flow) => {
    if (node.has('!')) return test('not', lowerCondition(node.field('operand'), flow));
    if (node.has('<-')) return { kind: 'item', object: operandOf(node, flow) };
    return node.has('&') || node.has('*') ? operandOf(node, flow) : flow.all(node.children);
  },
  binary_expression: lowerBinary,
  composite_literal: (node, flow) => lowerLiteral(node.field('body') ?? node, flow, node.field('type')),
  literal_value: lowerLiteral,
  struct_type: nothing,
  interface_type: nothing,
};

/** Lowers an expression that is tested, where `set[key]` asks whether the key is in the map. */
export function lowerCondition(node: SyntaxNode | undefined, flow: Lowering): Term {
  return asCondition(flow.term(node));
}

export function asCondition(term: Term): Term {
  return term.kind === 'item' && term.key ? test('in', term.key, term.object) : term;
}

function lowerBinary(node: SyntaxNode, flow: Lowering): Term {
  const [operator, left, right] = [node.field('operator')?.type, node.field('left'), node.field('right')];
  if (operator === '&&' || operator === '||')
    return test(operator === '&&' ? 'and' : 'or', lowerCondition(left, flow), lowerCondition(right, flow));
  if (operator !== '==' && operator !== '!=')
    return (operator === '+' ? joined : sequence)([flow.term(left), flow.term(right)]);
  const equality = test('equals', flow.term(left), flow.term(right));
  return operator === '==' ? equality : test('not', equality);
}

/** The grammar takes a call of a generic function with one argument, `Decode[Form](r)`, for a conversion. */
function lowerConversion(node: SyntaxNode, flow: Lowering): Term {
  const [type, value] = [node.field('type'), operandOf(node, flow)];
  const name = type?.type === 'generic_type' ? nameOfType(type) : undefined;
  return name ? callOf(flow.nameInScope(name), [{ value, at: node.start }], node) : withType(type?.text ?? '', value);
}

/** Lowers the braces of a struct, a slice or a map. A nested literal may leave out its type. */
function lowerLiteral(body: SyntaxNode, flow: Lowering, type?: SyntaxNode): Term {
  const entries = body.children.flatMap((each) => entriesOf(each, flow, type?.type === 'map_type'));
  if (importedName(type, flow) === 'net/url.URL') {
    const valueOf = (name: string): Term => entries.find(({ key }) => key === name)?.value ?? EMPTY;
    return joined(Object.entries(URL_PARTS).flatMap(([name, before]) => [literal(before), valueOf(name)]));
  }
  return type?.field('element') ? listOf(entries) : { kind: 'record', entries, isList: false };
}

function entriesOf(element: SyntaxNode, flow: Lowering, isMap: boolean): FlowEntry[] {
  const at = element.start;
  if (element.type !== 'keyed_element') return [{ value: flow.term(element), at }];
  const [key, written] = [element.field('key')?.children[0], element.field('value')?.children[0]];
  const value = flow.term(written);
  if (key?.type !== 'identifier' || isMap) {
    const computed = flow.term(key);
    return [{ key: computed.kind === 'literal' ? computed.text : undefined, value, at }];
  }
  // A field that is named after its type may be embedded, and then its own fields are promoted.
  const type = written && unwrap(written.field('operand') ?? written).field('type');
  if (!type || nameOfType(type)?.text !== key.text) return [{ key: key.text, value, at }];
  const held = flow.temporary(at);
  return [
    { key: key.text, value: { kind: 'assign', target: held, value, at }, at },
    { value: held, at, isSpread: true },
  ];
}
