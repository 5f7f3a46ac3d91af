// Finds the functions in a syntax tree that are measured by themselves, and the symbols that they belong to.
import { countLeading } from '../../base/sorted';
import { isDeclaredFunction } from '../../graph/symbol-kinds';
import type { RoleTree } from '../../languages/roles';
import type { SymbolFact } from '../../syntax/symbols';

/** A named function, or a callback outside all named functions. A callback inside one counts as part of it. */
export interface RoutineNode {
  node: number;
  /** The index of the routine's symbol. For a callback it is the index of the enclosing symbol, or -1. */
  symbol: number;
  isNamed: boolean;
}

/** Lists the routines in the order of the text, so each comes before those inside it. */
export function routineNodes(tree: RoleTree, symbols: readonly SymbolFact[]): RoutineNode[] {
  const symbolAt = symbolFinder(symbols);
  const routines: RoutineNode[] = [];
  const claimed = new Set<number>();
  // The first node after all the named functions that were seen so far.
  let namedUntil = 0;
  for (let node = 0; node < tree.tree.size; node++) {
    const role = tree.role(node);
    if (role === 'decorator') node = tree.after(node) - 1;
    if (role !== 'function' && role !== 'lambda') continue;
    const symbol = symbolAt(tree.tree.starts[node]!, tree.tree.ends[node]);
    // Only the first function in a symbol is the symbol itself. Later ones are callbacks inside it.
    const isNamed = symbol >= 0 && isDeclaredFunction(symbols[symbol]!) && !claimed.has(symbol);
    if (isNamed || node >= namedUntil) routines.push({ node, symbol, isNamed });
    if (!isNamed) continue;
    claimed.add(symbol);
    namedUntil = Math.max(namedUntil, tree.after(node));
  }
  return routines;
}

/** Returns a function that finds the index of the innermost symbol around a range of the text, or -1. */
export function symbolFinder(symbols: readonly SymbolFact[]): (start: number, end?: number) => number {
  const order = [...symbols.keys()].sort((a, b) => symbols[a]!.start - symbols[b]!.start || a - b);
  // A symbol's `parent` is its owner, which need not enclose its text (as with a Go method), so nesting is computed
  // here.
  const enclosing = new Int32Array(symbols.length);
  const innermostReaching = (from: number, end: number): number => {
    let index = from;
    while (index >= 0 && symbols[index]!.end < end) index = enclosing[index]!;
    return index;
  };
  order.forEach(
    (index, position) => (enclosing[index] = innermostReaching(order[position - 1] ?? -1, symbols[index]!.start + 1)),
  );
  return (start, end = start + 1) => {
    const started = countLeading(order.length, (position) => symbols[order[position]!]!.start <= start);
    return innermostReaching(order[started - 1] ?? -1, end);
  };
}
