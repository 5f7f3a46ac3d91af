// Finds what may ask for a route although the graph has no edge for that: a request whose URL could not be read, or a
// path in a string. These gaps take the place of the outside caller that a handler would otherwise have.
import { platformOf } from '../../languages/platforms';
import { Lines } from '../../syntax/lines';
import { isUse } from '../edge-types';
import type { Graph } from '../graph';
import type { GraphSymbol } from '../model';
import { perRevision } from '../per-revision';
import { linksAt, type GraphNode } from '../queries/nodes';
import {
  formatRoute,
  inlineRoutesRunning,
  isPartlyKnown,
  requestsIn,
  routesOf,
  servedRoutes,
  shapeOf,
  takes,
} from '../queries/routes';
import type { Route } from '../wiring/routes';
import { gapAt, type Gap } from './gap';
import { mentionsOfRoutes } from './path-mentions';

const NAME_OPTION = /(?:\bname|Name|\broute)\s{0,9}[:=]\s{0,9}["'`]([^"'`\n]{1,200})["'`]/g;

const requestedRoutes = perRevision((graph): Set<Route> => {
  const { table } = graph.wiring();
  return new Set(requestsIn(graph).flatMap((each) => table.match(each, each.file).map(({ route }) => route)));
});

/**
 * Any request whose URL is computed could reach any handler. So that is said only of a handler that nothing is known to
 * request, which would otherwise seem unused.
 */
export function gapsOfHandler(graph: Graph, handler: GraphNode): Gap[] {
  const routes = routesOf(graph, handler.id).filter(isOnServer);
  if (routes.length === 0) return [];
  const isRequested = linksAt(graph, handler, 'incoming').some(({ type }) => type === 'requests');
  return gapsOfClients(graph, routes, isRequested);
}

/** A handler without a name has no symbol to report its gaps, so the code that it runs does. */
export function gapsOfInlineHandlers(graph: Graph, { id }: GraphSymbol): Gap[] {
  const routes = inlineRoutesRunning(graph, id).filter(isOnServer);
  if (routes.length === 0) return [];
  return gapsOfClients(
    graph,
    routes,
    routes.some((route) => requestedRoutes(graph).has(route)),
  );
}

function gapsOfClients(graph: Graph, routes: readonly Route[], isRequested: boolean): Gap[] {
  const subject = formatRoute(routes[0]!);
  // Tests assert on paths, and a generated client repeats them in its types. That matters only if no request is known.
  const mayMatter = ({ file }: { file: string }): boolean =>
    !isRequested || (graph.file(file)?.sourceKind ?? 'production') === 'production';
  const mentions = mentionsOfRoutes(graph, graph.wiring().table, routes).filter(mayMatter);
  const mentioned = formatRoute(mentions[0]?.route ?? routes[0]!);
  return [
    ...gapAt('mention', mentions, (named) => `The path of ${mentioned} is in text that is not resolved: ${named}.`),
    ...gapAt(
      'unknown_target',
      routes.filter(isPartlyKnown).slice(0, 1),
      () =>
        `Not all of the path of ${formatRoute(routes.find(isPartlyKnown)!)} is known, so requests for it may be missing.`,
    ),
    ...(isRequested ? [] : gapOfUnreadRequests(graph, routes, `No request for ${subject} is known`)),
  ];
}

/** A handler that a decorator or its file's path registers may have no reference at all, and must not seem unused. */
export function gapOfOutsideClients(graph: Graph, handler: GraphSymbol): Gap[] {
  const [route] = routesOf(graph, handler.id);
  if (!route || graph.edgesTo(handler.id).some(({ type }) => isUse(type))) return [];
  const message = `${handler.qualifiedName} serves ${formatRoute(route)}, so clients outside the workspace may use it.`;
  return [{ kind: 'outside_caller', message, file: handler.file, line: handler.lineStart }];
}

/** The clients that the routes which a change has removed or moved may have had, besides the known ones. */
export function gapsOfLostRoutes(before: Graph, after: Graph): Gap[] {
  const kept = new Set(servedRoutes(after).map(shapeOf));
  const lost = servedRoutes(before).filter((route) => !kept.has(shapeOf(route)));
  const [oldTable, newTable] = [before.wiring().table, after.wiring().table];
  const mentions = mentionsOfRoutes(after, oldTable, lost).filter(({ url, file }) => {
    const served = newTable.match({ url }, file).filter(({ route }) => !isPartlyKnown(route));
    const lostHere = oldTable.match({ url }, file).filter(({ route }) => lost.includes(route));
    return lostHere.some((old) => !served.some(({ route }) => route.handler === old.route.handler));
  });
  const unrequested = lost.filter((route) => isOnServer(route) && !requestedRoutes(before).has(route));
  return [
    ...gapAt(
      'mention',
      mentions,
      (named) => `The path of a route that is gone is in text that is not resolved: ${named}.`,
    ),
    ...gapAt(
      'mention',
      mentionsOfLostNames(before, after),
      (named) => `The name of a page that is gone is in text that is not resolved: ${named}.`,
    ),
    ...unrequested
      .slice(0, 1)
      .flatMap((first) =>
        gapOfUnreadRequests(after, unrequested, `${formatRoute(first)} is gone, and had no known client`),
      ),
  ];
}

/** A menu may hand `{ name: "cart" }` to its links in a way that is not followed. A known link is reported by itself. */
function mentionsOfLostNames(before: Graph, after: Graph): { file: string; line: number }[] {
  const kept = new Set(servedRoutes(after).map(({ name }) => name));
  const lost = servedRoutes(before).filter(({ page, name }) => page && name !== undefined && !kept.has(name));
  const names = new Set(lost.map(({ name }) => name));
  const linked = new Set(requestsIn(after).map(({ file, routeName }) => `${routeName} ${file}`));
  const files = after.files().filter(({ path }) => lost[0] && platformOf(path) === platformOf(lost[0].file));
  return files.flatMap(({ path: file }) => {
    const text = after.textOf(file) ?? '';
    // A Vue component's own `name` is often that of its route.
    const isOwn = (name: string): boolean => lost.some((it) => it.name === name && it.handler.startsWith(`${file}::`));
    const found = [...text.matchAll(NAME_OPTION)].filter(
      ([, name = '']) => names.has(name) && !linked.has(`${name} ${file}`) && !isOwn(name),
    );
    const lines = found.length > 0 ? new Lines(text) : undefined;
    return found.map(({ index }) => ({ file, line: lines!.at(index) }));
  });
}

/** Only links lead to a page in the browser, and a change to the page does not pass along those. */
function isOnServer({ page }: Route): boolean {
  return page !== 'client';
}

function gapOfUnreadRequests(graph: Graph, routes: readonly Route[], opening: string): Gap[] {
  const unread = requestsIn(graph).filter(
    ({ url, routeName, method, isLink }) => !url && !routeName && !isLink && routes.some((each) => takes(each, method)),
  );
  return gapAt('unknown_target', unread, (named) => `${opening}, but the URL of a request is computed: ${named}.`);
}
