// Lowers Java to the flow form (`syntax/flow.ts`), in which the security scan follows untrusted data. Each handler
// turns a node into a term that says where its value comes from. A node without a handler runs its children and carries
// no data itself.
import { EMPTY, type FlowEntry, type FlowParameter, type Term } from '../../syntax/flow';
import { Modifier } from '../../syntax/modifiers';
import type { SyntaxNode } from '../../syntax/tree';
import { EXIT_HANDLERS, block, branch, firstChildTerm, nothing, verbatim } from '../common-flow';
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
  type SwitchCase,
} from '../flow-terms';
import { hasKeyword } from '../keywords';
import type { FlowHandlers, Lowering } from '../lowering';
import { wordsOf } from './types';

/** Types that cannot hold an attacker's text, such as numbers and dates, alone or in an array or a collection. */
const HARMLESS_TYPE =
  /^(\w+<)?(int|long|short|float|double|boolean|Integer|Long|Short|Float|Double|Boolean|UUID|BigDecimal|BigInteger|Local(Date|Time)\w*|Instant)(>|\[\])?$/;

/** The receiver that is not written in `total` or `add(item)`. */
const implicitThis = (): Term => receiver({ text: '', start: -1 });
/** Lowers `for`, `while` and `do` alike. Only `for` has the fields `init` and `update`. */
const lowerLoop = (node: SyntaxNode, flow: Lowering): Term =>
  flow.inBlock(() => {
    const start = flow.all(node.fields('init'));
    return sequence([
      start,
      loop(flow.term(node.field('condition')), flow.all([node.field('body'), ...node.fields('update')])),
    ]);
  });

export const FLOW: FlowHandlers = {
  // A name that is neither declared in scope nor capitalised, as a class is, must be a field of `this`.
  identifier: (node, flow) =>
    flow.isDeclared(node.text) || /^\p{Lu}/u.test(node.text) ? flow.name(node) : memberOf(implicitThis(), node),
  this: receiver,
  super: receiver,
  string_literal: (node) => literal(node.text.replace(/^"""|"""$|^"|"$/g, '')),
  character_literal: (node) => literal(node.text.slice(1, -1)),
  decimal_integer_literal: verbatim,
  true: verbatim,
  false: verbatim,
  null_literal: verbatim,
  array_initializer: (node, flow) => listOf(entriesOf(node, flow)),
  array_creation_expression: (node, flow) => flow.term(node.field('value')),
  field_access: (node, flow) => memberOf(flow.term(node.field('object')), node.field('field') ?? node),
  array_access: (node, flow) => subscript(flow.term(node.field('array')), flow.term(node.field('index')), -1),
  method_invocation: (node, flow) => {
    const object = node.field('object') ? flow.term(node.field('object')) : implicitThis();
    return callOf(memberOf(object, node.field('name') ?? node), entriesOf(node.field('arguments'), flow), node);
  },
  explicit_constructor_invocation: (node, flow) =>
    callOf(receiver(node.field('constructor') ?? node), entriesOf(node.field('arguments'), flow), node),
  object_creation_expression: (node, flow) => {
    const made = callOf(typeName(node.field('type') ?? node, flow), entriesOf(node.field('arguments'), flow), node);
    return node.has('class_body') ? sequence([flow.term(node.child('class_body'))], made) : made;
  },
  parenthesized_expression: firstChildTerm,
  cast_expression: (node, flow) => withDeclaredType(node.field('type'), flow.term(node.field('value'))),
  unary_expression: (node, flow) =>
    node.field('operator')?.type === '!' ? test('not', firstChildTerm(node, flow)) : flow.all(node.children),
  binary_expression: (node, flow) => lowerBinary(node.field('operator')?.type ?? '', node.children.map(flow.term)),
  // `value instanceof String text` copies the value into `text`.
  instanceof_expression: (node, flow) => {
    const [value, name] = [flow.term(node.field('left')), node.field('name')];
    return sequence([name ? assignment(flow.declare(name), value, name) : value]);
  },
  ternary_expression: branch,
  if_statement: branch,

  variable_declarator: lowerVariable,
  resource: (node, flow) => (node.field('name') ? lowerVariable(node, flow) : EMPTY),
  field_declaration: lowerFields,
  constant_declaration: lowerFields,
  // `a += b` is lowered as `a = a + b`.
  assignment_expression: (node, flow) => {
    const [target = EMPTY, value = EMPTY] = node.children.map(flow.term);
    const operator = node.field('operator')?.type.slice(0, -1) ?? '';
    return assignment(target, operator ? lowerBinary(operator, [target, value]) : value, node);
  },

  // Fields come first, because a method may use a field that is declared below it.
  class_body: (node, flow) => {
    const members = node.children;
    return flow.all([...members.filter(isField), ...members.filter((each) => !isField(each))]);
  },
  method_declaration: (node, flow) => (node.field('body') ? lowerRoutine(node, flow) : EMPTY),
  constructor_declaration: lowerRoutine,
  lambda_expression: lowerRoutine,
  ...EXIT_HANDLERS,

  block,
  for_statement: lowerLoop,
  while_statement: lowerLoop,
  do_statement: lowerLoop,
  enhanced_for_statement: (node, flow) => {
    const item = withDeclaredType(node.field('type'), { kind: 'item', object: flow.term(node.field('value')) });
    return flow.inBlock(() =>
      loop(EMPTY, assignment(flow.declare(node.field('name') ?? node), item, node), flow.term(node.field('body'))),
    );
  },
  try_statement: lowerTry,
  try_with_resources_statement: lowerTry,
  catch_formal_parameter: (node, flow) => assignment(flow.declare(node.field('name') ?? node), EMPTY, node),
  switch_expression: lowerSwitch,
  package_declaration: nothing,
  import_declaration: nothing,
  modifiers: nothing,
};

