// Lowers C#'s statements and declarations to the flow form (`syntax/flow.ts`), in which the security scan follows
// untrusted data.
import type { Word } from '../../syntax/facts-builder';
import { EMPTY, RECEIVER, type FlowParameter, type Term } from '../../syntax/flow';
import type { SyntaxNode } from '../../syntax/tree';
import { EXIT_HANDLERS, block, branch, exitHandler, nothing } from '../common-flow';
import { assignment, leave, loop, memberOf, receiver, sequence } from '../flow-terms';
import type { FlowHandlers, Lowering } from '../lowering';
import { CALL_FLOW } from './flow-calls';
import { EXPRESSION_FLOW } from './flow-expressions';
import { PATTERN_FLOW } from './flow-patterns';
import { isHarmlessType, stateOf, store, withState, withType } from './flow-state';
import { lastNameOf, wordOf } from './names';
import { isDeclaredWith } from './state';

/** Matches the names of the attributes that may have a property filled. */
const BINDS = /^(Bind|From)[A-Z]/;

/** Lowers `for`, `while` and `do` alike. Only `for` has the fields `initializer` and `update`. */
const lowerLoop = (node: SyntaxNode, flow: Lowering): Term =>
  flow.inBlock(() => {
    const [start, condition] = [flow.all(node.fields('initializer')), flow.term(node.field('condition'))];
    return sequence([start, loop(condition, flow.term(node.field('body')), flow.all(node.fields('update')))]);
  });

export const FLOW: FlowHandlers = {
  ...EXPRESSION_FLOW,
  ...CALL_FLOW,
  ...PATTERN_FLOW,
  ...EXIT_HANDLERS,
  using_directive: nothing,
  attribute_list: nothing,
  enum_declaration: nothing,
  delegate_declaration: nothing,
  class_declaration: lowerType,
  struct_declaration: lowerType,
  record_declaration: lowerType,
  interface_declaration: lowerType,
  field_declaration: (node, flow) =>
    sequence(declaratorsOf(node).map((each) => lowerMember(node, each, valueOf(each), flow))),
  property_declaration: lowerProperty,
  method_declaration: lowerRoutine,
  constructor_declaration: lowerRoutine,
  operator_declaration: lowerRoutine,
  conversion_operator_declaration: lowerRoutine,
  destructor_declaration: lowerRoutine,
  accessor_declaration: lowerRoutine,
  lambda_expression: lowerRoutine,
  anonymous_method_expression: lowerRoutine,
  local_function_statement: (node, flow) =>
    assignment(flow.declare(wordOf(node.field('name') ?? node)), lowerRoutine(node, flow), node),
  return_statement: (node, flow) => leave('return', withType(stateOf(flow).result, flow.term(node.children[0])), node),
  yield_statement: exitHandler('yield'),

  variable_declaration: (node, flow) =>
    sequence(
      node
        .childrenOf('variable_declarator')
        .map((each) =>
          store(each.children[0], withType(node.field('type')?.text, flow.term(valueOf(each))), flow, true),
        ),
    ),
  // A local function may be called before it is declared.
  block: (node, flow) => {
    const statements = node.children;
    const isFunction = ({ type }: SyntaxNode): boolean => type === 'local_function_statement';
    return flow.inBlock(() => {
      for (const each of statements.filter(isFunction)) flow.declare(wordOf(each.field('name') ?? each));
      const steps = statements.map(flow.term);
      return sequence([
        ...steps.filter((_, i) => isFunction(statements[i]!)),
        ...steps.filter((_, i) => !isFunction(statements[i]!)),
      ]);
    });
  },
  if_statement: branch,
  using_statement: block,
  for_statement: lowerLoop,
  while_statement: lowerLoop,
  do_statement: lowerLoop,
  foreach_statement: (node, flow) => {
    const item = withType(node.field('type')?.text, { kind: 'item', object: flow.term(node.field('right')) });
    return flow.inBlock(() => loop(EMPTY, store(node.field('left'), item, flow, true), flow.term(node.field('body'))));
  },
  try_statement: (node, flow) => ({
    kind: 'try',
    body: flow.term(node.field('body')),
    handlers: node.childrenOf('catch_clause').map((each) => block(each, flow)),
    last: flow.term(node.child('finally_clause')),
  }),
  catch_declaration: (node, flow) => store(node.field('name'), EMPTY, flow, true),
};

function declaratorsOf(field: SyntaxNode): SyntaxNode[] {
  return field.child('variable_declaration')?.childrenOf('variable_declarator') ?? [];
}

function valueOf(declarator: SyntaxNode): SyntaxNode | undefined {
  return declarator.has('=') ? declarator.children.at(-1) : undefined;
}

function lowerType(node: SyntaxNode, flow: Lowering): Term {
  const members = node.field('body')?.children ?? [];
  const [fields, others] = [true, false].map((isField) =>
    members.filter(({ type }) => (type === 'field_declaration') === isField),
  ) as [SyntaxNode[], SyntaxNode[]];
  const named = [...fields.flatMap(declaratorsOf), ...others, ...(node.child('parameter_list')?.children ?? [])];
  const bases = (node.child('base_list')?.children ?? []).map((each) => lastNameOf(each.field('type') ?? each));
  const state = {
    members: new Set(named.flatMap((each) => (each.has('declaration_list') ? [] : (each.field('name')?.text ?? [])))),
    bases: [...bases.map((each) => wordOf(each).text), node.field('name')?.text ?? ''],
    attributed: others.flatMap((each) => {
      const isText = each.type === 'property_declaration' && !isHarmlessType(each.field('type')?.text);
      const attributes = isText ? [...attributeNamesOf(each), ...attributeNamesOf(node)] : [];
      return attributes.flatMap(({ text }) =>
        BINDS.test(text) ? { name: wordOf(each.field('name') ?? each), attribute: text } : [],
      );
    }),
  };
  // Fields come first, because a method may use a field that is declared below it.
  return withState(flow, state, () => flow.inBlock(() => flow.all([...fields, ...others])));
}

