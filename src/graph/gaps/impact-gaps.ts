// Finds what a blast radius may be missing: the users of the edited and affected code that the graph has no edge for.
import { conventionsFor } from '../../frameworks/registry';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { sourceKindAt } from '../queries/file-selection';
import { isLocal, ownerOf } from '../queries/nesting';
import { linksAt, symbolAt, wholeFile, type GraphNode } from '../queries/nodes';
import { routesOf } from '../queries/routes';
import { gapOfComputedName } from './computed-names';
import { gapOfUnparsedFile, gapsOfNamedFile, namesOfFile } from './file-gaps';
import { MOST_GAPS, type Gap } from './gap';
import { mayBeHook, outsideCallerOf } from './outside-callers';
import { gapsOfHandler, gapsOfInlineHandlers } from './request-gaps';
import { gapsOfUnsearchable, gapsOfUses, mentionSearchFor } from './symbol-gaps';
import { unknownUsesOf } from './unknown-uses';

export interface ImpactScope {
  /** Every changed file, in the graph or not. */
  files: readonly string[];
  /** The nodes whose own text has changed. */
  edited: readonly GraphNode[];
  /** The nodes that the change is known to affect. Their unseen users would be affected too. */
  affected: readonly GraphNode[];
}

/**
 * Stops as soon as there are more gaps than an answer lists, since a change may affect every symbol in the workspace.
 */
export function gapsOfImpact(graph: Graph, scope: ImpactScope): Gap[] {
  const gaps: Gap[] = [];
  for (const gap of gapsInOrder(graph, scope)) if (gaps.push(gap) > MOST_GAPS) break;
  return gaps;
}

function* gapsInOrder(graph: Graph, { files, edited, affected }: ImpactScope): Generator<Gap> {
  yield* files.flatMap((file) => gapOfUnparsedFile(graph, file) ?? []);
  const [symbols, affectedSymbols] = [symbolsAmong(graph, edited), symbolsAmong(graph, affected)];
  // A node whose id is its file's path is the file's top-level code.
  const wholeFiles = edited.flatMap(({ id, file }) =>
    id === file && graph.file(file)?.sourceKind !== 'test' ? file : [],
  );
  const search = mentionSearchFor(graph, [...symbols, ...affectedSymbols], wholeFiles.flatMap(namesOfFile));
  for (const symbol of symbols) {
    yield* gapsOfCallers(graph, symbol);
    yield* gapsOfUses(graph, symbol.qualifiedName, search.of(symbol), unknownUsesOf(graph, symbol));
    yield* gapOfComputedName(graph, symbol, search);
  }
  for (const file of wholeFiles)
    yield* [...gapsOfNamedFile(graph, file, search), ...gapsOfHandler(graph, wholeFile(file))];
  yield* gapsOfUnsearchable(
    graph,
    edited.map(({ file }) => file),
  );
  // The symbols that are only affected come last, so that their gaps are the first to be cut.
  for (const symbol of affectedSymbols) {
    yield* gapsOfCallers(graph, symbol);
    yield* gapsOfUses(graph, `${symbol.qualifiedName} is affected, and`, search.of(symbol), []);
  }
}

/** Leaves out tests, and local symbols unless a decorator may have registered them. */
function symbolsAmong(graph: Graph, nodes: readonly GraphNode[]): GraphSymbol[] {
  return nodes
    .flatMap((node) => symbolAt(graph, node) ?? [])
    .filter((symbol) => sourceKindAt(graph, symbol) !== 'test' && !(isLocal(graph, symbol) && !symbol.decorators));
}

/**
 * Reports an outside caller of the symbol, with these exceptions. The traversal already goes from a method that the
 * language calls, such as `toString`, to the code that constructs its class, from a handler to its requests, from
 * middleware to the handlers behind it, and from a hook to the class that it runs with. And no code depends on `main`.
 */
function gapsOfCallers(graph: Graph, symbol: GraphSymbol): Gap[] {
  if (routesOf(graph, symbol.id).length > 0) return gapsOfHandler(graph, symbol);
  const { isCalledImplicitly, isMain } = conventionsFor(symbol);
  const isProgramStart = /^main$/i.test(symbol.name) && isMain?.(symbol);
  const runsWithOther = linksAt(graph, symbol, 'incoming').some(
    ({ type, source }) =>
      type === 'runs_with' && (source === ownerOf(graph, symbol)?.id || routesOf(graph, source).length > 0),
  );
  const isFollowed = isProgramStart || runsWithOther || (symbol.kind === 'method' && isCalledImplicitly?.(symbol));
  const gap = !isFollowed && mayBeHook(symbol) && outsideCallerOf(graph, symbol);
  return [...(gap ? [gap] : []), ...gapsOfInlineHandlers(graph, symbol)];
}
