// Finds the functions in a syntax tree that are measured by themselves, and the symbols that they belong to.
import { countLeading } from '../../base/sorted';
import { isDeclaredFunction } from '../../graph/symbol-kinds';
import type { RoleTree } from '../../languages/roles';
import type { SymbolFact } from '../../syntax/symbols';

/** A named function, or a callback that does not count as a part of one. */
export interface RoutineNode {
  node: number;
  /** The index of the routine's symbol. For a callback it is the index of the enclosing symbol, or -1. */
  symbol: number;
  isNamed: boolean;
}

/** Lists the named functions, and the callbacks outside all of them, in the order of the text. */
export function routineNodes(tree: RoleTree, symbols: readonly SymbolFact[]): RoutineNode[] {
  const symbolAt = symbolFinder(symbols);
  const routines: RoutineNode[] = [];
  const claimed = new Map<number, RoutineNode>();
  const signatures = new Set<RoutineNode>();
  // The first node after all the named functions that were seen so far.
  let namedUntil = 0;
  for (let node = 0; node < tree.tree.size; node++) {
    const role = tree.role(node);
    if (role === 'decorator') node = tree.after(node) - 1;
    if (role !== 'function' && role !== 'lambda') continue;
    const symbol = symbolAt(tree.tree.starts[node]!, tree.tree.ends[node]);
    // The first function in a symbol is the symbol itself, and those inside it are callbacks. One that follows it is the
    // implementation, for which the first was only the signature of an overload.
    const earlier = claimed.get(symbol);
    const isNext = !earlier || (role === 'function' && node >= tree.after(earlier.node));
    const routine = { node, symbol, isNamed: symbol >= 0 && isDeclaredFunction(symbols[symbol]!) && isNext };
    if (routine.isNamed || node >= namedUntil) routines.push(routine);
    if (!routine.isNamed) continue;
    if (earlier) signatures.add(earlier);
    claimed.set(symbol, routine);
    namedUntil = Math.max(namedUntil, tree.after(node));
  }
  return routines.filter((routine) => !signatures.has(routine));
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
