// Chooses the paths that a call graph shows first: those to a request, a database or a client's store. A page reaches
// dozens of components before any of these, so a graph that is cut short by distance alone would never show them.
//
// The cheapest paths come first. A call costs more the more callers its target has, so a page's own query comes before
// the login check that all pages share. A path to a request's handler goes on to that handler's cheapest store.
import { groupBy } from '../../base/collections';
import type { OutsideEffect } from '../../frameworks/outside-effects';
import { isCall } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { isCallable } from '../symbol-kinds';
import type { CallEdge } from './call-edge';
import { linksAt, symbolAt, type GraphNode } from './nodes';
import { effectFinder } from './outside-effects';

/** No further path is begun once the paths have this many calls. A default answer has room for fewer. */
const MOST_CALLS = 20;
/** How many nodes one search looks at. Each may need its file's calls evaluated. */
const MOST_VISITED = 150;
const COST_OF_DOUBT = 3;
/** A function that sends requests for this many callers is a client's core, and its callers say what is requested. */
const CALLERS_OF_SHARED_CLIENT = 5;

interface CallPath {
  end: GraphNode;
  calls: CallEdge[];
}

/** The calls of those paths, among the given calls. Each begins at one of `starts` or at the end of an earlier one. */
export function pathsToEffects(graph: Graph, starts: readonly GraphNode[], among: readonly CallEdge[]): CallEdge[] {
  const leaving = groupBy(among, ({ from }) => from.id);
  const effectOf = effectFinder(graph);
  const isRequest = ({ type }: CallEdge): boolean => type === 'requests';
  const kept = new Set<CallEdge>();
  const behindRequests: CallEdge[] = [];
  for (const { end, calls } of cheapestPaths(graph, starts, leaving, (call) => !isRequest(call))) {
    if (kept.size >= MOST_CALLS) break;
    const requests = (leaving.get(end.id) ?? []).filter(isRequest);
    const effect = effectOf(end) ?? (callsSharedClient(graph, end, leaving, effectOf) ? 'request' : undefined);
    if (requests.length === 0 && (!effect || repeatsEffect(calls, effect, kept, effectOf))) continue;
    for (const call of calls) kept.add(call);
    for (const request of requests) {
      const { nearest, others } = pathsToStores(graph, request.to, leaving, effectOf);
      for (const call of [request, ...nearest]) kept.add(call);
      behindRequests.push(...others);
    }
  }
  return [...new Set([...kept, ...behindRequests])];
}

type CallsByCaller = ReadonlyMap<string, CallEdge[]>;
type EffectOf = (node: GraphNode) => OutsideEffect | undefined;

/**
 * The cheapest path from a handler to a store, and then those to the other stores that it calls directly. If no store is
 * known, any function that it calls may lead to one, though that is no reason to put it before another request.
 */
function pathsToStores(
  graph: Graph,
  handler: GraphNode,
  leaving: CallsByCaller,
  effectOf: EffectOf,
): { nearest: CallEdge[]; others: CallEdge[] } {
  const isStore = (node: GraphNode): boolean => effectOf(node) === 'store';
  const isFunction = (symbol: GraphSymbol | undefined): boolean => symbol !== undefined && isCallable(symbol);
  const direct = (leaving.get(handler.id) ?? []).filter(({ to }) => isFunction(symbolAt(graph, to)));
  for (const { end, calls } of cheapestPaths(graph, [handler], leaving))
    if (isStore(end)) return { nearest: calls, others: direct.filter(({ to }) => isStore(to)) };
  return { nearest: [], others: direct };
}

/**
 * Whether a path only adds detail: it leads on from a function with the same effect, or to one more of many alike, as
 * from a function that notifies every chat service. What a start calls directly is never a detail.
 */
function repeatsEffect(calls: CallEdge[], effect: OutsideEffect, kept: Set<CallEdge>, effectOf: EffectOf): boolean {
  const inner = calls.slice(1).map(({ from }) => from);
  const alike = [...kept].filter(({ from, to }) => from.id === inner.at(-1)?.id && effectOf(to) === effect);
  return alike.length > 0 || inner.some((node) => effectOf(node) === effect);
}

function callsSharedClient(graph: Graph, node: GraphNode, leaving: CallsByCaller, effectOf: EffectOf): boolean {
  const calleesOf = ({ id }: GraphNode): GraphNode[] => (leaving.get(id) ?? []).map(({ to }) => to);
  return calleesOf(node).some(
    (client) =>
      callerCount(graph, client) >= CALLERS_OF_SHARED_CLIENT &&
      [client, ...calleesOf(client)].some((each) => effectOf(each) === 'request'),
  );
}

/** The cheapest path to each node, in the order of cost: Dijkstra's algorithm, with a list of paths for each cost. */
function* cheapestPaths(
  graph: Graph,
  starts: readonly GraphNode[],
  leaving: CallsByCaller,
  follows: (call: CallEdge) => boolean = () => true,
): Generator<CallPath> {
  const byCost: (CallPath[] | undefined)[] = [starts.map((end) => ({ end, calls: [] }))];
  const visited = new Set<string>();
  for (const [cost, paths = []] of byCost.entries()) {
    for (const path of paths) {
      if (visited.has(path.end.id)) continue;
      if (visited.add(path.end.id).size > starts.length + MOST_VISITED) return;
      yield path;
      for (const call of (leaving.get(path.end.id) ?? []).filter(follows))
        (byCost[cost + costOf(graph, call)] ??= []).push({ end: call.to, calls: [...path.calls, call] });
    }
  }
}

function costOf(graph: Graph, { to, confidence }: CallEdge): number {
  const sharing = Math.floor(Math.log2(Math.max(1, callerCount(graph, to))));
  return 1 + sharing + (confidence === 'possible' ? COST_OF_DOUBT : 0);
}

function callerCount(graph: Graph, node: GraphNode): number {
  return linksAt(graph, node, 'incoming').filter(({ type }) => isCall(type)).length;
}
