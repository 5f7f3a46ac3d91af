// Handles JavaScript's calls, `new` and JSX elements, including the calls that load a module or set up inheritance.
import { Expression, Flag, UNKNOWN, applied, at, builtin, make, member } from '../../syntax/expressions';
import type { SyntaxNode } from '../../syntax/tree';
import { wrapper } from '../common-handlers';
import type { ArgumentSyntax } from '../walk';
import { LINKING_TAG } from '../written-elements';
import { extensionScope } from './added-members';
import { noteFormValue } from './angular/forms';
import { noteSetInput } from './angular/inputs';
import { orObservablePipe } from './angular/observables';
import { prototypeOwner } from './assignments';
import { noteRegistration } from './auto-imports/registrations';
import { importSite } from './imports';
import { noteJsxElement, noteObjectVariable, withCheckedComponent } from './literal-keys';
import { loadPath, noteLoadingCall, noteLoadingConstruction } from './loads';
import { noteMockingCall } from './mocks';
import { pathValue, recordReference, requireResultOf } from './references';
import { noteSchemaCall } from './schemas';
import { nonNullOperandOf, unwrapped, type JsHandlers, type JsWalk } from './state';
import { visitStoreMapper } from './stores';
import { noteLazyComponent } from './wrapped-values';
import { literalOf } from './written-paths';

export const CALL_HANDLERS: JsHandlers = {
  call_expression: visitCall,
  new_expression: (node, walk, expected) => {
    const type = calleeOf(walk, node.field('constructor'), 'construct');
    const result = passArguments(walk, node, make('construct', withTypeArguments(walk, node, type)), expected);
    noteLoadingConstruction(walk, node);
    return noteSchemaCall(walk, node, type, result);
  },
  // `makeBox<string>`, without a call.
  instantiation_expression: (node, walk) => withTypeArguments(walk, node, walk.visit(node.children[0])),
  jsx_opening_element: jsxElement,
  jsx_self_closing_element: jsxElement,
  jsx_closing_element: (node, walk) => {
    const name = node.field('name');
    if (name && isComponent(name)) recordReference(walk, name, 'use');
  },
  jsx_expression: wrapper,
};

function visitCall(node: SyntaxNode, walk: JsWalk, expected: Expression): Expression {
  let target = node.field('function');
  // The TypeScript grammar reads `await f<T>()` as a call of `await f`.
  const isAwaited = target?.type === 'await_expression';
  if (isAwaited) target = target?.children[0];
  const loaded = target && loadModule(walk, target, node.field('arguments')?.children[0]);
  if (loaded) return loaded;
  const callee = calleeOf(walk, target, 'call');
  const mapped = visitStoreMapper(walk, node, callee);
  if (mapped) return mapped;
  const call = passArguments(
    walk,
    node,
    make('call', withTypeArguments(walk, node, orObservablePipe(node, callee))),
    expected,
  );
  const registered = noteRegistration(walk, node, callee, call);
  if (registered && !isAwaited) return make('merged', call, registered);
  const modules = target && (noteLoadingCall(walk, node, target) ?? noteMockingCall(walk, node, target));
  const result = modules ?? noteSchemaCall(walk, node, callee, call);
  noteSetInput(walk, node, callee);
  noteFormValue(walk, node, callee, call);
  const component = withCheckedComponent(target, result);
  if (component) return component;
  const value =
    callee.op === 'member' || callee.op === 'name'
      ? (visitInheritanceCall(walk, node, callee) ?? bindCallOrApplyResult(callee, result))
      : result;
  return isAwaited ? make('await', value ?? result) : (value ?? result);
}

/** Visits a call's arguments. A variable that holds an object literal also has its keys recorded for checking. */
function passArguments(walk: JsWalk, node: SyntaxNode, call: Expression, expected: Expression): Expression {
  const given = argumentsOf(node);
  for (const [position, { value, isSpread }] of given.entries()) {
    if (isSpread) break;
    if (value?.type === 'identifier') noteObjectVariable(walk, value, call.of[0]!, position);
  }
  return walk.passArguments(call, given, expected);
}

/**
 * Handles `freeze<Type>(value)` where the TypeScript grammar reads it as `(freeze < Type) > (value)`. Such a comparison
 * would not type-check, so it must be a call. Undefined for any other binary expression.
 */
export function visitMisparsedCall(node: SyntaxNode, walk: JsWalk, expected: Expression): Expression | undefined {
  const [left, right] = [node.field('left'), node.field('right')];
  const hasBrackets = node.field('operator')?.type === '>' && left?.field('operator')?.type === '<';
  const name = hasBrackets && right?.type === 'parenthesized_expression' ? left.field('right') : undefined;
  if (!walk.state.isTypeScript || name?.type !== 'identifier') return undefined;
  const type = make('instance', recordReference(walk, name, 'use', Flag.Type)!);
  const callee = make('applied', calleeOf(walk, left?.field('left'), 'call'), type);
  return walk.passArguments(make('call', callee), [{ value: right?.children[0] }], expected);
}

