// Handles JavaScript's functions: their signatures, parameters and bodies.
import { Expression, Flag, UNKNOWN, builtin, make, parameter, union } from '../../syntax/expressions';
import type { Scope } from '../../syntax/scopes';
import type { SymbolDraft } from '../../syntax/symbol-list';
import type { SyntaxNode } from '../../syntax/tree';
import { returnStatement } from '../common-handlers';
import { declareTypeVariables } from '../declarations';
import { extensionScope } from './added-members';
import { DocTypes } from './jsdoc';
import { typeOfPattern } from './literal-keys';
import { destructure } from './patterns';
import { applyDecorators } from './references';
import { pluginPartsOf, schemaCallbackOf } from './schemas';
import { declareName, draftOf, statementOf, type JsHandlers, type JsWalk, type JsState } from './state';
import { noteHandedOn } from './wrapped-values';

export interface FunctionOptions {
  /** The function type that the context expects, from which parameters without annotations take their types. */
  expected?: Expression;
  symbol?: number;
  /** What `this` and `super` are within the function. An arrow function ignores this and keeps the outer ones. */
  receiver?: Partial<JsState>;
  /** Called for each parameter that also declares a field, as in `constructor(private db: Db)`. Returns its symbol. */
  onProperty?: (node: SyntaxNode, name: SyntaxNode, type: Expression) => number;
}

const NO_RECEIVER: Partial<JsState> = { thisValue: UNKNOWN, superValue: UNKNOWN, ownMembers: undefined };

export const FUNCTION_HANDLERS: JsHandlers = {
  function_declaration: declareFunction,
  generator_function_declaration: declareFunction,
  function_signature: declareFunction,
  arrow_function: (node, walk, expected) => functionValue(walk, node, { expected, ...schemaCallbackOf(walk, node) }),
  function_expression: functionExpression,
  generator_function: functionExpression,
  function_type: (node, walk) => make('function', signatureOf(walk, node)),
  return_statement: returnStatement,
  yield_expression: (node, walk) => {
    const value = walk.visit(node.children[0]);
    walk.state.yielded.push(node.has('*') ? make('element', value) : value);
  },
};

/** Builds the value of a function expression or an object's method. An expression's name is visible only inside it. */
export function functionValue(walk: JsWalk, node: SyntaxNode, options: FunctionOptions): Expression {
  const value = new Expression('function', [], '', 0, options.symbol ?? -1);
  const ownName = node.type === 'method_definition' ? undefined : node.field('name');
  walk.facts.inScope('block', () => {
    if (ownName) walk.facts.declare(ownName.text, value, { symbol: value.number, isTyped: true });
    value.of.push(signatureOf(walk, node, options));
  });
  return value;
}

/**
 * Declares a function or a method. If the previous declaration of its name had no body, this one continues it, since
 * overloads and their implementation are one symbol (TypeScript Handbook, "Function Overloads"). Otherwise it makes a
 * new function, and calls `options.declare` to bind it.
 */
export function declareOverloaded(
  walk: JsWalk,
  node: SyntaxNode,
  draft: SymbolDraft,
  options: FunctionOptions & { declare: (value: Expression) => void; isSymbol?: boolean },
): void {
  const { facts, state } = walk;
  const last = facts.scope.declarations.get(draft.name)?.at(-1)?.binding.of[0];
  const previous = facts.symbols.facts[last?.number ?? -1];
  // Overloads have to stand together, so no sibling symbol may have been declared since the previous one.
  const isAdjacent = !previous || previous === facts.symbols.facts.findLast(({ parent }) => parent === previous.parent);
  const continuesOverloads = last !== undefined && state.overloaded.delete(last) && isAdjacent;
  const value = continuesOverloads ? last : new Expression('function', [], draft.name);
  if (continuesOverloads && previous) facts.symbols.extend(value.number, draft);
  if (!continuesOverloads) {
    if (options.isSymbol !== false) value.number = facts.symbol(draft);
    options.declare(value);
  }
  const signature = signatureOf(walk, node, { ...options, symbol: value.number });
  if (!node.field('body')) state.overloaded.add(value);
  // Callers see only the overloads, not the signature of the implementation.
  if (!continuesOverloads || !node.field('body')) value.of.push(signature);
}

