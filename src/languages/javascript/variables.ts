// Handles `const`, `let`, `var` and `using`, and makes a symbol of a function or class that a variable holds.
import { BOTH_SPACES, Flag, NOTHING, UNKNOWN, make, type Expression } from '../../syntax/expressions';
import type { Scope } from '../../syntax/scopes';
import type { SymbolDraft } from '../../syntax/symbol-list';
import type { SymbolKind } from '../../syntax/symbols';
import type { SyntaxNode } from '../../syntax/tree';
import { basicDraft, headOf } from '../declarations';
import { classValue } from './classes';
import { constructorReceiver, functionValue, type FunctionOptions } from './functions';
import { DocTypes } from './jsdoc';
import { noteFunction } from './literal-keys';
import { destructure } from './patterns';
import {
  unwrapped,
  declareName,
  exportedAs,
  isFunction,
  modifiersAround,
  statementOf,
  type JsHandlers,
  type JsWalk,
} from './state';
import { isInStoreSetup } from './stores';
import { typeOf } from './types';

/** A value with more characters is left out of its declaration's signature. */
const MAX_SHOWN_VALUE_LENGTH = 60;

export const VARIABLE_HANDLERS: JsHandlers = {
  lexical_declaration: declareVariables,
  variable_declaration: declareVariables,
  using_declaration: declareVariables,
};

/** The kind of symbol that naming this value makes: `class`, `functionKind` for a function, or else undefined. */
export function symbolKindOfValue(value: SyntaxNode | undefined, functionKind: SymbolKind): SymbolKind | undefined {
  const held = value && unwrapped(value);
  if (held?.type === 'class') return 'class';
  return held && isFunction(held) ? functionKind : undefined;
}

/** Visits an initialiser and returns its value. If it is a function or a class, that becomes `options.symbol`. */
export function visitInitializer(
  walk: JsWalk,
  initial: SyntaxNode,
  options: FunctionOptions & { symbol: number },
): Expression {
  const held = unwrapped(initial);
  const { symbol, expected } = options;
  return walk.facts.inSymbol(symbol, () => {
    if (held.type === 'class' && symbol >= 0) return classValue(walk, held, symbol);
    if (!isFunction(held)) return walk.visit(initial, expected);
    // In `((x) => …) as Handler`, the cast gives the parameters their types.
    const cast = initial.type.endsWith('_expression') && initial.id !== held.id ? initial.children[1] : undefined;
    const castType = cast && typeOf(walk, cast);
    const value = functionValue(walk, held, { ...options, expected: castType ?? expected });
    return castType && initial.type === 'as_expression' ? castType : value;
  });
}

/** The span to show as a declaration's signature. It ends before a function's body, or before a long value. */
export function headBeforeValue(node: SyntaxNode, start: number, value: SyntaxNode | undefined): SymbolDraft['head'] {
  const held = value && unwrapped(value);
  const isLong = held && held.end - held.start > MAX_SHOWN_VALUE_LENGTH;
  return headOf({ start, end: node.end }, held?.field('body') ?? (isLong ? held : undefined));
}

function declareVariables(node: SyntaxNode, walk: JsWalk): void {
  const declarators = node.childrenOf('variable_declarator');
  const statement = statementOf(node);
  const { facts } = walk;
  // `var` belongs to the enclosing function, and the others to their block (ECMAScript, "Variable Statement").
  const scope =
    node.type === 'variable_declaration' && facts.scope !== walk.state.topScope ? facts.scope.owner : facts.scope;
  for (const declarator of declarators) {
    new VariableDeclarator(walk, declarator, statement, declarators.length === 1 ? statement : declarator).declareIn(
      scope,
    );
  }
}

/**
 * One `name = value` of a declaration. `span` is what its symbol covers: the whole statement, if it is the only one.
 */
class VariableDeclarator {
  private readonly initial: SyntaxNode | undefined;
  /** The variables of a file or namespace are symbols. A local one is a symbol only if it holds a function or class. */
  private readonly isTopLevel: boolean;

  constructor(
    private readonly walk: JsWalk,
    private readonly node: SyntaxNode,
    private readonly statement: SyntaxNode,
    private readonly span: SyntaxNode,
  ) {
    this.initial = node.field('value');
    this.isTopLevel = walk.facts.scope === walk.state.topScope;
  }

