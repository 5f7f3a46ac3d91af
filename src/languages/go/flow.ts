// Lowers Go's statements and functions to the flow form (`syntax/flow.ts`), in which the security scan follows
// untrusted data. Several results are a list. A deferred call or a goroutine runs where it is written.
import { EMPTY, RECEIVER, type FlowName, type FlowParameter, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { EXIT_HANDLERS, block, nothing } from '../common-flow';
import {
  assignment,
  choice,
  firstCase,
  joined,
  knownCall,
  leave,
  listOf,
  literal,
  loop,
  memberOf,
  sequence,
  switchOn,
  test,
} from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { failureOfParser } from './flow-calls';
import { EXPRESSION_FLOW, asCondition, lowerCondition } from './flow-expressions';
import {
  assuming,
  isHarmlessType,
  notesOfType,
  notesOfValue,
  notesOn,
  stateOf,
  withType,
  type VariableNotes,
} from './flow-state';
import { likelyNames } from './modules';

/** Matches the usual names of a variable that holds an error, or says whether a result was found. */
const OUTCOME_NAME = /^(?:e|ok|found)$|^err|Err(or)?$/;
const INDEX_NAME = /^[ijn]$|^i(nde|d)x$/;
/** A short loop over a text that makes such a test, and may return, is taken to admit only letters and digits. */
const TESTS_LETTERS = /unicode\.Is(?:Letter|Digit|Number)\(|[<>]=? ?'[z9]'|'[a0]' ?<=/;
const MAX_CHECK_LENGTH = 500;
const TESTS_ADDRESS = /\b[iI]s\w{0,10}(?:Private|Loopback|Public|Internal)/;
const ERROR_TYPE = /^error$|^\*[\w.]*Error\w*$/;
/** Matches the name of a function that makes an error, or of a variable that is one. */
const MAKES_ERROR = /^(?:New|Wrap|Err|err[A-Z])/;

export const FLOW: FlowHandlers = {
  ...EXPRESSION_FLOW,
  ...EXIT_HANDLERS,
  import_spec: (node, flow) => {
    const [name, path = ''] = [node.field('name')?.text, node.field('path')?.text.slice(1, -1)];
    for (const each of name ? [name] : likelyNames(path).slice(0, 2)) stateOf(flow).imports.set(each, path);
    return EMPTY;
  },
  type_declaration: nothing,
  function_declaration: lowerRoutine,
  method_declaration: lowerRoutine,
  func_literal: lowerRoutine,
  return_statement: lowerReturn,

  var_spec: lowerDeclaration,
  const_spec: lowerDeclaration,
  short_var_declaration: lowerAssignment,
  assignment_statement: lowerAssignment,
  receive_statement: lowerAssignment,
  send_statement: (node, flow) =>
    assignment({ kind: 'item', object: flow.term(node.field('channel')) }, flow.term(node.field('value')), node),

  block,
  if_statement: withInitializer(lowerIf),
  for_statement: (node, flow) => flow.inBlock(() => lowerFor(node, flow)),
  expression_switch_statement: withInitializer(lowerSwitch),
  type_switch_statement: withInitializer(lowerTypeSwitch),
  select_statement: (node, flow) => firstCase(node.children.map((each) => [EMPTY, block(each, flow)])),
};

/** Makes the handler for a statement that may begin with another, whose variables only it can see. */
function withInitializer(lower: FlowHandlers[string]): FlowHandlers[string] {
  return (node, flow) => flow.inBlock(() => sequence([flow.term(node.field('initializer')), lower(node, flow)]));
}

function lowerIf(node: SyntaxNode, flow: Lowering): Term {
  const state = stateOf(flow);
  const [outer, condition] = [state.condition, lowerCondition(node.field('condition'), flow)];
  state.condition = condition;
  const then = flow.term(node.field('consequence'));
  state.condition = outer;
  return choice(condition, then, flow.term(node.field('alternative')));
}

function lowerFor(node: SyntaxNode, flow: Lowering): Term {
  const head = node.children.find(({ type }) => type !== 'block');
  const body = (): Term => flow.term(node.field('body'));
  if (head?.type === 'range_clause') return lowerRange(head, node.field('body'), flow);
  if (head?.type !== 'for_clause') return loop(lowerCondition(head, flow), body());
  const start = flow.term(head.field('initializer'));
  return sequence([start, loop(flow.term(head.field('condition')), body(), flow.term(head.field('update')))]);
}

function lowerRange(head: SyntaxNode, body: SyntaxNode | undefined, flow: Lowering): Term {
  const [held, collection] = [flow.temporary(head.start), flow.term(head.field('right'))];
  const isSlice = notesOn(collection, flow).path === 'slice()';
  // The keys of an untrusted map are untrusted too, but an index is harmless.
  const steps = (head.field('left')?.children ?? []).map((name, position) => {
    const isIndex = position === 0 && (isSlice || INDEX_NAME.test(name.text));
    return assign(name, isIndex ? EMPTY : { kind: 'item', object: held }, head, flow);
  });
  const code = body && body.end - body.start < MAX_CHECK_LENGTH ? body.text : '';
  const isCheck = TESTS_LETTERS.test(code) && /\breturn\b/.test(code);
  const after = isCheck ? assuming(knownCall(collection, 'isalnum')) : EMPTY;
  return sequence([assignment(held, collection, head), loop(EMPTY, ...steps, flow.term(body)), after]);
}

function lowerSwitch(node: SyntaxNode, flow: Lowering): Term {
  const subject = node.field('value') && flow.term(node.field('value'));
  const cases = casesOf(node).map((each) => ({
    labels: each.field('value')?.children.map((label) => (subject ? flow.term(label) : lowerCondition(label, flow))),
    body: bodyOfCase(each, flow),
  }));
  if (subject) return sequence([subject, switchOn(subject, cases)]);
  return firstCase(
    cases.flatMap(({ labels, body }) =>
      labels ? [[labels.reduce((a, b) => test('or', a, b), literal('false')), body]] : [],
    ),
    cases.find(({ labels }) => !labels)?.body,
  );
}

function lowerTypeSwitch(node: SyntaxNode, flow: Lowering): Term {
  const [alias, value] = [node.field('alias')?.children[0], flow.term(node.field('value'))];
  const start = alias ? assignment(declare(alias, flow), value, alias) : value;
  return sequence([start, firstCase(casesOf(node).map((each) => [EMPTY, bodyOfCase(each, flow)]))]);
}

function casesOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ type }) => type.endsWith('_case'));
}