/**
 * Walks a function, including its body, and builds its signature. The result is the annotated or JSDoc type, or else
 * what the body returns. A predicate such as `x is Cart` gives a boolean, and adds a `guard` for narrowing.
 */
export function signatureOf(walk: JsWalk, node: SyntaxNode, options: FunctionOptions = {}): Expression {
  const { facts } = walk;
  const symbol = options.symbol !== undefined && options.symbol >= 0 ? options.symbol : facts.position.symbol;
  // An arrow function, and a signature without a body, keep the `this` around them.
  const receiver = node.type === 'arrow_function' ? {} : (options.receiver ?? (node.field('body') ? NO_RECEIVER : {}));
  const docs = new DocTypes(walk, symbol === options.symbol ? facts.symbols.facts[symbol]?.doc : undefined, node);
  if (symbol === options.symbol) recordTypes(walk, node, symbol);
  return facts.inDeclaration('function', symbol, () =>
    walk.withState({ ...receiver, returned: [], yielded: [] }, () => {
      const parts = [...declareTypeParameters(walk, node), ...declareParameters(walk, node, options, docs)];
      const annotation = node.field('return_type') ?? node.field('type');
      const predicate = [annotation, annotation?.children[0]].find((each) => each?.type === 'type_predicate');
      const declared = annotation ? walk.visit(predicate?.field('type') ?? annotation) : docs.result();
      if (predicate && declared) parts.push(make('guard', declared));
      const inferred = resultOfBody(walk, node, declared ?? resultOfExpected(options.expected));
      parts.push(...pluginPartsOf(walk, parts));
      return new Expression('signature', [predicate ? builtin('Boolean') : (declared ?? inferred), ...parts]);
    }),
  );
}

/** Handles `<T extends Bound = Default>`. All names are declared first, since a bound may mention any of them. */
export function declareTypeParameters(walk: JsWalk, node: SyntaxNode): Expression[] {
  return declareTypeParameterList(walk, node.field('type_parameters')?.children ?? []);
}

export function declareTypeParameterList(walk: JsWalk, nodes: readonly SyntaxNode[]): Expression[] {
  const names = nodes.map((each) => each.field('name'));
  const parameters = declareTypeVariables(walk.facts, names);
  for (const [i, each] of nodes.entries()) {
    const fallback = each.field('value')?.children[0];
    parameters[i]!.of = [
      walk.visit(each.field('constraint')?.children[0]),
      ...(fallback ? [walk.visit(fallback)] : []),
    ];
  }
  return parameters;
}

/**
 * What `this` is in `function Cart() { this.items = []; }`. In JavaScript, a function with a capitalised name is taken
 * for a constructor. Undefined for any other function.
 */
export function constructorReceiver(walk: JsWalk, name: SyntaxNode | undefined): Partial<JsState> | undefined {
  if (!name || walk.state.isTypeScript || !/^_*\p{Lu}/u.test(name.text)) return undefined;
  const { position } = walk.facts;
  const ownMembers = (): Scope => walk.facts.within(position, () => extensionScope(walk, name));
  return { thisValue: make('instance', walk.facts.name(name)), superValue: UNKNOWN, ownMembers };
}

function declareFunction(node: SyntaxNode, walk: JsWalk): void {
  const draft = draftOf(walk, node, 'function');
  declareOverloaded(walk, node, draft, {
    receiver: constructorReceiver(walk, node.field('name')),
    declare: (value) => declareName(walk, statementOf(node), draft.name, value, { symbol: value.number }),
  });
}

function functionExpression(node: SyntaxNode, walk: JsWalk, expected: Expression): Expression {
  const symbol = node.field('name') ? walk.facts.symbol({ ...draftOf(walk, node, 'function'), exported: false }) : -1;
  const value = functionValue(walk, node, { expected, symbol, ...schemaCallbackOf(walk, node) });
  if (symbol >= 0) noteHandedOn(walk, node, value);
  return value;
}

