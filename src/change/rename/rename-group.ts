// Finds the rename group of a symbol: the declarations that must keep one name with it, and so are renamed together.
// These are its overrides, the members that it overrides or implements, and the other parts of its own declaration.
import { conventionsFor } from '../../frameworks/registry';
import { isDependency } from '../../graph/edge-types';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, UnknownSite } from '../../graph/model';
import { overriddenBy, overridesOf } from '../../graph/queries/dispatch';
import { componentIn, ownerOf } from '../../graph/queries/nesting';
import { isType } from '../../graph/symbol-kinds';
import { languageOf } from '../../languages/registry';
import { allowsSameNamedMethods } from '../../languages/semantics';
import { hasModifier, Modifier } from '../../syntax/modifiers';
import { loadedWith } from './loaded-exports';
import { siblingsOf, standInsOf } from './related-members';
import { structuralMatchFinder } from './structural-matches';

export interface RenameGroup {
  /** The symbol comes first. Overloads that can be told apart from it are not included. */
  members: GraphSymbol[];
  /** The ids of the declarations that may override or stand in for a member, and that the caller has to confirm. */
  doubtful: Set<string>;
}

/** `chosen` has the symbol first, and then the declarations of the same name that the caller has confirmed. */
export function renameGroupOf(graph: Graph, chosen: readonly GraphSymbol[]): RenameGroup {
  const symbol = chosen[0]!;
  const namesakes = graph.symbolsNamed(symbol.name);
  const byId = new Map(namesakes.map((each) => [each.id, each]));
  const sites = sharedSites(graph, namesakes);
  const group = new Map(chosen.map((each) => [each.id, each]));
  const [structuralMatchesOf, doubtful] = [structuralMatchFinder(graph, namesakes), new Set<string>()];
  // The group grows while it is iterated, so the relatives of each added member are found too.
  for (const member of group.values()) {
    const overrides = [...overriddenBy(graph, member), ...overridesOf(graph, member)];
    const alike = [
      ...overrides.map((each) => ({ symbol: each.symbol, isSure: each.confidence === 'resolved' })),
      ...structuralMatchesOf(member),
      ...siblingsOf(graph, member, namesakes).map((each) => ({ symbol: each, isSure: true })),
      ...loadedWith(graph, member, namesakes).map((each) => ({ symbol: each, isSure: false })),
      ...standInsOf(graph, member, namesakes).map((each) => ({ symbol: each, isSure: false })),
    ];
    for (const each of alike) if (!each.isSure) doubtful.add(each.symbol.id);
    const relatives = [
      ...alike.flatMap((each) => (each.isSure ? each.symbol : [])),
      ...namesakes.filter((each) => isPartOfSameDeclaration(graph, member, each)),
      ...(sites.get(member.id) ?? []).flatMap((id) => byId.get(id) ?? []),
    ];
    for (const each of relatives) if (each.name === symbol.name && !group.has(each.id)) group.set(each.id, each);
  }
  return { members: [...group.values()], doubtful };
}

/**
 * Whether `other` is another part of the same declaration: the setter of a getter, a declaration in a stub, the
 * constructor of a class, or the same symbol for another platform.
 */
export function isPartOfSameDeclaration(graph: Graph, symbol: GraphSymbol, other: GraphSymbol): boolean {
  const { editing, semantics } = languageOf(symbol)!;
  if (other.kind === 'constructor') return isType(symbol) && ownerOf(graph, other)?.id === symbol.id;
  const { runtimeAccess } = conventionsFor(symbol);
  // A pytest fixture overrides any outer fixture of the same name, so they are renamed together. A request that finds no
  // fixture may be served by any of them.
  if (runtimeAccess?.isInjected?.(symbol) && runtimeAccess.isInjected(other)) {
    const isRequest = ({ kind, file }: UnknownSite): boolean =>
      kind === 'use' && graph.file(file)?.sourceKind === 'test';
    return (
      runtimeAccess.sharesInjected?.(symbol.file, other.file) !== false ||
      graph.unknownsNamed(symbol.name).some(isRequest)
    );
  }
  if (other.qualifiedName !== symbol.qualifiedName) return false;
  if (runtimeAccess?.rebinds && other.file === symbol.file) return other.parent === symbol.parent;
  if (other.file !== symbol.file) return editing?.companionFilesOf?.(symbol.file).includes(other.file) ?? false;
  const isMember = symbol.kind === 'method' && other.kind === 'method' && symbol.parent >= 0;
  const isAccessor = (each: GraphSymbol): boolean => hasModifier(each, Modifier.Accessor);
  return (
    isMember &&
    !allowsSameNamedMethods(semantics) &&
    other.parent === symbol.parent &&
    hasModifier(symbol, Modifier.Static) === hasModifier(other, Modifier.Static) &&
    isAccessor(symbol) === isAccessor(other)
  );
}

/**
 * Maps the id of each declaration to the ids of those that some site refers to along with it: declarations that merge,
 * a prototype and its definition, or an embedded type and its field.
 */
function sharedSites(graph: Graph, namesakes: readonly GraphSymbol[]): Map<string, string[]> {
  const shared = new Map<string, string[]>();
  const join = (a: GraphSymbol, b: GraphSymbol): void => {
    shared.set(a.id, [...(shared.get(a.id) ?? []), b.id]).set(b.id, [...(shared.get(b.id) ?? []), a.id]);
  };
  const declaredAt = new Map(namesakes.map((each) => [`${each.nameStart} ${each.file}`, each]));
  const firstAt = new Map<string, GraphSymbol>();
  for (const symbol of namesakes.length > 1 ? namesakes : []) {
    const mayBeOverloaded = allowsSameNamedMethods(languageOf(symbol)?.semantics);
    const joined = new Set<GraphSymbol>([symbol]);
    for (const { file, offset, type } of graph.referencesTo(symbol.id)) {
      if (type === 'overrides' || !isDependency(type)) continue;
      const key = `${offset} ${file} ${symbol.qualifiedName}`;
      const isOverload = (other: GraphSymbol): boolean =>
        mayBeOverloaded && other.key.replace(/#\d+$/, '') !== symbol.key.replace(/#\d+$/, '');
      const first = firstAt.get(key) ?? firstAt.set(key, symbol).get(key)!;
      for (const other of [
        declaredWith(symbol, declaredAt.get(`${offset} ${file}`)),
        isOverload(first) || isOfOtherComponent(graph, symbol, first) ? undefined : first,
      ]) {
        if (other && !joined.has(other)) join(symbol, other);
        if (other) joined.add(other);
      }
    }
  }
  return shared;
}

/** The shorthand `<Card {title} />` names a prop of one component and a variable of another. */
function isOfOtherComponent(graph: Graph, symbol: GraphSymbol, other: GraphSymbol): boolean {
  return (
    symbol.file !== other.file &&
    [symbol, other].some(({ file, parent }) => parent < 0 && componentIn(graph, file)) &&
    symbol.kind === 'variable'
  );
}

/** The variable of a shorthand such as `const { total } = cart` can have another name than the member that it takes. */
function declaredWith(symbol: GraphSymbol, other: GraphSymbol | undefined): GraphSymbol | undefined {
  const isApart = other?.kind === 'variable' && languageOf(other)?.editing?.declaresVariable !== undefined;
  return isApart && !(other.file === symbol.file && other.nameStart === symbol.nameStart) ? undefined : other;
}