function bodyOfCase(node: SyntaxNode, flow: Lowering): Term {
  return flow.inBlock(() => flow.term(node.child('statement_list')));
}

function declare(name: SyntaxNode, flow: Lowering): FlowName {
  flow.declare(name);
  return flow.nameInScope(name);
}

function lowerDeclaration(node: SyntaxNode, flow: Lowering): Term {
  const [names, values, type] = [node.fields('name'), node.field('value')?.children ?? [], node.field('type')];
  if (values.length > 0) return assignAll(names, values, node, flow);
  const notes = { text: type?.text === 'bool' ? 'false' : undefined, ...notesOfType(type, flow) };
  return sequence(names.map((name) => assign(name, EMPTY, node, flow, notes)));
}

function lowerAssignment(node: SyntaxNode, flow: Lowering): Term {
  const [targets, right] = [node.field('left')?.children ?? [], node.field('right')];
  const values = right?.type === 'expression_list' ? right.children : right ? [right] : [];
  const operator = node.field('operator')?.type ?? '=';
  if (operator === '=' && targets.length > 0) return assignAll(targets, values, node, flow);
  if (operator !== '+=' || !targets[0]) return flow.all(values);
  return assign(targets[0], joined([flow.term(targets[0]), flow.term(values[0])]), node, flow);
}

/** Every value is lowered before a name is declared, since `name := clean(name)` reads the outer variable. */
function assignAll(targets: SyntaxNode[], values: SyntaxNode[], statement: SyntaxNode, flow: Lowering): Term {
  const terms = values.map(flow.term);
  if (values.length === 1 && targets.length > 1) return assignResults(targets, values[0]!, terms[0]!, statement, flow);
  return sequence(
    targets.map((target, i) => {
      const [node = target, value = EMPTY] = [values[i], terms[i]];
      const notes = {
        text: value.kind === 'literal' ? value.text : undefined,
        ...notesOfValue(node, flow),
        ...notesOfType(statement.field('type'), flow),
      };
      const stored = flagOf(target, value, flow) ?? withType(statement.field('type')?.text ?? '', value);
      return assign(target, stored, statement, flow, notes);
    }),
  );
}

/** A flag that starts as false, and is set under a condition, holds the outcome of that condition. */
function flagOf(target: SyntaxNode, value: Term, flow: Lowering): Term | undefined {
  const { condition } = stateOf(flow);
  const isSet = value.kind === 'literal' && value.text === 'true' && target.type === 'identifier';
  return isSet && condition && notesOn(flow.term(target), flow).text === 'false' ? truthOf(condition) : undefined;
}

