// Selects a part of the call graph that is small enough to show: the calls near a starting point, or the busiest ones.
import { isCall } from '../edge-types';
import type { Graph } from '../graph';
import type { Direction, Link } from '../model';
import { isCallable } from '../symbol-kinds';
import type { CallEdge } from './call-edge';
import { pathsToEffects } from './call-paths';
import { linksWithOverrides } from './dispatch';
import { isProduction } from './file-selection';
import { ancestorsOf, membersOf } from './nesting';
import { linksAt, sourceOf, symbolAt, targetOf, wholeFile, type GraphNode } from './nodes';

export interface CallGraph {
  nodes: GraphNode[];
  /** The calls that first reach each node come first, in the order of `nodes`. */
  calls: CallEdge[];
  /** How many nodes there are, shown or not. */
  total: number;
  totalCalls: number;
}

export interface CallGraphBounds {
  /** The most nodes to return. */
  mostNodes: number;
  /** Whether a file's nodes may be shown. The search does not pass through the others. */
  accepts: (file: string) => boolean;
}

/**
 * Searches breadth first. At each distance, resolved calls come before possible ones, and production code first. The
 * paths to a request or a store come before all of those.
 */
export function callsAround(
  graph: Graph,
  starts: readonly GraphNode[],
  direction: Direction,
  depth: number,
  bounds: CallGraphBounds,
): CallGraph {
  const farEnd = (call: CallEdge): GraphNode => (direction === 'outgoing' ? call.to : call.from);
  const reached = new Map(starts.map((node) => [node.id, node]));
  // The nodes that were first reached through a possible call.
  const doubtful = new Set<string>();
  const isDoubtful = (call: CallEdge): boolean =>
    call.confidence === 'possible' || doubtful.has((direction === 'outgoing' ? call.from : call.to).id);
  const rank = (call: CallEdge): number =>
    4 * Number(isDoubtful(call)) + 2 * Number(!isProduction(graph, farEnd(call).file)) + Number(call.type === 'uses');
  const [firstReaching, others]: [CallEdge[], CallEdge[]] = [[], []];
  let frontier = [...starts];
  for (let distance = 0; distance < depth && frontier.length > 0; distance++) {
    const calls = frontier
      .flatMap((node) => callsAt(graph, node, direction))
      .filter((call) => bounds.accepts(farEnd(call).file));
    frontier = [];
    for (const call of calls.sort((a, b) => rank(a) - rank(b))) {
      const node = farEnd(call);
      (reached.has(node.id) ? others : firstReaching).push(call);
      if (reached.has(node.id)) continue;
      reached.set(node.id, node);
      frontier.push(node);
      if (isDoubtful(call)) doubtful.add(node.id);
    }
  }
  const paths = direction === 'outgoing' ? pathsToEffects(graph, starts, [...firstReaching, ...others]) : [];
  const ordered = [...paths, ...firstReaching];
  // A file or a class has many roots. Each waits for its first call, or they would fill an answer without any edge.
  const ends = ordered.flatMap(({ from, to }) => (direction === 'outgoing' ? [from, to] : [to, from]));
  const nodes = new Map([...starts.slice(0, 1), ...ends, ...starts].map((node) => [node.id, node]));
  return limitNodes([...nodes.values()], [...new Set([...ordered, ...others])], bounds.mostNodes);
}

