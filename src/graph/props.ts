// Says which declarations are the props of a component that is a whole file.
import { hasModifier, Modifier } from '../syntax/modifiers';
import type { SymbolFact } from '../syntax/symbols';

/** Whether a symbol's members are the component's props: it is the component, or has the name of its props' type. */
export function holdsPropsOf(component: SymbolFact, holder: SymbolFact): boolean {
  return holder === component || holder.name === component.parameterTypes?.[0];
}

/** Whether a member of `owner` is a prop. Without an owner, the symbol must be of the component's file: `export let`. */
export function isPropOf(component: SymbolFact, symbol: SymbolFact, owner: SymbolFact | undefined): boolean {
  if (!owner) return symbol.kind === 'variable' && symbol.exported && !hasModifier(symbol, Modifier.Const);
  return owner === component ? symbol.exported : holdsPropsOf(component, owner);
}