/** Stores the written types of the parameters and the result on the symbol, without the colons before them. */
function recordTypes({ facts }: JsWalk, node: SyntaxNode, symbol: number): void {
  const single = node.field('parameter');
  const parameters = single ? [single] : (node.field('parameters')?.children ?? []);
  const passed = parameters.filter((each) => each.field('pattern')?.type !== 'this');
  const types = passed.map((each) => each.field('type')?.children[0]);
  facts.symbols.setTypes(symbol, types, node.field('return_type')?.children[0]);
}

function resultOfExpected(expected: Expression = UNKNOWN): Expression {
  return expected === UNKNOWN ? UNKNOWN : make('call', expected);
}

/** Walks a function's body and infers its result, which is a promise if it is `async` and a generator if it has `*`. */
function resultOfBody(walk: JsWalk, node: SyntaxNode, expected: Expression): Expression {
  const body = node.field('body');
  if (!body) return UNKNOWN;
  const isAsync = node.has('async');
  const { returned, yielded } = walk.state;
  walk.state = { ...walk.state, expectedResult: isAsync && expected !== UNKNOWN ? make('await', expected) : expected };
  walk.facts.inBranch(node, () => {
    if (body.type === 'statement_block') walk.visitAll(body.children);
    else returned.push(walk.visit(body, walk.state.expectedResult));
  });
  if (node.has('*')) return builtin('Generator', union(yielded));
  return isAsync ? builtin('Promise', make('await', union(returned))) : union(returned);
}

/** Declares the parameters. TypeScript's `this: Cart` is not a parameter, and only gives `this` its type. */
function declareParameters(walk: JsWalk, node: SyntaxNode, options: FunctionOptions, docs: DocTypes): Expression[] {
  const single = node.field('parameter');
  const parameters: Expression[] = [];
  for (const each of single ? [single] : (node.field('parameters')?.children ?? [])) {
    if (each.field('pattern')?.type === 'this')
      walk.state = { ...walk.state, thisValue: walk.visit(each.field('type')) };
    else parameters.push(declareParameter(walk, each, parameters.length, options, docs));
  }
  return parameters;
}

/**
 * Declares a parameter's variables, and returns its part of the signature. Its type is the first that exists of: its
 * annotation or JSDoc type, what the expected function type has at its position, and in TypeScript the type of its
 * default. In JavaScript every parameter is optional.
 */
function declareParameter(
  walk: JsWalk,
  node: SyntaxNode,
  position: number,
  options: FunctionOptions,
  docs: DocTypes,
): Expression {
  const { expected = UNKNOWN } = options;
  const hasDefault = node.type === 'assignment_pattern';
  const pattern = node.field(hasDefault ? 'left' : 'pattern') ?? node;
  const isRest = pattern.type === 'rest_pattern';
  const annotation = node.field('type');
  const declared = annotation ? walk.visit(annotation) : docs.parameter(pattern.text);
  const initial = node.field(hasDefault ? 'right' : 'value');
  const fallback = initial && walk.visit(initial, declared);
  applyDecorators(walk, node.fields('decorator'));

  const isContextual = !declared && expected !== UNKNOWN;
  const typeOfDefault = fallback && walk.state.isTypeScript ? make('typeOf', fallback) : UNKNOWN;
  const argumentType = isContextual ? walk.contextualType(position, expected) : typeOfDefault;
  const type = declared ?? (isRest ? builtin('Array', argumentType) : argumentType);
  const isProperty = node.has('accessibility_modifier') || node.has('readonly');
  // One word declares both the field and the parameter, so a use of the parameter has to follow the field's name.
  const symbol = (isProperty ? options.onProperty?.(node, pattern, type) : undefined) ?? -1;
  destructure(walk, pattern, type, (name, value, _, keys) => {
    walk.facts.declare(name.text, value, {
      symbol,
      isTyped: declared !== undefined,
      initial: isRest ? undefined : pattern,
      takes: 'argument',
      keys,
    });
  });

  const isOptional = initial !== undefined || node.type === 'optional_parameter' || !walk.state.isTypeScript;
  const flags = (isRest ? Flag.Rest : 0) | (isOptional ? Flag.Optional : 0);
  const result = parameter(
    pattern.type === 'identifier' ? pattern.text : '',
    isRest && declared ? make('element', declared) : (declared ?? argumentType),
    flags,
  );
  if (!declared && pattern.type === 'object_pattern') result.of.push(typeOfPattern(pattern));
  return result;
}
