// What a rename has to allow for if the symbol's file is loaded whole, as by a glob. The loader may take the export by
// its name in ways that resolution does not follow, and expects that name of each file that it loads.
import type { Gap } from '../../graph/gaps/gap';
import type { Graph } from '../../graph/graph';
import type { GraphSymbol, Link } from '../../graph/model';
import { linksAt } from '../../graph/queries/nodes';

/** The files that load the symbols, and those that import such a file. */
export function loadersOf(graph: Graph, group: readonly GraphSymbol[]): Set<string> {
  const loaders = [...new Set(group.flatMap((each) => loadsByName(graph, each)).map(({ sourceFile }) => sourceFile))];
  return new Set([
    ...loaders,
    ...loaders.flatMap((file) => graph.fileLinks(file, 'incoming').map((link) => link.file)),
  ]);
}

/** The exports of the same name that the same code loads. */
export function loadedWith(graph: Graph, symbol: GraphSymbol, namesakes: readonly GraphSymbol[]): GraphSymbol[] {
  const sources = new Set(loadsByName(graph, symbol).map(({ source }) => source));
  const isLoadedToo = (other: GraphSymbol): boolean =>
    linksAt(graph, other, 'incoming').some(({ type, source }) => type === 'loads' && sources.has(source));
  return sources.size > 0 ? namesakes.filter((other) => other.parent < 0 && isLoadedToo(other)) : [];
}

/** If no other file names a loaded export, then whatever the module is handed to presumably does. */
export function gapsOfLoads(graph: Graph, group: readonly GraphSymbol[]): Gap[] {
  const isNamedElsewhere = (symbol: GraphSymbol): boolean =>
    linksAt(graph, symbol, 'incoming').some(({ type, sourceFile }) => type !== 'loads' && sourceFile !== symbol.file);
  const [load] = group.some(isNamedElsewhere) ? [] : loadsByName(graph, group[0]!);
  if (!load) return [];
  const message = `${group[0]!.file} is loaded whole here, and what it is handed to may use ${group[0]!.name} by its name.`;
  return [{ kind: 'outside_caller', message, file: load.sourceFile, line: load.line }];
}

/** The name of a default export is no concern of a loader. */
function loadsByName(graph: Graph, symbol: GraphSymbol): Link[] {
  const loads = symbol.parent < 0 ? linksAt(graph, symbol, 'incoming').filter(({ type }) => type === 'loads') : [];
  return loads.length > 0 && graph.hasExport(symbol.file, symbol.name) ? loads : [];
}
