// Says which symbol is declared in which: the owner of a member, and the members of a type or function.
import { indexBy } from '../../base/collections';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { folderOf } from '../../workspace/paths';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { holdsPropsOf } from '../props';
import { isDeclaredFunction, isType } from '../symbol-kinds';
import { linksAt } from './nodes';

const symbolsByQualifier = indexBy<GraphSymbol>(qualifierOf);

/** The symbols whose text holds this one, innermost first. */
export function ancestorsOf(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const symbols = graph.symbolsIn(symbol.file);
  const ancestors: GraphSymbol[] = [];
  for (let parent = symbols[symbol.parent]; parent; parent = symbols[parent.parent]) ancestors.push(parent);
  return ancestors;
}

/** Whether a symbol is declared inside a function, where no other file can name it. */
export function isLocal(graph: Graph, symbol: GraphSymbol): boolean {
  return symbol.kind !== 'field' && ancestorsOf(graph, symbol).some(isDeclaredFunction);
}

/**
 * The symbol that this one is a member of. Go, Rust and C++ declare members apart from their type, usually in its
 * folder, so the owner may be in another file.
 */
export function ownerOf(graph: Graph, symbol: GraphSymbol): GraphSymbol | undefined {
  const parent = graph.symbolsIn(symbol.file)[symbol.parent];
  const qualifier = qualifierOf(symbol);
  if (qualifier === (parent?.qualifiedName ?? '')) return parent;
  const namesakes = graph
    .symbolsNamed(qualifier.slice(qualifier.lastIndexOf('.') + 1))
    .filter((each) => each.qualifiedName === qualifier && folderOf(each.file) === folderOf(symbol.file));
  return namesakes.find(({ file }) => file === symbol.file) ?? namesakes[0] ?? parent;
}

/** A symbol's members and nested functions, including methods that other files of its folder declare for it. */
export function membersOf(graph: Graph, owner: GraphSymbol): GraphSymbol[] {
  const symbols = graph.symbolsIn(owner.file);
  // A method that is declared apart names its type, and so has a link to it.
  const users = new Set(isType(owner) ? linksAt(graph, owner, 'incoming').map(({ sourceFile }) => sourceFile) : []);
  const files = new Set([owner.file, ...[...users].filter((file) => folderOf(file) === folderOf(owner.file))]);
  return [...files]
    .flatMap((file) => symbolsByQualifier(graph.symbolsIn(file), owner.qualifiedName))
    .filter((each) => (each.file === owner.file && symbols[each.parent] === owner) || ownerOf(graph, each) === owner);
}

/** The component that a whole file declares, if it is such a file. It is always the file's first symbol. */
export function componentIn(graph: Graph, file: string): GraphSymbol | undefined {
  const [first] = graph.symbolsIn(file);
  return first && hasModifier(first, Modifier.FileComponent) ? first : undefined;
}

/** Lists a symbol, followed by its members at any depth. */
export function withContents(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const all = new Set([symbol]);
  // The set grows while it is iterated.
  for (const each of all) for (const member of membersOf(graph, each)) all.add(member);
  return [...all];
}

/** The qualified name without its last part: `Cart` for `Cart.save`, and the empty string at the top of a file. */
export function qualifierOf({ name, qualifiedName }: Pick<GraphSymbol, 'name' | 'qualifiedName'>): string {
  return qualifiedName.slice(0, Math.max(0, qualifiedName.length - name.length - 1));
}

/** Whether a symbol is a component file's component, or the type that it names for its props. */
export function isPropsType(graph: Graph, type: GraphSymbol): boolean {
  const component = componentIn(graph, type.file);
  return component !== undefined && (type === component || isType(type)) && holdsPropsOf(component, type);
}