/** `+` may join strings, so it carries the data of both sides. Arithmetic and comparisons carry none. */
function lowerBinary(operator: string, parts: Term[]): Term {
  if (operator === '+') return { kind: 'join', parts };
  if (operator === '==') return test('equals', ...parts);
  if (operator === '!=') return test('not', test('equals', ...parts));
  return operator === '&&' || operator === '||' ? test(operator === '&&' ? 'and' : 'or', ...parts) : sequence(parts);
}

function entriesOf(list: SyntaxNode | undefined, flow: Lowering): FlowEntry[] {
  return (list?.children ?? []).map((each) => ({ value: flow.term(each), at: each.start }));
}

/** The simple name of a type, by which security rules match it: `File` for `java.io.File`. */
function typeName(type: SyntaxNode, flow: Lowering): Term {
  return flow.name(wordsOf(type).at(-1) ?? type);
}

/** Drops the data of a value that is given a harmless type, as in `int id = …`. The value's code still runs. */
function withDeclaredType(type: SyntaxNode | undefined, value: Term): Term {
  return value.kind !== 'literal' && HARMLESS_TYPE.test(type?.text ?? '') ? sequence([value]) : value;
}

function lowerVariable(node: SyntaxNode, flow: Lowering): Term {
  const value = withDeclaredType(node.field('type') ?? node.parent?.field('type'), flow.term(node.field('value')));
  return assignment(flow.declare(node.field('name') ?? node), value, node);
}

function isField({ type }: SyntaxNode): boolean {
  return type === 'field_declaration';
}

/**
 * Lowers a field declaration. A static field, or a final one with an initialiser, is treated as the same for all
 * objects, so it becomes a variable that every method sees. Any other is assigned on a temporary object.
 */
function lowerFields(node: SyntaxNode, flow: Lowering): Term {
  const steps = node.fields('declarator').map((each) => {
    const isShared =
      !isField(node) || hasKeyword(node, Modifier.Static) || (hasKeyword(node, Modifier.Final) && each.field('value'));
    if (isShared) return lowerVariable(each, flow);
    return assignment(
      memberOf(flow.temporary(each.start), each.field('name') ?? each),
      flow.term(each.field('value')),
      each,
    );
  });
  return sequence(steps);
}

function lowerTry(node: SyntaxNode, flow: Lowering): Term {
  return {
    kind: 'try',
    body: flow.inBlock(() => flow.all([node.field('resources'), node.field('body')])),
    handlers: node.childrenOf('catch_clause').map((each) => block(each, flow)),
    last: flow.term(node.child('finally_clause')),
  };
}

/** Lowers a `switch`, collecting what its arms yield in a temporary variable, which is the result. */
function lowerSwitch(node: SyntaxNode, flow: Lowering): Term {
  const result = flow.temporary(node.start);
  const statement = (each: SyntaxNode, isRule: boolean): Term => {
    // An arm gives its value by `yield`, or as the expression after `->`.
    const givesValue = each.type === 'yield_statement' || (isRule && each.type === 'expression_statement');
    return givesValue ? assignment(result, firstChildTerm(each, flow), each) : flow.term(each);
  };
  const subject = flow.term(node.field('condition'));
  const cases = (node.field('body')?.children ?? []).map((group): SwitchCase => {
    const labels = group.childrenOf('switch_label');
    const patterns = labels.flatMap((label) => label.childrenOf('pattern'));
    const variables = patterns.flatMap((pattern) => pattern.child('type_pattern')?.child('identifier') ?? []);
    const bindings = variables.map((name) => assignment(flow.declare(name), subject, name));
    const statements = group.children.filter(({ type }) => type !== 'switch_label');
    return {
      // Which constant a label is makes no difference to the scan. A pattern, such as `String s`, may match any value,
      // so it is compared with the subject itself, which makes nothing safe.
      labels: labels.some((each) => each.has('default')) ? undefined : [patterns.length > 0 ? subject : literal('')],
      body: sequence([...bindings, ...statements.map((each) => statement(each, group.type === 'switch_rule'))]),
      isEmpty: statements.length === 0,
    };
  });
  return sequence([switchOn(subject, cases)], result);
}

function annotationsOf(node: SyntaxNode, flow: Lowering): Term[] {
  return (node.child('modifiers')?.children ?? []).map((each) => typeName(each.field('name') ?? each, flow));
}

/** Lowers a method, a constructor or a lambda. A lambda whose body is an expression returns that expression. */
function lowerRoutine(node: SyntaxNode, flow: Lowering): Term {
  const [list, body] = [node.field('parameters'), node.field('body')];
  const nodes = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  const isExpression = body?.type !== 'block' && body?.type !== 'constructor_body';
  const lower = (): { parameters: FlowParameter[]; body: Term } => ({
    parameters: nodes.map((each) => parameterOf(each, flow)),
    body: isExpression ? leave('return', flow.term(body), body ?? node) : flow.term(body),
  });
  return flow.routine(node, lower, annotationsOf(node, flow));
}

function parameterOf(node: SyntaxNode, flow: Lowering): FlowParameter {
  const declarator = node.child('variable_declarator');
  const declared = node.field('type')?.text ?? '';
  return {
    name: flow.declare((declarator ?? node).field('name') ?? node),
    declared,
    isHarmless: HARMLESS_TYPE.test(declared),
    isRest: declarator !== undefined,
    decorators: annotationsOf(node, flow),
    span: { start: node.start, end: node.end },
  };
}
