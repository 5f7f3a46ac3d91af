// Lowers TypeScript and JavaScript to the flow form (`syntax/flow.ts`), in which the security scan follows untrusted
// data. Each handler turns a node into a term that says where its value comes from.
import {
  EMPTY,
  KEYS,
  type FlowEntry,
  type FlowMember,
  type FlowName,
  type FlowParameter,
  type Term,
} from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { EXIT_HANDLERS, block, branch, firstChildTerm, exitHandler, nothing, verbatim } from '../common-flow';
import {
  assignment,
  callOf,
  leave,
  listOf,
  literal,
  loop,
  memberOf,
  receiver,
  sequence,
  subscript,
  switchOn,
  test,
} from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { keyText } from './state';

/** Annotations whose values cannot hold an attacker's text. */
const HARMLESS_TYPE = /^:\s*(number|boolean|bigint|Date)(\[\])?$/;
const TEST_OPERATORS: Readonly<Record<string, 'and' | 'or' | 'equals' | 'in'>> = {
  '&&': 'and',
  '||': 'or',
  '??': 'or',
  '==': 'equals',
  '===': 'equals',
  in: 'in',
};

/** Lowers `for`, `while` and `do` alike. Only `for` has an initialiser and an increment. */
const lowerLoop = (node: SyntaxNode, flow: Lowering): Term =>
  flow.inBlock(() => {
    const [first, condition, ...rest] = ['initializer', 'condition', 'body', 'increment'].map((each) =>
      flow.term(node.field(each)),
    );
    return sequence([first!, loop(condition!, ...rest)]);
  });

export const FLOW: FlowHandlers = {
  identifier: (node, flow) => flow.name(node),
  this: receiver,
  super: receiver,
  string: (node) => literal(node.text.slice(1, -1)),
  number: verbatim,
  regex: verbatim,
  true: verbatim,
  false: verbatim,
  null: verbatim,
  template_string: (node, flow) => ({
    kind: 'join',
    parts: node.children.map((each) =>
      each.type === 'template_substitution' ? firstChildTerm(each, flow) : verbatim(each),
    ),
  }),
  array: (node, flow) => listOf(entriesOf(node, flow)),
  object: (node, flow) => ({
    kind: 'record',
    entries: node.children.map((each) => entryOf(each, flow)),
    isList: false,
  }),
  member_expression: (node, flow) => memberOf(flow.term(node.field('object')), node.field('property') ?? node),
  subscript_expression: (node, flow) => {
    const key = node.field('index');
    // A string key's name starts one character in, after its quote.
    return subscript(flow.term(node.field('object')), flow.term(key), (key ?? node).start + 1);
  },
  call_expression: lowerCall,
  new_expression: (node, flow) =>
    callOf(flow.term(node.field('constructor')), entriesOf(node.field('arguments'), flow), node),
  parenthesized_expression: firstChildTerm,
  await_expression: firstChildTerm,
  as_expression: firstChildTerm,
  satisfies_expression: firstChildTerm,
  non_null_expression: firstChildTerm,
  jsx_expression: firstChildTerm,
  jsx_opening_element: lowerTag,
  jsx_self_closing_element: lowerTag,
  type_assertion: (node, flow) => flow.term(node.children.at(-1)),
  unary_expression: (node, flow) => {
    const operand = flow.term(node.field('argument'));
    if (node.field('operator')?.type === 'typeof') return typeOf(operand, node);
    return node.field('operator')?.type === '!' ? test('not', operand) : sequence([operand]);
  },
  binary_expression: (node, flow) =>
    lowerBinary(node.field('operator')?.type ?? '', flow.term(node.field('left')), flow.term(node.field('right'))),
  ternary_expression: branch,
  if_statement: branch,

  // `var` belongs to the whole function, and `let` and `const` to their block.
  variable_declarator: (node, flow) => {
    const isHoisted = node.parent?.type === 'variable_declaration';
    return lowerAssignment(node.field('name'), flow.term(node.field('value')), flow, (name) =>
      flow.declare(name, isHoisted),
    );
  },
  assignment_expression: (node, flow) =>
    lowerAssignment(node.field('left'), flow.term(node.field('right')), flow, (name) => flow.name(name)),
  augmented_assignment_expression: (node, flow) => {
    const [target, operator] = [flow.term(node.field('left')), node.field('operator')?.type.slice(0, -1) ?? ''];
    return assignment(target, lowerBinary(operator, target, flow.term(node.field('right'))), node);
  },

  arrow_function: lowerRoutine,
  function_expression: lowerRoutine,
  generator_function: lowerRoutine,
  method_definition: lowerRoutine,
  function_declaration: declareFunction,
  generator_function_declaration: declareFunction,
  public_field_definition: lowerField,
  field_definition: lowerField,
  ...EXIT_HANDLERS,
  yield_expression: exitHandler('yield'),

  statement_block: block,
  for_statement: lowerLoop,
  while_statement: lowerLoop,
  do_statement: lowerLoop,
  for_in_statement: (node, flow) => {
    const object = flow.term(node.field('right'));
    const item: Term =
      node.field('operator')?.type === 'in' ? memberOf(object, { text: KEYS, start: -1 }) : { kind: 'item', object };
    const name = (word: SyntaxNode): FlowName => (node.field('kind') ? flow.declare(word) : flow.name(word));
    return flow.inBlock(() =>
      loop(EMPTY, lowerAssignment(node.field('left'), item, flow, name), flow.term(node.field('body'))),
    );
  },
  try_statement: (node, flow) => ({
    kind: 'try',
    body: flow.term(node.field('body')),
    handlers: node
      .fields('handler')
      .map((each) =>
        flow.inBlock(() =>
          sequence([
            lowerAssignment(each.field('parameter'), EMPTY, flow, (name) => flow.declare(name)),
            flow.term(each.field('body')),
          ]),
        ),
      ),
    last: flow.term(node.field('finalizer')),
  }),
  switch_statement: (node, flow) => {
    const cases = (node.field('body')?.children ?? []).map((each) => ({
      labels: each.field('value') && [flow.term(each.field('value'))],
      body: flow.all(each.fields('body')),
      isEmpty: !each.field('body'),
    }));
    return switchOn(flow.term(node.field('value')), cases);
  },
  import_statement: nothing,
  interface_declaration: nothing,
  type_alias_declaration: nothing,
  type_annotation: nothing,
};