/**
 * Lowers the initial value of a field or a property. A constant or a read-only field is the same for all objects, so
 * it becomes a variable that every method sees. Any other is assigned on a temporary object.
 */
function lowerMember(member: SyntaxNode, named: SyntaxNode, value: SyntaxNode | undefined, flow: Lowering): Term {
  if (!value) return EMPTY;
  const [name, term] = [wordOf(named.field('name') ?? named), flow.term(value)];
  const isShared = ['const', 'static', 'readonly'].some((word) => isDeclaredWith(member, word));
  return assignment(isShared ? flow.declare(name) : memberOf(flow.temporary(named.start), name), term, named);
}

function lowerProperty(node: SyntaxNode, flow: Lowering): Term {
  const value = node.field('value');
  if (value?.type !== 'arrow_expression_clause')
    return sequence([flow.term(node.field('accessors')), lowerMember(node, node, value, flow)]);
  return flow.routine(node, () => ({ body: leave('return', flow.term(value), value) }));
}

/** Lowers a method, a constructor, an accessor or a lambda. A body that is an expression is returned. */
function lowerRoutine(node: SyntaxNode, flow: Lowering): Term {
  const [list, body] = [node.field('parameters'), node.field('body') ?? node.child('block')];
  if (!body) return EMPTY;
  const nodes = list?.type === 'implicit_parameter' ? [list] : (list?.childrenOf('parameter') ?? []);
  const references = nodes.filter((each) => isDeclaredWith(each, 'out') || isDeclaredWith(each, 'ref'));
  const result = (node.field('returns') ?? node.field('type'))?.text ?? '';
  const lower = (): { parameters: FlowParameter[]; body: Term } => {
    const parameters = nodes.flatMap((each) => parameterOf(each, flow) ?? []);
    const start = isEntry(node) ? boundProperties(flow) : flow.term(node.child('constructor_initializer'));
    const rest = flow.term(body);
    return {
      parameters,
      body: sequence([start, body.type === 'block' ? rest : leave('return', withType(result, rest), body)]),
    };
  };
  const state = { result, references: new Set(references.map((each) => each.field('name')?.text ?? '')) };
  return withState(flow, state, () => flow.routine(node, lower, decoratorsOf(node, flow)));
}

/** The first parameter of an extension method is its receiver. */
function parameterOf(node: SyntaxNode, flow: Lowering): FlowParameter | undefined {
  const [name, type] = [wordOf(node.field('name') ?? node), node.field('type')];
  if (isDeclaredWith(node, 'this')) return void flow.redirect(name.text, RECEIVER);
  // `params` has been blanked in the text that the grammar saw, so it is read from the source.
  const isRest =
    type !== undefined && /\bparams\s+$/.test(node.tree.text.slice(Math.max(type.start - 12, 0), type.start));
  return {
    name: flow.declare(name),
    declared: type?.text ?? '',
    isHarmless: isHarmlessType(type?.text),
    isRest,
    decorators: attributesOf(node, flow),
    span: { start: node.start, end: node.end },
  };
}

/**
 * A framework may call the public methods of a class because of its name or its base. So such a method also has a
 * decorator for each of those, which rules match as `?.PageModel.OnGet`.
 */
function decoratorsOf(node: SyntaxNode, flow: Lowering): Term[] {
  const attributes = attributesOf(node, flow);
  const name = node.field('name')?.text;
  const bases = isEntry(node) ? stateOf(flow).bases : [];
  return [...attributes, ...bases.map((base) => memberOf(EMPTY, { text: `${base}.${name}`, start: -1 }))];
}

/** Whether a framework may call the method on an object that it has made. */
function isEntry(node: SyntaxNode): boolean {
  const isHidden = attributeNamesOf(node).some(({ text }) => /^Non(Action|Handler)$/.test(text));
  return (
    node.type === 'method_declaration' && isDeclaredWith(node, 'public') && !isDeclaredWith(node, 'static') && !isHidden
  );
}

/** Assigns each property a value that rules match by the property's attribute, as `@BindProperty`. */
function boundProperties(flow: Lowering): Term {
  const self = receiver({ text: '', start: -1 });
  const steps = stateOf(flow).attributed.map(({ name, attribute }) => {
    const given: Term = {
      kind: 'member',
      object: flow.temporary(-1),
      name: name.text,
      at: name.start,
      path: `@${attribute}`,
    };
    return assignment(memberOf(self, name), given, name);
  });
  return sequence(steps);
}

function attributesOf(node: SyntaxNode, flow: Lowering): Term[] {
  return attributeNamesOf(node).map((name) => flow.name(name));
}

function attributeNamesOf(node: SyntaxNode): Word[] {
  const attributes = node.childrenOf('attribute_list').flatMap((list) => list.childrenOf('attribute'));
  return attributes.map((each) => wordOf(lastNameOf(each.field('name') ?? each)));
}
