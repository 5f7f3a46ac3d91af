// Lowers Python to the flow form (`syntax/flow.ts`), in which the security scan follows untrusted data. Each handler
// turns a node into a term that says where its value comes from.
import { EMPTY, RECEIVER, type FlowEntry, type FlowName, type FlowParameter, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { EXIT_HANDLERS, firstChildTerm, exitHandler, nothing } from '../common-flow';
import {
  assignment,
  callOf,
  choice,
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
import { SEQUENCE_TARGETS } from './assignments';
import { decoratorsOf, parameterTarget } from './state';

/** Annotations whose values cannot hold an attacker's text, such as numbers, dates and literals. */
const HARMLESS_TYPE =
  /^(\w+\.)?((Optional|Annotated|[lL]ist)\[)*(\w+\.)?(int|float|bool|UUID|Decimal|date|datetime|Literal)\b(?!\s*\|\s*str)/;
/** The operators that build text from both sides: `a + b`, `"%s" % a`, `folder / name` and `a * 3`. */
const JOINING_OPERATORS = new Set(['+', '%', '/', '*']);

const constant = (node: SyntaxNode): Term => literal(node.text.toLowerCase());
const lowerList = (node: SyntaxNode, flow: Lowering): Term => listOf(node.children.map((each) => entryOf(each, flow)));

export const FLOW: FlowHandlers = {
  identifier: (node, flow) => flow.name(node),
  string: lowerString,
  concatenated_string: (node, flow) => ({ kind: 'join', parts: node.children.map(flow.term) }),
  integer: constant,
  float: constant,
  true: constant,
  false: constant,
  none: constant,
  list: lowerList,
  tuple: lowerList,
  set: lowerList,
  expression_list: lowerList,
  dictionary: (node, flow) => ({
    kind: 'record',
    entries: node.children.map((each) => entryOf(each, flow)),
    isList: false,
  }),
  list_comprehension: lowerComprehension,
  set_comprehension: lowerComprehension,
  dictionary_comprehension: lowerComprehension,
  generator_expression: lowerComprehension,
  attribute: (node, flow) => memberOf(flow.term(node.field('object')), node.field('attribute') ?? node),
  subscript: (node, flow) => subscript(flow.term(node.field('value')), flow.term(node.field('subscript')), -1),
  call: (node, flow) => {
    const [callee, given] = [node.field('function'), node.field('arguments')];
    // `super()` is the same object as `self`.
    if (callee?.text === 'super') return receiver(callee);
    const nodes = given?.type === 'generator_expression' ? [given] : (given?.children ?? []);
    return callOf(
      flow.term(callee),
      nodes.map((each) => entryOf(each, flow)),
      node,
    );
  },
  parenthesized_expression: firstChildTerm,
  await: firstChildTerm,
  not_operator: (node, flow) => test('not', flow.term(node.field('argument'))),
  boolean_operator: (node, flow) =>
    test(node.field('operator')?.type === 'and' ? 'and' : 'or', ...node.children.map(flow.term)),
  comparison_operator: lowerComparison,
  binary_operator: (node, flow) => {
    const parts = node.children.map(flow.term);
    return lowerFormatting(node, parts) ?? lowerBinary(node.field('operator')?.type ?? '', parts);
  },
  conditional_expression: (node, flow) => {
    const [then = EMPTY, condition = EMPTY, otherwise] = node.children.map(flow.term);
    return choice(condition, then, otherwise);
  },

  assignment: (node, flow) =>
    node.field('right') ? lowerAssignment(node.field('left'), flow.term(node.field('right')), flow) : EMPTY,
  named_expression: (node, flow) => lowerAssignment(node.field('name'), flow.term(node.field('value')), flow),
  as_pattern: (node, flow) => lowerAssignment(node.field('alias')?.children[0], firstChildTerm(node, flow), flow),
  augmented_assignment: (node, flow) => {
    const parts = node.children.map(flow.term);
    return assignment(parts[0]!, lowerBinary(node.field('operator')?.type.slice(0, -1) ?? '', parts), node);
  },
  global_statement: redirectToOuterScope,
  nonlocal_statement: redirectToOuterScope,

  decorated_definition: (node, flow) => flow.term(node.field('definition')),
  // A method's name is no variable, so its function is assigned to a temporary one.
  function_definition: (node, flow) => {
    const name = node.field('name') ?? node;
    return assignment(
      isInClass(node) ? flow.temporary(name.start) : flow.declare(name, true),
      lowerRoutine(node, flow),
      node,
    );
  },
  lambda: lowerRoutine,
  ...EXIT_HANDLERS,
  yield: exitHandler('yield'),
  raise_statement: exitHandler('throw'),
  // The code after an `assert` runs only if its condition holds, so it is lowered as `if not condition: raise`.
  assert_statement: (node, flow) => choice(firstChildTerm(node, flow), EMPTY, leave('throw', EMPTY, node)),

  if_statement: (node, flow) => {
    const clauses = [node, ...node.fields('alternative')].map((each) => ({
      condition: each.field('condition') && flow.term(each.field('condition')),
      body: flow.term(each.field('consequence') ?? each.field('body')),
    }));
    return clauses.reduceRight(
      (rest: Term, { condition, body }) => (condition ? choice(condition, body, rest) : body),
      EMPTY,
    );
  },
  while_statement: (node, flow) =>
    sequence([
      loop(flow.term(node.field('condition')), flow.term(node.field('body'))),
      flow.term(node.field('alternative')),
    ]),
  for_statement: (node, flow) => {
    const start = lowerAssignment(node.field('left'), { kind: 'item', object: flow.term(node.field('right')) }, flow);
    return sequence([loop(EMPTY, start, flow.term(node.field('body'))), flow.term(node.field('alternative'))]);
  },
  try_statement: (node, flow) => ({
    kind: 'try',
    body: flow.all([node.field('body'), node.child('else_clause')]),
    handlers: node.childrenOf('except_clause').map(flow.term),
    last: flow.term(node.child('finally_clause')),
  }),
  // Only a literal pattern proves that the subject is a constant. Any other is compared with the subject itself.
  match_statement: (node, flow) => {
    const cases = (node.field('body')?.children ?? []).map((each) => {
      const isLiteral = /^["'\d]/.test(each.child('case_pattern')?.text ?? '');
      return {
        labels: [isLiteral ? literal('') : flow.term(node.field('subject'))],
        body: flow.term(each.field('consequence')),
      };
    });
    return switchOn(flow.term(node.field('subject')), cases);
  },
  import_statement: nothing,
  import_from_statement: nothing,
};

/** A plain string is a literal, and an f-string joins its pieces. */
function lowerString(node: SyntaxNode, flow: Lowering): Term {
  const pieces = node.children.slice(1, -1);
  if (!node.has('interpolation')) return literal(pieces.map(({ text }) => text).join(''));
  const parts = pieces.map((each) =>
    each.type === 'interpolation' ? flow.term(each.field('expression')) : literal(each.text),
  );
  return { kind: 'join', parts };
}

/** `"%s:%d" % (host, port)` does what the method `format` does. Undefined for any other operation. */
function lowerFormatting(node: SyntaxNode, [format, given]: Term[]): Term | undefined {
  if (node.field('operator')?.type !== '%' || format?.kind !== 'literal' || !given) return undefined;
  const values = given.kind === 'record' && given.isList ? given.entries.map(({ value }) => value) : [given];
  const args = values.map((value) => ({ value, at: node.start }));
  return callOf(memberOf(format, { text: 'format', start: node.start }), args, node);
}

function lowerBinary(operator: string, parts: Term[]): Term {
  return JOINING_OPERATORS.has(operator)
    ? { kind: 'join', parts, isPath: operator === '/' }
    : operator === '|'
      ? test('or', ...parts)
      : sequence(parts);
}

function lowerComparison(node: SyntaxNode, flow: Lowering): Term {
  const parts = node.children.map(flow.term);
  const operator = parts.length === 2 ? node.field('operators')?.type : '';
  if (operator === 'in' || operator === '==' || operator === 'is')
    return test(operator === 'in' ? 'in' : 'equals', ...parts);
  if (operator === 'not in' || operator === '!=' || operator === 'is not')
    return test('not', test(operator === 'not in' ? 'in' : 'equals', ...parts));
  return sequence(parts);
}

/** Lowers an argument, or an item of a list or a dictionary. */
function entryOf(node: SyntaxNode, flow: Lowering): FlowEntry {
  const at = node.start;
  if (node.type === 'keyword_argument')
    return { key: node.field('name')?.text, value: flow.term(node.field('value')), at };
  if (node.type === 'list_splat' || node.type === 'dictionary_splat')
    return { value: firstChildTerm(node, flow), at, isSpread: true };
  if (node.type !== 'pair') return { value: flow.term(node), at };
  const key = flow.term(node.field('key'));
  return { key: key.kind === 'literal' ? key.text : undefined, value: flow.term(node.field('value')), at };
}

/** Lowers `[f(x) for x in xs if ok(x)]` to a list of what its body gives, under the conditions of its clauses. */
function lowerComprehension(node: SyntaxNode, flow: Lowering): Term {
  const [body, ...clauses] = node.children;
  const result = flow.temporary(node.start);
  const lowerFrom = ([clause, ...rest]: SyntaxNode[]): Term => {
    if (!clause) return assignment(result, flow.term(body?.type === 'pair' ? body.field('value') : body), node);
    if (clause.type !== 'for_in_clause') return choice(firstChildTerm(clause, flow), lowerFrom(rest));
    const item: Term = { kind: 'item', object: flow.term(clause.field('right')) };
    return flow.inBlock(() => sequence([lowerAssignment(clause.field('left'), item, flow, false), lowerFrom(rest)]));
  };
  return sequence([lowerFrom(clauses)], listOf([{ value: result, at: node.start, isSpread: true }]));
}

/**
 * Assigns each name in a target its part of the value. A name belongs to the whole function, unless `isHoisted` is
 * false, as it is in a comprehension.
 */
function lowerAssignment(target: SyntaxNode | undefined, value: Term, flow: Lowering, isHoisted = true): Term {
  if (!target || flow.isTooDeep(target)) return value;
  if (target.type === 'identifier') return assignment(flow.declare(target, isHoisted), value, target);
  if (target.type === 'list_splat_pattern') return lowerAssignment(target.children[0], value, flow, isHoisted);
  if (!SEQUENCE_TARGETS.has(target.type)) return assignment(flow.term(target), value, target);
  const whole = flow.temporary(target.start);
  // With a starred name the positions are not known, so each name gets any element.
  const hasRest = target.has('list_splat_pattern');
  const parts = target.children.map((each, position) => {
    return lowerAssignment(each, subscript(whole, hasRest ? EMPTY : literal(String(position)), -1), flow, isHoisted);
  });
  return sequence([assignment(whole, value, target), ...parts], whole);
}

/** Lowers `global x` and `nonlocal x`. */
function redirectToOuterScope(node: SyntaxNode, flow: Lowering): Term {
  for (const { text } of node.children) flow.redirect(text);
  return EMPTY;
}

function isInClass(definition: SyntaxNode): boolean {
  const statement = definition.parent?.type === 'decorated_definition' ? definition.parent : definition;
  return statement.parent?.parent?.type === 'class_definition';
}

/** Lowers a function or a lambda. A method's first parameter becomes the receiver, whatever it is called. */
function lowerRoutine(node: SyntaxNode, flow: Lowering): Term {
  const decorators = node.parent?.childrenOf('decorator').map((each) => firstChildTerm(each, flow));
  const hasReceiver = isInClass(node) && !decoratorsOf(node).some(({ text }) => text === 'staticmethod');
  const lower = (): { parameters: FlowParameter[]; body: Term } => {
    const parameters = (node.field('parameters')?.children ?? []).flatMap((each) => parameterOf(each, flow));
    const self: FlowName | undefined = hasReceiver ? parameters.shift()?.name : undefined;
    if (self) flow.redirect(self.name, RECEIVER);
    const body = flow.term(node.field('body'));
    return { parameters, body: node.type === 'lambda' ? leave('return', body, node) : body };
  };
  return flow.routine(node, lower, decorators);
}

function parameterOf(node: SyntaxNode, flow: Lowering): FlowParameter[] {
  const target = parameterTarget(node);
  const isRest = target?.type.endsWith('splat_pattern') ?? false;
  const isEmptyByDefault = /^(None|False)$/.test(node.field('value')?.text ?? '');
  const isRestByName = target?.type === 'dictionary_splat_pattern';
  const name = isRest ? target?.children[0] : target;
  if (name?.type !== 'identifier') return [];
  const declared = `${node.field('type')?.text ?? ''} ${node.field('value')?.text ?? ''}`;
  const [isHarmless, span] = [HARMLESS_TYPE.test(declared), { start: node.start, end: node.end }];
  return [
    { name: flow.declare(name), declared, isHarmless, isRest, isRestByName, isEmptyByDefault, decorators: [], span },
  ];
}
