// Tests whether a symbol's kind is one that can be called, or one that declares a type.
import { hasModifier, Modifier } from '../syntax/modifiers';
import type { GraphSymbol } from './model';

const CALLABLE_KINDS = new Set(['function', 'method', 'constructor']);

const TYPE_KINDS = new Set(['class', 'interface', 'enum', 'type']);

export function isCallable({ kind }: Pick<GraphSymbol, 'kind'>): boolean {
  return CALLABLE_KINDS.has(kind);
}

/** Whether the symbol is a function with parameters and a body. A component that is a whole file has neither. */
export function isDeclaredFunction(symbol: Pick<GraphSymbol, 'kind' | 'modifiers'>): boolean {
  return isCallable(symbol) && !hasModifier(symbol, Modifier.FileComponent);
}

export function isType({ kind }: GraphSymbol): boolean {
  return TYPE_KINDS.has(kind);
}