/** `+` may join strings, so it carries the data of both sides. Arithmetic carries none. */
function lowerBinary(operator: string, left: Term, right: Term): Term {
  if (operator === '+') return { kind: 'join', parts: [left, right] };
  if (operator === '!=' || operator === '!==') return test('not', test('equals', left, right));
  // `list.indexOf(item) < 0` is `!list.includes(item)`, and `>= 0` or `> -1` is its opposite.
  const searched =
    left.kind === 'call' && left.callee.kind === 'member' && left.callee.name === 'indexOf' ? left : undefined;
  const comparison = `${operator}${right.kind === 'literal' ? right.text : '-1'}`;
  if (searched?.args[0] && /^(<0|>=0|>-1)$/.test(comparison)) {
    const isIn = callOf({ ...(searched.callee as FlowMember), name: 'includes' }, searched.args, {
      start: searched.at,
      end: searched.at,
    });
    return operator === '<' ? test('not', isIn) : isIn;
  }
  return TEST_OPERATORS[operator] ? test(TEST_OPERATORS[operator], left, right) : sequence([left, right]);
}

/** `typeof x` gives no data, but is kept as a call so that a guard can see it. */
function typeOf(operand: Term, node: SyntaxNode): Term {
  return sequence([callOf(memberOf(operand, { text: 'typeof', start: -1 }), [], node)]);
}

function lowerCall(node: SyntaxNode, flow: Lowering): Term {
  const [callee, list] = [node.field('function'), node.field('arguments')];
  // A tag such as `sql` gets the values apart from the text and can escape them, so its result carries no data.
  // `String.raw` escapes nothing.
  if (list?.type === 'template_string')
    return callee?.text === 'String.raw' ? flow.term(list) : flow.all([callee, list]);
  return callOf(flow.term(callee), entriesOf(list, flow), node);
}

/** The tag of a component calls it with its attributes. The markup that results is escaped, so it carries no data. */
function lowerTag(node: SyntaxNode, flow: Lowering): Term {
  const entries = node.fields('attribute').map((each): FlowEntry => {
    const [first, value] = each.children;
    if (each.type === 'jsx_attribute') return { key: first?.text, value: flow.term(value), at: each.start };
    return { value: flow.term(first?.children[0]), at: each.start, isSpread: true };
  });
  const [name, props] = [node.field('name'), { kind: 'record', entries, isList: false } as const];
  const isComponent = name && !/^[a-z][^.]*$/.test(name.text);
  return sequence([isComponent ? callOf(flow.term(name), [{ value: props, at: node.start }], node) : props]);
}

function entriesOf(list: SyntaxNode | undefined, flow: Lowering): FlowEntry[] {
  return (list?.children ?? []).map((each) => {
    const isSpread = each.type === 'spread_element';
    return { value: isSpread ? firstChildTerm(each, flow) : flow.term(each), at: each.start, isSpread };
  });
}

