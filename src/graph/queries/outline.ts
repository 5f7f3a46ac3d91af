// How symbols hold each other, and each one's links. The indexes live as long as the graph's own lists do.
import type { Conventions } from '../../languages/conventions';
import { languageOf } from '../../languages/registry';
import { folderOf, isWithin } from '../../workspace/paths';
import type { SourceKind } from '../../workspace/source-kind';
import type { Graph } from '../graph';
import type { Direction, GraphSymbol, Link } from '../model';

/** A symbol, or a file's top-level code, whose id is the file's path. */
export interface Place {
  id: string;
  file: string;
}

/** The links from a type to all that it has its members from. */
export const INHERITANCE = ['extends', 'implements'] as const;

const CALLABLE_KINDS = new Set(['function', 'method', 'constructor']);
const TYPE_KINDS = new Set(['class', 'interface', 'enum', 'type']);

const symbolsById = indexBy<GraphSymbol>(({ id }) => id);
const symbolsByQualifier = indexBy<GraphSymbol>(qualifierOf);
const linksByEnd = { incoming: indexBy<Link>(({ target }) => target), outgoing: indexBy<Link>(({ source }) => source) };

export function isCallable({ kind }: Pick<GraphSymbol, 'kind'>): boolean {
  return CALLABLE_KINDS.has(kind);
}

export function isType({ kind }: GraphSymbol): boolean {
  return TYPE_KINDS.has(kind);
}

export function wholeFile(file: string): Place {
  return { id: file, file };
}

export function sourceOf({ source, sourceFile }: Link): Place {
  return { id: source, file: sourceFile };
}

export function targetOf({ target, targetFile }: Link): Place {
  return { id: target, file: targetFile };
}

export function symbolAt(graph: Graph, { id, file }: Place): GraphSymbol | undefined {
  return symbolsById(graph.symbolsIn(file), id)[0];
}

export function linksAt(graph: Graph, { id, file }: Place, direction: Direction): readonly Link[] {
  return linksByEnd[direction](graph.links(file, direction), id);
}

/** The links to what a file exports or, as a Python package does, passes on by importing it. */
export function offersOf(graph: Graph, file: string): Link[] {
  const passesOn = conventionsFor(file).isPackageFile?.(file);
  return linksAt(graph, wholeFile(file), 'outgoing').filter(
    ({ type }) => type === 'exports' || (type === 'imports_name' && passesOn),
  );
}

export function conventionsFor(file: string): Conventions {
  return languageOf(file)?.conventions ?? {};
}

export function isProduction(graph: Graph, file: string): boolean {
  return graph.file(file)?.sourceKind === 'production';
}

/** That of its file, except for the tests that Rust keeps in production files. */
export function sourceKindAt(graph: Graph, place: Place): SourceKind | undefined {
  const { isInlineTest } = conventionsFor(place.file);
  const symbol = isInlineTest && symbolAt(graph, place);
  return symbol && [symbol, ...ancestorsOf(graph, symbol)].some(isInlineTest)
    ? 'test'
    : graph.file(place.file)?.sourceKind;
}

/** What an overview is about: the production code among these files, or all of them if there is none. */
export function mainFiles(graph: Graph, files: Iterable<string>): string[] {
  const all = [...files];
  const production = all.filter((file) => isProduction(graph, file));
  return production.length > 0 ? production : all;
}

export function filesWithin(graph: Graph, folder: string): string[] {
  return graph.files().flatMap(({ path }) => (isWithin(folder, path) ? path : []));
}

/** The symbols whose text holds this one, innermost first. */
export function ancestorsOf(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const symbols = graph.symbolsIn(symbol.file);
  const ancestors: GraphSymbol[] = [];
  for (let parent = symbols[symbol.parent]; parent; parent = symbols[parent.parent]) ancestors.push(parent);
  return ancestors;
}

/** Whether it is declared inside a function, where no other file can name it. */
export function isLocal(graph: Graph, symbol: GraphSymbol): boolean {
  return symbol.kind !== 'field' && ancestorsOf(graph, symbol).some(isCallable);
}

/** What a symbol is a member of. Go, Rust and C++ declare members apart from their type, usually in its folder. */
export function ownerOf(graph: Graph, symbol: GraphSymbol): GraphSymbol | undefined {
  const parent = graph.symbolsIn(symbol.file)[symbol.parent];
  const qualifier = qualifierOf(symbol);
  if (qualifier === (parent?.qualifiedName ?? '')) return parent;
  const namesakes = graph
    .symbolsNamed(qualifier.slice(qualifier.lastIndexOf('.') + 1))
    .filter((each) => each.qualifiedName === qualifier && folderOf(each.file) === folderOf(symbol.file));
  return namesakes.find(({ file }) => file === symbol.file) ?? namesakes[0] ?? parent;
}

/** A symbol's own members and nested functions, with the methods that its folder declares for it elsewhere. */
export function membersOf(graph: Graph, owner: GraphSymbol): GraphSymbol[] {
  const symbols = graph.symbolsIn(owner.file);
  // A method that is declared apart names its type, and so has a link to it.
  const users = new Set(isType(owner) ? linksAt(graph, owner, 'incoming').map(({ sourceFile }) => sourceFile) : []);
  const files = new Set([owner.file, ...[...users].filter((file) => folderOf(file) === folderOf(owner.file))]);
  return [...files]
    .flatMap((file) => symbolsByQualifier(graph.symbolsIn(file), owner.qualifiedName))
    .filter((each) => (each.file === owner.file && symbols[each.parent] === owner) || ownerOf(graph, each) === owner);
}

/** A type with its bases, or with the types that extend it, at any remove. */
export function hierarchyOf(
  graph: Graph,
  start: GraphSymbol,
  direction: Direction,
  through: readonly Link['type'][] = ['extends'],
): GraphSymbol[] {
  const types = new Set([start]);
  for (const type of types) {
    for (const link of linksAt(graph, type, direction)) {
      const end = direction === 'incoming' ? sourceOf(link) : targetOf(link);
      const next = through.includes(link.type) && symbolAt(graph, end);
      if (next) types.add(next);
    }
  }
  return [...types];
}

/** A symbol with all that it holds, at any depth. */
export function withContents(graph: Graph, symbol: GraphSymbol): GraphSymbol[] {
  const all = new Set([symbol]);
  for (const each of all) for (const member of membersOf(graph, each)) all.add(member);
  return [...all];
}

/** How people would name a place: a qualified name, or a file's path. */
export function nameOf(graph: Graph, place: Place): string {
  return symbolAt(graph, place)?.qualifiedName ?? place.file;
}

/** Makes a function of the graph that is computed once for each of its states. */
export function perRevision<T>(compute: (graph: Graph) => T): (graph: Graph) => T {
  const results = new WeakMap<Graph, { revision: number; value: T }>();
  return (graph) => {
    let result = results.get(graph);
    if (result?.revision !== graph.revision) {
      results.set(graph, (result = { revision: graph.revision, value: compute(graph) }));
    }
    return result.value;
  };
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function indexBy<T>(keyOf: (item: T) => string): (list: readonly T[], key: string) => readonly T[] {
  const indexes = new WeakMap<readonly T[], Map<string, T[]>>();
  return (list, key) => {
    let index = indexes.get(list);
    if (!index) indexes.set(list, (index = groupBy(list, keyOf)));
    return index.get(key) ?? [];
  };
}

export function qualifierOf({ name, qualifiedName }: Pick<GraphSymbol, 'name' | 'qualifiedName'>): string {
  return qualifiedName.slice(0, Math.max(0, qualifiedName.length - name.length - 1));
}