  declareIn(scope: Scope): void {
    const { walk, node, initial } = this;
    const pattern = node.field('name');
    const isRequireCall = initial !== undefined && isRequire(initial);
    const isListed = (this.isTopLevel || isInStoreSetup(walk, this.statement)) && !isRequireCall;
    const kind = symbolKindOfValue(initial, 'function') ?? (isListed ? 'variable' : undefined);
    const symbol = pattern?.type === 'identifier' && kind ? walk.facts.symbol(this.draft(pattern, kind)) : -1;
    const declared = walk.facts.inSymbol(symbol, () => this.declaredType());
    const receiver = kind === 'function' ? constructorReceiver(walk, pattern) : undefined;
    // What a store's setup runs at once concerns every user of the store, so those sites stay with the store.
    const holder = kind === 'variable' && !this.isTopLevel && !wrapsFunction(initial) ? -1 : symbol;
    const given = initial ? visitInitializer(walk, initial, { symbol: holder, expected: declared, receiver }) : NOTHING;
    if (pattern?.type === 'identifier' && (given.op === 'shape' || given.op === 'function'))
      given.name ||= pattern.text;
    if (pattern && declared) noteFunction(walk, pattern, given, declared);

    // A JSDoc type may not resolve, so in JavaScript the initialiser's value is kept as a fallback.
    const typed = declared && !walk.state.isTypeScript ? make('known', declared, given) : (declared ?? given);
    // The type of a schema says nothing of the members that are added to it.
    const value = given.op === 'schema' ? given : typed;
    const isTyped = declared !== undefined || (walk.state.isTypeScript && given !== NOTHING);
    destructure(walk, pattern, value, (name, part, isMember, keys) => {
      // A second `var x = …` in the same scope only assigns to the first.
      const isRepeat = node.parent?.type === 'variable_declaration' && scope.declarations.has(name.text) && symbol < 0;
      if (isRepeat && !walk.state.isTypeScript) return initial && walk.facts.assign(name.text, part, node);
      // `const { a } = object` and `const a = require('x')` only give another name to something, as an import does.
      const isAlias = isMember || (isRequireCall && name.id === pattern?.id);
      const symbolOfName =
        name.id === pattern?.id || isAlias || !this.isTopLevel
          ? symbol
          : walk.facts.symbol(this.draft(name, 'variable'));
      // In JavaScript any variable may be a type too, since JSDoc can name a required class or a constructor function.
      const spaces = kind === 'class' || !walk.state.isTypeScript ? BOTH_SPACES : Flag.Value;
      const isComputed = isAlias && this.isTopLevel && !isRequireCall;
      const flags = spaces | (isAlias ? Flag.Alias : 0) | (isComputed ? Flag.Computed : 0);
      const options = {
        symbol: symbolOfName,
        isTyped,
        flags,
        initial: isRequireCall && isAlias && keys.length === 0 ? undefined : initial,
        keys,
      };
      walk.facts.within({ scope }, () => declareName(walk, this.statement, name.text, part, options));
    });
  }

  /** The annotated or JSDoc type, if there is one. `declare const x;` has an unknown type. */
  private declaredType(): Expression | undefined {
    const annotation = this.node.field('type');
    if (annotation) return this.walk.visit(annotation);
    if (this.walk.state.isTypeScript)
      return this.initial || this.statement.type !== 'ambient_declaration' ? undefined : UNKNOWN;
    return new DocTypes(this.walk, this.walk.facts.symbols.commentsAbove(this.span), this.node).variable();
  }

  private draft(name: SyntaxNode, kind: SymbolKind): SymbolDraft {
    const { walk, span } = this;
    return {
      ...basicDraft(walk.facts, kind, name, span),
      head: headBeforeValue(this.node, span.start, this.initial),
      exported: exportedAs(walk, this.statement, name.text) !== undefined,
      modifiers: modifiersAround(this.node.parent!),
    };
  }
}

/** Whether a value is a call whose first argument is a function, as `computed(() => …)` is. */
function wrapsFunction(value: SyntaxNode | undefined): boolean {
  const first = value?.field('arguments')?.children[0];
  return first !== undefined && isFunction(first);
}

/** `require('x')` or `require('x').y`. */
function isRequire(node: SyntaxNode): boolean {
  const call = node.type === 'member_expression' ? node.field('object') : node;
  return call?.type === 'call_expression' && call.field('function')?.text === 'require';
}