/** Lowers `a, err := f()` and `value, ok := table[key]`. The last name has no data, but says how the call went. */
function assignResults(
  targets: SyntaxNode[],
  node: SyntaxNode,
  value: Term,
  statement: SyntaxNode,
  flow: Lowering,
): Term {
  const results = flow.temporary(node.start);
  const isList = /^(call|type_conversion)_/.test(node.type);
  const outcome = isList ? (failureOfParser(node, value, flow) ?? truthOf(results)) : asCondition(value);
  const steps = targets.map((target, i) => {
    const isOutcome = i === targets.length - 1 && (!isList || OUTCOME_NAME.test(target.text));
    // `regexp.MatchString` has become a test, which is its first result.
    const isTest = value.kind === 'call' && value.at < 0;
    const part = isList && !isTest ? memberOf(results, { text: String(i), start: -1 }) : results;
    if (!isOutcome) return assign(target, part, statement, flow);
    return assign(target, outcome.kind === 'test' && !isTest ? outcome : EMPTY, statement, flow);
  });
  return sequence([assignment(results, value, node), ...steps]);
}

function truthOf(term: Term): Term {
  return test('not', test('not', term));
}

/** Assigns to one target, which the statement declares unless it has a plain `=` or `+=`. */
function assign(
  target: SyntaxNode,
  value: Term,
  statement: SyntaxNode,
  flow: Lowering,
  notes: VariableNotes = {},
): Term {
  if (target.text === '_') return value;
  // What is stored through a pointer changes the caller's variable, which an assignment to a parameter does not.
  if (target.type === 'unary_expression') return knownCall(flow.term(target), 'add', value);
  const place = statement.type.endsWith('_spec') || statement.has(':=') ? declare(target, flow) : flow.term(target);
  if (place.kind === 'name')
    stateOf(flow).variables.set(place.variable, { ...notesOn(place, flow), text: undefined, ...notes });
  return assignment(place, value, target);
}

function lowerReturn(node: SyntaxNode, flow: Lowering): Term {
  const [{ results }, given] = [stateOf(flow), node.children[0]?.children ?? []];
  // `return f()` passes on all the results of `f`.
  if (given.length === 1 && results.length > 1) return leave('return', flow.term(given[0]), node);
  const terms = results.map(({ name = EMPTY }, i) => (given[i] ? flow.term(given[i]) : name));
  const items = results.map(({ type }, i) => ({ value: withType(type, terms[i]!), at: node.start }));
  const value = items.length > 1 ? listOf(items) : (items[0]?.value ?? EMPTY);
  const outcome = outcomeOf(results.at(-1)?.type ?? '', given.at(-1), terms.at(-1) ?? EMPTY);
  return { kind: 'leave', how: 'return', value, outcome, at: node.start };
}

/** A last result that is a boolean or an error is what callers test. */
function outcomeOf(type: string, node: SyntaxNode | undefined, term: Term): Term | undefined {
  if (type === 'bool') return asCondition(term);
  if (!ERROR_TYPE.test(type)) return undefined;
  const named = node?.type === 'call_expression' ? node.field('function') : node;
  return MAKES_ERROR.test((named?.field('field') ?? named)?.text ?? '') ? literal('true') : term;
}

function lowerRoutine(node: SyntaxNode, flow: Lowering): Term {
  if (!node.field('body')) return EMPTY;
  const state = stateOf(flow);
  const { results, condition } = state;
  const routine = flow.routine(node, () => {
    const self = node.field('receiver')?.children[0]?.field('name');
    if (self) flow.redirect(self.text, RECEIVER);
    const parameters = declareAll(node.field('parameters'), flow).map(({ name, type, isRest }): FlowParameter => ({
      name: name ?? flow.temporary(node.start),
      declared: type,
      isHarmless: isHarmlessType(type),
      isRest,
      decorators: [],
    }));
    const result = node.field('result');
    state.results = result && result.type !== 'parameter_list' ? [{ type: result.text }] : declareAll(result, flow);
    state.condition = undefined;
    if (node.type !== 'func_literal') state.checksAddresses = TESTS_ADDRESS.test(node.text);
    return { parameters, body: flow.all(node.field('body')!.children) };
  });
  Object.assign(state, { results, condition });
  return routine;
}

/** Declares a list of parameters or results. `a, b int` is two of them, and a type without a name is one. */
function declareAll(
  list: SyntaxNode | undefined,
  flow: Lowering,
): { name?: FlowName; type: string; isRest: boolean }[] {
  return (list?.children ?? []).flatMap((group) => {
    const shared = { type: group.field('type')?.text ?? '', isRest: group.has('...') };
    const names = group.fields('name');
    const notes = notesOfType(group.field('type'), flow);
    const declared = names.map((name) => declare(name, flow));
    for (const { variable } of declared) stateOf(flow).variables.set(variable, notes);
    return declared.length > 0 ? declared.map((name) => ({ ...shared, name })) : [shared];
  });
}
