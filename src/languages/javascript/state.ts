// The state that the JavaScript handlers share while a file is walked, and the ways of declaring names and reading
// nodes that several of them need.
import { Flag, SPACES, type Expression } from '../../syntax/expressions';
import type { DeclareOptions, Scope } from '../../syntax/scopes';
import type { SymbolDraft } from '../../syntax/symbol-list';
import type { SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { basicDraft, headOf } from '../declarations';
import { modifiersOf } from '../keywords';
import type { Handlers, TreeWalker } from '../walk';

export interface JsState {
  isTypeScript: boolean;
  /** Whether the compiler drops imports that only types use. */
  elidesImports: boolean;
  /** Whether `$name` reads the store `name`, as it does in Svelte. */
  readsStores?: boolean;
  /** The path of a file that is parsed whole. */
  path?: string;
  /** In an Angular template: the class of its component. */
  templateOwner?: Expression;
  /** The outermost scope of the enclosing file or namespace. */
  topScope: Scope;
  /** The scope that holds what that file or namespace exports. */
  exports: Scope;
  /** Whether declarations are exported without `export`, as in a global declaration file or an ambient namespace. */
  exportsAll: boolean;
  /** The value of `this`. */
  thisValue: Expression;
  /** What `this` is in the methods of an object literal, where a framework binds them to something else. */
  thisOfObjects?: Expression | undefined;
  /** The value of `super` in `super.method()`. */
  superValue: Expression;
  /** The class that `super()` calls. */
  baseClass: Expression;
  /** Gives the scope in which `this.x = …` declares a member. Undefined where it declares none. */
  ownMembers: (() => Scope) | undefined;
  /** What the enclosing function returns and yields so far, and what it should return. */
  returned: Expression[];
  yielded: Expression[];
  expectedResult: Expression;
  /** Whether the walk is within a type, where names are not read at run time. */
  isInType: boolean;
  /** The name of the type alias being declared, if mentioning it here would be a cycle. */
  aliasName: string | undefined;
  /** Functions that so far have only signatures, which the next declaration of their name continues. */
  overloaded: Set<Expression>;
  /** The members assigned so far to each function, prototype or object, by the assigning scope and the owner's name. */
  extensions: Map<Scope, Map<string, Scope>>;
  /** The members added so far to each schema, by its `schema` expression, or by the binding of a plugin's parameter. */
  schemas: Map<Expression, Scope>;
}

export type JsWalk = TreeWalker<JsState>;
export type JsHandlers = Handlers<JsState>;

/** The whole statement of a declaration, including any `export` and `declare` before it. */
export function statementOf(declaration: SyntaxNode): SyntaxNode {
  const { parent } = declaration;
  return isWrapperStatement(parent) ? statementOf(parent) : declaration;
}

/** The name under which a statement exports what it declares, if it does. */
export function exportedAs(walk: JsWalk, statement: SyntaxNode, name: string): string | undefined {
  if (statement.type === 'export_statement') return statement.has('default') ? 'default' : name;
  return walk.state.exportsAll && walk.facts.scope === walk.state.topScope ? name : undefined;
}

/** Declares a name in the current scope, and exports it if its statement says so. Every declaration is hoisted. */
export function declareName(
  walk: JsWalk,
  statement: SyntaxNode,
  name: string,
  value: Expression,
  options: DeclareOptions,
): Expression {
  const binding = walk.facts.declare(name, value, options);
  const exported = exportedAs(walk, statement, name);
  if (exported) exportAlias(walk, exported, binding, binding.flags & SPACES);
  return binding;
}

/** Exports a value under a name. References to the export pass through to the value's own declaration. */
export function exportAlias(
  walk: JsWalk,
  name: string,
  value: Expression,
  spaces: number,
  initial?: SyntaxNode,
): Expression {
  return declareExport(walk, name, value, { flags: spaces | Flag.Alias, initial });
}

/** Declares a member of the module. `options.initial` is the value of an export that is no variable of the file. */
export function declareExport(walk: JsWalk, name: string, value: Expression, options: DeclareOptions): Expression {
  const { exports: scope } = walk.state;
  const binding = scope.declare(name, value, scope.branch, options);
  const node = options.initial;
  if (node) walk.facts.initialValues.initializers.push({ binding, scope, node, takes: undefined });
  return binding;
}

/** Describes the symbol of a declaration that is a statement. Without a name it is called `default`. */
export function draftOf(walk: JsWalk, node: SyntaxNode, kind: SymbolKind): SymbolDraft {
  const statement = statementOf(node);
  const name = node.field('name');
  const decorators = decoratorsOf(node);
  return {
    ...basicDraft(walk.facts, kind, { text: name ? keyText(name) : 'default', start: (name ?? node).start }, statement),
    head: headOf({ start: decorators.at(-1)?.end ?? statement.start, end: node.end }, node.field('body')),
    exported: exportedAs(walk, statement, '') !== undefined,
    decorators: decorators.map(decoratorName),
    modifiers: modifiersAround(node),
  };
}

/** The modifiers of a declaration, with those of the `export` and `declare` statements that wrap it. */
export function modifiersAround(declaration: SyntaxNode): number {
  const { parent } = declaration;
  return modifiersOf(declaration) | (isWrapperStatement(parent) ? modifiersAround(parent) : 0);
}

function isWrapperStatement(node: SyntaxNode | undefined): node is SyntaxNode {
  return node?.type === 'export_statement' || node?.type === 'ambient_declaration';
}

/** The decorators of a class, which may stand before its `export` or after it. */
export function decoratorsOf(declaration: SyntaxNode): SyntaxNode[] {
  const statement = statementOf(declaration);
  return [...(statement === declaration ? [] : statement.fields('decorator')), ...declaration.fields('decorator')];
}

export function decoratorName(decorator: SyntaxNode): string {
  const [applied] = decorator.children;
  return (applied?.field('function') ?? applied)?.text ?? '';
}

/** The name that a property key or a module specifier spells. A computed key keeps its brackets. */
export function keyText(key: SyntaxNode): string {
  return key.type === 'string' ? key.text.slice(1, -1) : key.text.replace(/\s+/g, '');
}

const WRAPPERS = new Set(['parenthesized_expression', 'as_expression', 'satisfies_expression', 'non_null_expression']);
const POSTFIX_EXPRESSIONS = new Set(['member_expression', 'subscript_expression', 'call_expression']);

/** An expression without the parentheses and casts around it. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (WRAPPERS.has(inner.type) && inner.children[0]) inner = inner.children[0];
  return inner;
}

/**
 * The operand of a non-null assertion. The grammar misreads `a + b!.c` as `(a + b)!.c`, so in that case this visits `a`
 * and returns `b`.
 */
export function nonNullOperandOf(walk: JsWalk, assertion: SyntaxNode): SyntaxNode | undefined {
  const { parent, children } = assertion;
  const isContinued = POSTFIX_EXPRESSIONS.has(parent?.type ?? '') && parent?.start === assertion.start;
  let [operand] = children;
  while (isContinued && (operand?.type === 'binary_expression' || operand?.type === 'unary_expression')) {
    walk.visit(operand.field('left'));
    operand = operand.children.at(-1);
  }
  return operand;
}

export function isFunction(node: SyntaxNode): boolean {
  return node.type === 'arrow_function' || node.type === 'function_expression' || node.type === 'generator_function';
}