/** Visits what is called or constructed, and records it as a site where it may lead to a symbol. */
function calleeOf(walk: JsWalk, written: SyntaxNode | undefined, kind: 'call' | 'construct'): Expression {
  if (!written) return UNKNOWN;
  const node = written.type === 'non_null_expression' ? unwrapped(nonNullOperandOf(walk, written) ?? written) : written;
  if (node.type === 'super') return walk.facts.site(kind, { text: '', start: node.start }, walk.state.baseClass);
  const named = recordReference(walk, node, kind);
  if (named) return named;
  const value = walk.visit(node);
  // `(a ?? b)()` and `require('./a')()` call what they name, so they get a site without text. `list[0]()` gets none.
  if (node.type === 'parenthesized_expression' || node.field('function')?.text === 'require')
    return walk.facts.site(kind, { text: '', start: node.start }, value);
  // The site of `f()()` is at the end of `f()`, since that of `f` is at its start.
  return node.type === 'call_expression' ? walk.facts.site(kind, { text: '', start: node.end - 1 }, value) : value;
}

function withTypeArguments(walk: JsWalk, node: SyntaxNode, callee: Expression): Expression {
  const typeArguments = (node.field('type_arguments') ?? node.child('type_arguments'))?.children ?? [];
  return applied(
    callee,
    typeArguments.map((each) => walk.visit(each)),
  );
}

/** A tagged template passes any number of arguments, so it counts as a spread. */
function argumentsOf(node: SyntaxNode): ArgumentSyntax[] {
  const list = node.field('arguments');
  if (list?.type === 'template_string') return [{ value: list, isSpread: true }];
  return (list?.children ?? []).map((each) => {
    return each.type === 'spread_element' ? { value: each.children[0], isSpread: true } : { value: each };
  });
}

/**
 * Handles `require('x')` and `import('x')`, and returns undefined for any other call. Only a `require` outside all
 * functions runs when the file is loaded, so any other is marked as lazy.
 */
function loadModule(walk: JsWalk, callee: SyntaxNode, source: SyntaxNode | undefined): Expression | undefined {
  const isRequire = callee.type === 'identifier' && callee.text === 'require';
  if (!isRequire && callee.type !== 'import') return undefined;
  if (!source) return UNKNOWN;
  const { isInType } = walk.state;
  const runsAtLoad = isRequire && walk.facts.scope.owner === walk.facts.top;
  const flags = isInType ? Flag.TypesOnly : runsAtLoad ? 0 : Flag.Lazy;
  const isLiteral = literalOf(source) !== undefined;
  if (!isLiteral) walk.visit(source);
  // Which file a computed specifier names is known only when the code runs.
  const module = isLiteral ? importSite(walk, source, flags).of[0]! : loadPath(walk, source);
  if (!module) return UNKNOWN;
  if (isLiteral && !isRequire && !isInType) noteLazyComponent(walk, source, module);
  const value = isRequire ? requireResultOf(module) : module;
  walk.facts.initialValues.lookUpsByOffset.set(callee.start, value);
  return isRequire || isInType ? value : builtin('Promise', module);
}

/**
 * The result of `f.call()` or `f.apply()`, which is that of `f`, or of `f.bind()`, which is `f` itself. A method of
 * that name which `f` declares comes first.
 */
function bindCallOrApplyResult(callee: Expression, result: Expression): Expression | undefined {
  const [object] = callee.of;
  if (!object) return undefined;
  if (callee.name === 'bind') return make('known', result, object);
  return callee.name === 'call' || callee.name === 'apply' ? make('known', result, make('call', object)) : undefined;
}

/**
 * Handles inheritance without classes: `Object.create(base)`, which gives an object with that base, and
 * `util.inherits(Child, Parent)` and `Object.setPrototypeOf(Child.prototype, …)`, which add a base to `Child`.
 */
function visitInheritanceCall(walk: JsWalk, node: SyntaxNode, callee: Expression): Expression | undefined {
  if (callee.name !== 'create' && callee.name !== 'inherits' && callee.name !== 'setPrototypeOf') return undefined;
  const [first, second] = node.field('arguments')?.children ?? [];
  const instanceOf = (prototype: SyntaxNode | undefined): Expression => {
    const owner = prototypeOwner(prototype);
    return owner ? make('instance', pathValue(walk, owner)) : pathValue(walk, prototype);
  };
  if (node.field('function')?.text === 'Object.create') {
    return new Expression('shape', first?.type === 'null' ? [] : [make('base', instanceOf(first))]);
  }
  const isInherits = callee.name === 'inherits' && first?.type === 'identifier';
  const derived = isInherits ? first : callee.name === 'setPrototypeOf' && prototypeOwner(first);
  const base = isInherits ? make('instance', pathValue(walk, second)) : instanceOf(second);
  if (derived && !walk.state.isTypeScript) extensionScope(walk, derived).shape?.of.push(make('base', base));
  return undefined;
}

/** Handles `<Cart onSave={…} />` as a call of `Cart`. Each attribute is expected to have the type of that prop. */
function jsxElement(node: SyntaxNode, walk: JsWalk): void {
  const name = node.field('name');
  const component = name && isComponent(name) ? recordReference(walk, name, 'call') : undefined;
  if (name && LINKING_TAG.test(name.text)) walk.facts.site('call', { text: '', start: name.start }, UNKNOWN);
  const properties = component && at('given', 0, component);
  for (const attribute of node.fields('attribute')) {
    const [key, value] = attribute.type === 'jsx_attribute' ? attribute.children : [undefined, attribute];
    walk.visit(value, properties && key ? member(properties, key.text) : UNKNOWN);
  }
  if (properties) noteJsxElement(walk, node, properties);
}

/** A name that starts in lower case, or has a hyphen or a colon, is an HTML tag (TypeScript Handbook, "JSX"). */
function isComponent(name: SyntaxNode): boolean {
  return name.type === 'member_expression' || !/^[a-z]|[-:]/.test(name.text);
}