/** Lowers one property of an object literal. */
function entryOf(node: SyntaxNode, flow: Lowering): FlowEntry {
  const at = node.start;
  if (node.type === 'spread_element') return { value: firstChildTerm(node, flow), at, isSpread: true };
  if (node.type === 'shorthand_property_identifier') return { key: node.text, value: flow.name(node), at };
  const key = node.field('key') ?? node.field('name');
  const value = flow.term(node.type === 'pair' ? node.field('value') : node);
  return { key: key && key.type !== 'computed_property_name' ? keyText(key) : undefined, value, at };
}

/** Lowers a class's field as an assignment on a temporary object. */
function lowerField(node: SyntaxNode, flow: Lowering): Term {
  const name = node.field('name') ?? node.field('property') ?? node;
  const target = memberOf(flow.temporary(node.start), name);
  return assignment(target, flow.term(node.field('value')), node);
}

/** Assigns each name in a pattern its part of the value. `name` either declares the variable or refers to it. */
export function lowerAssignment(
  pattern: SyntaxNode | undefined,
  value: Term,
  flow: Lowering,
  name: (word: SyntaxNode) => FlowName,
): Term {
  if (!pattern || flow.isTooDeep(pattern)) return value;
  switch (pattern.type) {
    case 'identifier':
      return assignment(name(pattern), value, pattern);
    case 'shorthand_property_identifier_pattern':
      return assignment(name(pattern), memberOf(value, pattern), pattern);
    case 'pair_pattern': {
      const key = pattern.field('key') ?? pattern;
      return lowerAssignment(
        pattern.field('value'),
        memberOf(value, { text: keyText(key), start: key.start }),
        flow,
        name,
      );
    }
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      return lowerAssignment(pattern.field('left'), value, flow, name);
    case 'rest_pattern':
      return lowerAssignment(pattern.children[0], value, flow, name);
    case 'object_pattern':
    case 'array_pattern': {
      const whole = value.kind === 'name' ? value : flow.temporary(pattern.start);
      const parts = pattern.children.map((each, position) => {
        const isByPosition = pattern.type === 'array_pattern' && each.type !== 'rest_pattern';
        return lowerAssignment(
          each,
          isByPosition ? subscript(whole, literal(String(position)), -1) : whole,
          flow,
          name,
        );
      });
      return sequence([assignment(whole, value, pattern), ...parts]);
    }
    default:
      return assignment(flow.term(pattern), value, pattern);
  }
}

function declareFunction(node: SyntaxNode, flow: Lowering): Term {
  return assignment(flow.declare(node.field('name') ?? node, true), lowerRoutine(node, flow), node);
}

/** Lowers a function. An arrow function whose body is an expression returns that expression. */
function lowerRoutine(node: SyntaxNode, flow: Lowering): Term {
  // TypeScript's grammar has a method's decorators before it, and JavaScript's inside it.
  const decorators = node.fields('decorator');
  for (
    let before = node.type === 'method_definition' ? node.previous : undefined;
    before?.type === 'decorator';
    before = before.previous
  )
    decorators.unshift(before);
  return flow.routine(
    node,
    () => {
      const nodes = node.field('parameter') ? node.fields('parameter') : (node.field('parameters')?.children ?? []);
      const unpacking: Term[] = [];
      const parameters = nodes
        .filter((each) => each.field('pattern')?.type !== 'this')
        .map((each) => parameterOf(each, flow, unpacking));
      const body = node.field('body');
      const main =
        body?.type === 'statement_block' ? flow.all(body.children) : leave('return', flow.term(body), body ?? node);
      return { parameters, body: sequence([...unpacking, main]) };
    },
    decorators.map((each) => firstChildTerm(each, flow)),
  );
}

/**
 * Lowers a parameter, and adds to `unpacking` what has to run before the body: taking a pattern such as `{ id }` apart,
 * or storing `private db` in `this.db`.
 */
function parameterOf(node: SyntaxNode, flow: Lowering, unpacking: Term[]): FlowParameter {
  const written = node.field('pattern') ?? node.field('left') ?? node;
  const isRest = written.type === 'rest_pattern';
  const pattern = (isRest && written.children[0]) || written;
  const name = pattern.type === 'identifier' ? flow.declare(pattern) : flow.temporary(pattern.start);
  if (pattern.type !== 'identifier') unpacking.push(lowerAssignment(pattern, name, flow, (word) => flow.declare(word)));
  if (node.has('accessibility_modifier') || node.has('readonly')) {
    unpacking.push(assignment(memberOf(receiver({ text: 'this', start: -1 }), pattern), name, node));
  }
  const declared = node.field('type')?.text ?? '';
  const isEmptyByDefault = !isRest && /^(false|null|)$/.test((node.field('value') ?? node.field('right'))?.text ?? '');
  const span = { start: node.start, end: node.end };
  const decorators = node.fields('decorator').map((each) => firstChildTerm(each, flow));
  return { name, declared, isHarmless: HARMLESS_TYPE.test(declared), isRest, isEmptyByDefault, decorators, span };
}