/** The calls among these files, those between the best connected nodes first. Functions without calls come last. */
export function busiestCalls(graph: Graph, among: readonly string[], mostNodes: number): CallGraph {
  const files = new Set(among);
  const links = [...files].flatMap((file) => graph.links(file, 'outgoing'));
  const calls = mergeLinks(links.filter(({ type, targetFile }) => type === 'calls' && files.has(targetFile)));
  const degrees = new Map<string, number>();
  for (const { from, to } of calls) for (const { id } of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
  // A call weighs as much as its less connected end, so that a popular helper does not pull in all its callers.
  const weight = ({ from, to }: CallEdge): number =>
    from.id === to.id ? 0 : Math.min(degrees.get(from.id)!, degrees.get(to.id)!);

  const nodes = new Map<string, GraphNode>();
  const [firstReaching, others]: [CallEdge[], CallEdge[]] = [[], []];
  for (const call of calls.sort((a, b) => weight(b) - weight(a))) {
    (nodes.has(call.from.id) && nodes.has(call.to.id) ? others : firstReaching).push(call);
    nodes.set(call.from.id, call.from).set(call.to.id, call.to);
  }
  for (const file of files) for (const each of graph.symbolsIn(file).filter(isCallable)) nodes.set(each.id, each);
  return limitNodes([...nodes.values()], [...firstReaching, ...others], mostNodes);
}

/** The calls from or to a node, including those through overrides and those of `usesOfNestedFunctions`. */
export function callsAt(graph: Graph, node: GraphNode, direction: Direction): CallEdge[] {
  const runs = (link: Link): boolean => {
    const target = link.type === 'uses' ? symbolAt(graph, targetOf(link)) : undefined;
    if (link.type === 'requests') return !link.isDeferred;
    return isCall(link.type) || (target !== undefined && isCallable(target));
  };
  return [
    ...mergeLinks(linksWithOverrides(graph, node, direction).filter(runs)),
    ...usesOfNestedFunctions(graph, node, direction),
  ];
}

/** The roots of a call graph: a function itself, a type with its methods, or a file with its outermost functions. */
export function callGraphRootsOf(graph: Graph, node: GraphNode): GraphNode[] {
  const symbol = symbolAt(graph, node);
  if (symbol && isCallable(symbol)) return [symbol];
  if (symbol) return [symbol, ...membersOf(graph, symbol).filter(isCallable)];
  const outermost = graph
    .symbolsIn(node.file)
    .filter((each) => isCallable(each) && !ancestorsOf(graph, each).some(isCallable));
  return [wholeFile(node.file), ...outermost];
}

/** Joins a nested function to the function around it with a `uses` edge, if no reference joins them already. */
function usesOfNestedFunctions(graph: Graph, node: GraphNode, direction: Direction): CallEdge[] {
  const symbol = symbolAt(graph, node);
  if (!symbol || !isCallable(symbol)) return [];
  const inner = direction === 'incoming' ? [symbol] : membersOf(graph, symbol).filter(isCallable);
  return inner.flatMap((nested) => {
    const enclosing = ancestorsOf(graph, nested)[0];
    if (
      !enclosing ||
      !isCallable(enclosing) ||
      linksAt(graph, enclosing, 'outgoing').some(({ target }) => target === nested.id)
    )
      return [];
    return { from: enclosing, to: nested, type: 'uses', confidence: 'resolved', line: nested.lineStart, count: 1 };
  });
}

/** Makes one edge for each pair of nodes. A resolved call is preferred, then a resolved use, then a possible edge. */
function mergeLinks(links: readonly Link[]): CallEdge[] {
  const rank = (call: CallEdge): number => 2 * Number(call.confidence === 'possible') + Number(call.type === 'uses');
  const calls = new Map<string, CallEdge>();
  for (const link of links) {
    const { confidence, line, count } = link;
    const call: CallEdge = {
      from: sourceOf(link),
      to: targetOf(link),
      type: isCall(link.type) ? link.type : 'uses',
      confidence,
      line,
      count,
    };
    const key = `${link.source}\0${link.target}`;
    const known = calls.get(key);
    if (!known || rank(call) < rank(known)) calls.set(key, call);
    else if (rank(call) === rank(known))
      Object.assign(known, { count: known.count + count, line: Math.min(known.line, line) });
  }
  return [...calls.values()];
}

function limitNodes(all: GraphNode[], calls: CallEdge[], mostNodes: number): CallGraph {
  const nodes = all.slice(0, mostNodes);
  const shown = new Set(nodes.map(({ id }) => id));
  return {
    nodes,
    calls: calls.filter(({ from, to }) => shown.has(from.id) && shown.has(to.id)),
    total: all.length,
    totalCalls: calls.length,
  };
}
