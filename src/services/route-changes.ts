// Checks what a change does to routes and their clients. A path is composed from facts in many files, so the tables of
// two whole graphs are compared. That costs a copy of the graph, which a workspace without routes is spared.
import type { Breakage } from '../change/verify/broken-references';
import { brokenRequests } from '../change/verify/broken-requests';
import { condenseGaps, type Gap } from '../graph/gaps/gap';
import { gapsOfLostRoutes } from '../graph/gaps/request-gaps';
import type { Graph } from '../graph/graph';
import { requestsIn, servedRoutes } from '../graph/queries/routes';
import type { Route } from '../graph/wiring/routes';
import { withBaseGraph, withEditedGraph, type BaseTexts } from '../index/base-graph';
import { withGraphSnapshot } from '../index/graph-snapshot';
import type { LiveIndex } from '../index/live-index';
import { gapOfDoubt } from './broken-references';

export interface BreakageWithGaps extends Breakage {
  gaps: Gap[];
}

interface RouteCheck extends BreakageWithGaps {
  /** The routes of the earlier graph. */
  routesBefore: Route[];
}

const NOTHING_FOUND: RouteCheck = { broken: [], doubtful: [], gaps: [], routesBefore: [] };

/** Calling this inside `indexer.betweenUpdates` would deadlock. */
export async function checkRoutesSince(index: LiveIndex, base: BaseTexts, signal: AbortSignal): Promise<RouteCheck> {
  if (base.size === 0 || !(await index.indexer.betweenUpdates(() => hasRoutesOrRequests(index.graph))))
    return NOTHING_FOUND;
  return withBaseGraph(
    index,
    base,
    (before) => withGraphSnapshot(index, signal, ({ graph }) => Promise.resolve(compareRoutes(before, graph))),
    signal,
  );
}

/** Checks texts that have yet to be written. Call it inside `indexer.betweenUpdates`. */
export async function checkRoutesOfEdit(
  index: LiveIndex,
  edited: BaseTexts,
  signal: AbortSignal,
): Promise<BreakageWithGaps> {
  if (edited.size === 0 || !hasRoutesOrRequests(index.graph)) return NOTHING_FOUND;
  return withEditedGraph(index, edited, (after) => compareRoutes(index.graph, after), signal);
}

/** Adds the outcome for routes to that for all other references. */
export function withRouteCheck(others: BreakageWithGaps, routes: BreakageWithGaps): BreakageWithGaps {
  return {
    broken: [...others.broken, ...routes.broken],
    doubtful: [...others.doubtful, ...routes.doubtful],
    gaps: condenseGaps([...routes.gaps, ...others.gaps]),
  };
}

function compareRoutes(before: Graph, after: Graph): RouteCheck {
  const breakage = brokenRequests(before, after);
  const gaps = [...breakage.doubtful.map(gapOfDoubt), ...gapsOfLostRoutes(before, after)];
  return { ...breakage, gaps, routesBefore: servedRoutes(before) };
}

function hasRoutesOrRequests(graph: Graph): boolean {
  return graph.wiring().table.routes.length > 0 || requestsIn(graph).length > 0;
}
